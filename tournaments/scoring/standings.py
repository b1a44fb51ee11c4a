"""Ranking: competitors start level, and each metric in turn splits those who still are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.common.text import name_key
from tournaments.scoring.exact import ZERO, fraction
from tournaments.scoring.ledger import Account, Ledger
from tournaments.scoring.metrics import Metrics
from tournaments.scoring.names import SCORE_METRICS
from tournaments.scoring.points import PointsCounter
from tournaments.scoring.records import (
    Bye,
    Competitor,
    MetricValue,
    NoRankReason,
    PlacedField,
    PlayedTable,
    RoundPoints,
    Row,
)
from tournaments.scoring.rules import Scoring


def compute_standings(
    competitors: Iterable[Competitor],
    tables: Sequence[PlayedTable],
    byes: Sequence[Bye],
    scoring: Scoring,
    fields: Sequence[PlacedField] = (),
) -> list[Row]:
    """A row for each competitor, in display order: those with a rank, then those without.

    Anyone else at the tables counts as an opponent but gets no row.
    """
    with garbage_collection_paused():
        return _Ranking(Ledger(tables, byes, scoring, fields=fields)).rows(competitors)


def compute_team_standings(
    teams: Iterable[Competitor],
    team_of: Mapping[int, int],
    tables: Sequence[PlayedTable],
    byes: Sequence[Bye],
    scoring: Scoring,
) -> list[Row]:
    """The same for teams, each holding all the seats and byes of its entrants."""
    with garbage_collection_paused():
        return _Ranking(Ledger(tables, byes, scoring, team_of)).rows(teams)


@dataclass(slots=True)
class _Contender:
    competitor: Competitor
    account: Account
    rounds: list[RoundPoints]
    points: Fraction
    penalty: Fraction
    no_rank_reason: NoRankReason | None
    metrics: dict[str, MetricValue]

    def row(self, rank: int | None, behind_on: str | None) -> Row:
        return Row(
            id=self.competitor.id,
            name=self.competitor.name,
            rank=rank,
            points=self.points,
            games=len(self.account.seats) + self.competitor.opening_games,
            metrics=self.metrics,
            penalty=self.penalty,
            rounds=self.rounds,
            behind_on=behind_on,
            no_rank_reason=self.no_rank_reason,
        )


class _Ranking:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._scoring = ledger.scoring
        self._points = PointsCounter(ledger)
        self._metrics = Metrics(ledger, self._points)

    def rows(self, competitors: Iterable[Competitor]) -> list[Row]:
        contenders = [self._contender(competitor) for competitor in competitors]
        ranked = [each for each in contenders if not each.no_rank_reason]
        others = [each for each in contenders if each.no_rank_reason]
        rows: list[Row] = []
        for behind_on, (first, *rest) in self._levels(ranked, self._scoring.rank_by):
            rank = len(rows) + 1
            rows.append(first.row(rank, behind_on))
            rows += [each.row(rank, None) for each in rest]
        for _behind_on, level in self._levels(others, self._scoring.rank_by):
            rows += [each.row(None, None) for each in level]
        return rows

    def _contender(self, competitor: Competitor) -> _Contender:
        account = self._ledger.accounts[competitor.id]
        rounds = self._points.rounds(account)
        points = self._points.total(rounds, competitor)
        penalty = ZERO
        if competitor.penalty:
            penalty = Fraction(competitor.penalty)
            points -= penalty
        reason: NoRankReason | None = None
        if not competitor.ranked:
            reason = "unranked"
        elif len(account.seats) + competitor.opening_games < self._scoring.min_games:
            reason = "min_games"
        # `head_to_head` waits for the ranking, which finds out who is level.
        known = {"points": points, "toss": fraction(competitor.toss), "head_to_head": ZERO}
        metrics = {
            name: known[name] if name in known else self._metrics.measure(name, account)
            for name in self._scoring.rank_by
        }
        return _Contender(competitor, account, rounds, points, penalty, reason, metrics)

    def _levels(
        self, level: list[_Contender], metrics: tuple[str, ...], behind_on: str | None = None
    ) -> Iterator[tuple[str | None, list[_Contender]]]:
        """Groups that are equal on all `metrics`, best first, each with why it trails the last."""
        if metrics:
            for index, group in enumerate(self._split(level, metrics[0])):
                yield from self._levels(group, metrics[1:], metrics[0] if index else behind_on)
        else:
            level.sort(key=lambda each: (name_key(each.competitor.name), each.competitor.id))
            yield behind_on, level

    def _split(self, level: list[_Contender], metric: str) -> list[list[_Contender]]:
        if len(level) == 1:
            return [level]
        if metric == "head_to_head":
            ids = {each.competitor.id for each in level}
            for each in level:
                each.metrics[metric] = self._metrics.head_to_head(each.account, ids)
        groups: defaultdict[MetricValue, list[_Contender]] = defaultdict(list)
        for each in level:
            groups[each.metrics[metric]].append(each)
        low_first = metric == "mean_place" or (self._ledger.lowest_wins and metric in SCORE_METRICS)
        order = sorted(
            groups.values(), key=lambda group: group[0].metrics[metric], reverse=not low_first
        )
        if metric == "mean_place":
            # Without a game the mean is 0, which would otherwise beat winning every time.
            order.sort(key=lambda group: not group[0].account.seats)
        return order
