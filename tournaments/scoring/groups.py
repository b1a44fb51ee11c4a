"""Standings in groups: a scoreboard for each, and how players of different groups compare."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from tournaments.common import limits
from tournaments.common.text import name_order
from tournaments.scoring.cuts import Tiers
from tournaments.scoring.names import SCORE_METRICS
from tournaments.scoring.ranking import Contender
from tournaments.scoring.records import Bye, Competitor, PlayedTable
from tournaments.scoring.rules import Scoring
from tournaments.scoring.scoreboard import Scoreboard

# These do not grow with the number of games, so they compare between groups as they are.
_NOT_SUMS = frozenset(
    {
        "mean_place",
        "opponents_beaten",
        "strength_of_schedule",
        "extended_strength_of_schedule",
        "opponents_win_rate",
        "game_win_rate",
        "opponents_game_win_rate",
        "toss",
    }
)


class GroupScoreboards:
    """A table counts in the group of each of its players. Whoever has no group has no row.

    If nobody has one, there is a single board for everyone, under 0.
    """

    def __init__(self, scoring: Scoring, byes: Sequence[Bye], group_of: Mapping[int, int]) -> None:
        self._group_of = group_of
        self._counted_in: dict[int, set[int]] = {}
        self.boards = {
            group: Scoreboard(scoring, [x for x in byes if group_of.get(x.entrant, 0) == group])
            for group in sorted(set(group_of.values())) or [0]
        }

    def competitor(self, pk: int) -> Competitor | None:
        board = self.boards.get(self._group_of.get(pk, 0))
        return board.ranking.by_id[pk].competitor if board and pk in board.ranking.by_id else None

    def update(
        self,
        tables: Mapping[int, PlayedTable | None],
        competitors: Mapping[int, Competitor | None],
    ) -> set[int]:
        """As for a `Scoreboard`. Returns the groups whose rankings are new."""
        if not self._group_of:
            return self._update(0, tables, competitors)
        tables_in: defaultdict[int, dict[int, PlayedTable | None]] = defaultdict(dict)
        players_in: defaultdict[int, dict[int, Competitor | None]] = defaultdict(dict)
        for pk, table in tables.items():
            seated = self._group_of.keys() & {x.entrant for x in table.lines} if table else ()
            for group in self._counted_in.pop(pk, ()):
                tables_in[group][pk] = None
            self._counted_in[pk] = {self._group_of[player] for player in seated}
            for group in self._counted_in[pk]:
                tables_in[group][pk] = table
        for pk in competitors.keys() & self._group_of.keys():
            players_in[self._group_of[pk]][pk] = competitors[pk]
        concerned = tables_in.keys() | players_in.keys()
        return set().union(*(self._update(n, tables_in[n], players_in[n]) for n in concerned))

    def _update(
        self,
        group: int,
        tables: Mapping[int, PlayedTable | None],
        competitors: Mapping[int, Competitor | None],
    ) -> set[int]:
        before = self.boards[group].ranking
        return set() if self.boards[group].update(tables, competitors) is before else {group}


def across_groups(
    groups: Sequence[Sequence[Sequence[Contender]]],
    scoring: Scoring,
    *,
    places: int | None,
    lowest_wins: bool,
) -> Tiers:
    """One order for the ranked players of all `groups`, each of which comes in tiers.

    The winners come first, then the runners-up, and so on for so many `places`, or for all. The
    rest follow by their figures alone, but nobody passes a player who is above them in their group.
    """
    per_game = differ_in_size([each for tier in tiers for each in tier] for tiers in groups)
    keyed = []
    for tiers in groups:
        place, behind = 1, 0
        above: tuple[Any, ...] = ()
        for tier in tiers:
            pot = min(place, places + 1) if places else place
            own = [(pot, _figures(each, scoring, lowest_wins, per_game)) for each in tier]
            # Those who are level in a group stay so, on the best figures that any of them has.
            above, behind = (min(own), 0) if min(own) > above else (above, behind + 1)
            keyed += [((above, behind), each.competitor) for each in tier]
            place += len(tier)
    keyed.sort(key=lambda pair: (pair[0], name_order(pair[1].name), pair[1].id))
    return [[each.id for _key, each in tier] for _key, tier in groupby(keyed, lambda pair: pair[0])]


def differ_in_size(groups: Iterable[Iterable[Contender]]) -> bool:
    """If so, their players are compared per game."""
    return len({sum(bool(each.rounds) for each in group) for group in groups} - {0}) > 1


def _figures(
    each: Contender, scoring: Scoring, lowest_wins: bool, per_game: bool
) -> tuple[Any, ...]:
    """Sorts the best first. `head_to_head` says nothing of those who never met."""
    key: list[Any] = [not each.rounds]
    for name, value in each.metrics.items():
        if name == "head_to_head":
            continue
        games = games_in(name, each, scoring) if per_game else 1
        if isinstance(value, tuple):
            counts = [-count / games for count in value]
            key.append(counts + [Fraction(0)] * (limits.TABLE_SEATS - len(counts)))
        elif name == "mean_place":
            key.append((not value, value))
        else:
            key.append((value if lowest_wins and name in SCORE_METRICS else -value) / games)
    return tuple(key)


def games_in(name: str, each: Contender, scoring: Scoring) -> int:
    """How many games or byes the metric is a sum of, and at least 1."""
    if name in _NOT_SUMS or (name == "points" and scoring.total == "mean"):
        return 1
    if name == "points":
        return sum(played.counted for played in each.rounds) or 1
    return (len(each.rounds) if scoring.bye_as_average else each.games) or 1
