"""The rows of a stage in groups: one table after another, each with ranks of its own."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby

from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.rows import JoinedRows, ListedRows, Rows, StandingsRow
from tournaments.models import Stage
from tournaments.scoring.cuts import Tiers, settle
from tournaments.scoring.groups import across_groups
from tournaments.scoring.ranking import Ranking


class GroupedRows(JoinedRows):
    """Each of `groups`, and then `rest`: those who went out in an earlier stage.

    A row that has a `group` is ranked within it. So ranks start again from 1 along these rows, and
    whoever needs them in order takes one of `groups`, or `across_groups`.
    """

    def __init__(self, groups: Mapping[str, Rows], rest: Rows | None = None) -> None:
        self.groups, self._rest = groups, rest or ListedRows([])
        super().__init__([*groups.values(), self._rest])

    def up_to(self, rank: int) -> Rows:
        leaders = {name: rows.up_to(rank) for name, rows in self.groups.items()}
        return GroupedRows(leaders, self._rest.up_to(rank))


class CountedGroups(GroupedRows):
    """With the exact figures behind the rows, by which the groups can be compared."""

    def __init__(
        self,
        stage: Stage,
        groups: Mapping[str, Rows],
        rankings: Mapping[str, Ranking],
        *,
        lowest_wins: bool,
    ) -> None:
        super().__init__(groups)
        self._stage, self._rankings, self._lowest_wins = stage, rankings, lowest_wins

    def across_groups(self) -> Rows:
        return self._across

    @cached_property
    def _across(self) -> Rows:
        groups = [
            [[self._rankings[name].by_id[pk] for pk in tier] for tier in _tiers(rows)]
            for name, rows in self.groups.items()
        ]
        order = across_groups(
            groups,
            scoring_of(self._stage),
            places=self._stage.advance_per_group,
            lowest_wins=self._lowest_wins,
        )
        rows = [{key: row[key] for key in row if key != "group"} for row in self]
        return _ranked_as(order, [row | {"behind_on": None} for row in rows])


def back_in_groups(overall: Rows, latest: Rows) -> Rows:
    """The overall placing, with those who are in the latest stage shown in its groups."""
    row_of = {row["player_id"]: row for row in overall}
    groups = {
        name: ListedRows([row_of.pop(row["player_id"]) | row for row in rows])
        for name, rows in latest.groups.items()
    }
    return _LaterGroups(groups, ListedRows([*row_of.values()]), overall)


class _LaterGroups(GroupedRows):
    def __init__(self, groups: Mapping[str, Rows], rest: Rows, overall: Rows) -> None:
        super().__init__(groups, rest)
        self._overall = overall

    def across_groups(self) -> Rows:
        return self._overall


def as_ruled(rows: Rows, rulings: Sequence[Tiers]) -> Rows:
    """A group's table, with its ties as they were settled."""
    named = (player for ruling in rulings for tier in ruling for player in tier)
    if all(rows.position(player) is None for player in named):
        return rows
    level = _tiers(rows)
    # Why a tier trails the one above is told in its first row, whoever now has that.
    reasons = [row["behind_on"] for row in rows]
    ruled = _ranked_as(settle(level, rulings, ()), list(rows))
    return ListedRows([row | {"behind_on": why} for row, why in zip(ruled, reasons, strict=True)])


def _tiers(rows: Rows) -> Tiers:
    by_rank = groupby(rows[: rows.ranked], lambda row: row["rank"])
    return [[row["player_id"] for row in tier] for _rank, tier in by_rank]


def _ranked_as(tiers: Tiers, rows: Sequence[StandingsRow]) -> Rows:
    row_of = {row["player_id"]: row for row in rows}
    ranked: list[StandingsRow] = []
    for tier in tiers:
        rank = len(ranked) + 1
        ranked += [row_of.pop(player) | {"rank": rank} for player in tier]
    return ListedRows([*ranked, *row_of.values()])
