"""Standings that follow their results. A full count is the first update of an empty scoreboard."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tournaments.common.text import name_order
from tournaments.scoring.exact import ZERO, fraction
from tournaments.scoring.ledger import Ledger, Owner
from tournaments.scoring.metrics import Metrics, has_working
from tournaments.scoring.names import SCORE_METRICS
from tournaments.scoring.over_opponents import reach_of
from tournaments.scoring.points import PointsCounter
from tournaments.scoring.ranking import Contender, Ranking, SortKey, sortable
from tournaments.scoring.records import (
    Bye,
    Competitor,
    MetricValue,
    NoRankReason,
    PlacedField,
    PlayedTable,
    Working,
)
from tournaments.scoring.rules import Scoring

_HEAD_TO_HEAD = "head_to_head"


class Scoreboard:
    """With `team_of`, the competitors are teams. After an update that raises, start a new one."""

    def __init__(
        self,
        scoring: Scoring,
        byes: Sequence[Bye],
        team_of: Mapping[int, int] | None = None,
        fields: Sequence[PlacedField] = (),
    ) -> None:
        self.ranking = Ranking([], {})
        self._scoring = scoring
        self._ledger = Ledger(scoring, byes, team_of, fields)
        self._points = PointsCounter(self._ledger)
        self._metrics = Metrics(self._ledger, self._points)
        rank_by = scoring.rank_by
        self._reach = {name: reach_of(name) for name in rank_by}
        self._before_head_to_head: tuple[str, ...] | None = None
        # Who is level on those metrics.
        self._early_levels: dict[Owner, SortKey] = {}
        if _HEAD_TO_HEAD in rank_by:
            self._before_head_to_head = earlier = rank_by[: rank_by.index(_HEAD_TO_HEAD)]
            self._reach[_HEAD_TO_HEAD] = 1 + max(map(reach_of, earlier), default=0)

    @property
    def ledger(self) -> Ledger:
        """To read, and never to change."""
        return self._ledger

    @property
    def lowest_wins(self) -> bool:
        """Whether the score metrics rank low first."""
        return self._ledger.lowest_wins

    def update(
        self,
        tables: Mapping[int, PlayedTable | None],
        competitors: Mapping[int, Competitor | None],
    ) -> Ranking:
        """Add, replace or, with None, remove tables and competitors, each under its own id."""
        ledger, old = self._ledger, self.ranking.by_id
        shape = ledger.shape
        touched = ledger.replace(tables) | competitors.keys()
        if not touched:
            return self.ranking
        self._points.forget()
        if ledger.shape == shape and old:
            distances = ledger.within(touched, max(self._reach.values()))
            self._metrics.forget(distances)
        else:
            distances = dict.fromkeys([*old, *competitors], 0)
            self._metrics = Metrics(ledger, self._points)
        changed: dict[int, Contender | None] = {}
        for pk, distance in distances.items():
            if not isinstance(pk, int):
                continue
            if competitor := competitors.get(pk):
                changed[pk] = self._counted(competitor)
            elif pk in competitors:
                changed[pk] = None
            elif was := old.get(pk):
                changed[pk] = (
                    self._revised(was, distance) if distance else self._counted(was.competitor)
                )
        if self._before_head_to_head is not None:
            self._settle_head_to_head(changed, self._before_head_to_head)
        self.ranking = self.ranking.replacing(changed)
        return self.ranking

    def workings(self, pk: int) -> list[Working]:
        """Of each of a player's metrics that has one."""
        account = self._ledger.accounts[pk]
        return [self._metrics.working(x, account) for x in self._scoring.rank_by if has_working(x)]

    def _counted(self, competitor: Competitor) -> Contender:
        account = self._ledger.accounts[competitor.id]
        rounds = self._points.rounds(account)
        points = self._points.total(rounds, competitor)
        penalty = ZERO
        if competitor.penalty:
            penalty = Fraction(competitor.penalty)
            points -= penalty
        games = len(account.seats) + competitor.opening_games
        reason: NoRankReason | None = None
        if not competitor.ranked:
            reason = "unranked"
        elif games < self._scoring.min_games:
            reason = "min_games"
        # `head_to_head` waits until it is known who is level.
        known = {"points": points, "toss": fraction(competitor.toss), _HEAD_TO_HEAD: ZERO}
        metrics = {
            name: known[name] if name in known else self._metrics.measure(name, account)
            for name in self._scoring.rank_by
        }
        level = self._level(reason, metrics, metrics)
        key = (*level, name_order(competitor.name), competitor.id)
        return Contender(competitor, rounds, points, games, penalty, reason, metrics, level, key)

    def _revised(self, was: Contender, distance: int) -> Contender:
        """For someone who is `distance` meetings away from any change."""
        account = self._ledger.accounts[was.competitor.id]
        measured = {
            name: self._metrics.measure(name, account)
            for name, reach in self._reach.items()
            if reach >= distance and name != _HEAD_TO_HEAD
        }
        return self._with_metrics(was, measured)

    def _with_metrics(self, was: Contender, measured: Mapping[str, MetricValue]) -> Contender:
        if measured.items() <= was.metrics.items():
            return was
        metrics = {**was.metrics, **measured}
        level = self._level(was.no_rank_reason, metrics, metrics)
        key = level + was.key[len(was.level) :]
        return replace(was, metrics=metrics, level=level, key=key)

    def _settle_head_to_head(
        self, changed: dict[int, Contender | None], earlier: Sequence[str]
    ) -> None:
        levels = self._early_levels
        for pk, each in changed.items():
            if each:
                levels[pk] = self._level(each.no_rank_reason, each.metrics, earlier)
            else:
                levels.pop(pk, None)
        for pk, each in changed.items():
            if each:
                account = self._ledger.accounts[pk]
                level = {other for other in account.opponents() if levels.get(other) == levels[pk]}
                wins = self._metrics.head_to_head(account, level)
                changed[pk] = self._with_metrics(each, {_HEAD_TO_HEAD: wins})

    def _level(
        self, reason: NoRankReason | None, metrics: Mapping[str, MetricValue], names: Iterable[str]
    ) -> SortKey:
        key: list[Any] = [reason is not None]
        for name in names:
            value = metrics[name]
            sign = 1 if self._ledger.lowest_wins and name in SCORE_METRICS else -1
            if name == "mean_place":
                # Without a game the mean is 0, which would otherwise beat winning every time.
                key.append(not value)
                sign = 1
            for part in value if isinstance(value, tuple) else (value,):
                numerator, denominator = part.as_integer_ratio()
                key += sortable(sign * numerator, denominator)
        return tuple(key)
