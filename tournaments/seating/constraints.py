"""What the organiser insists on, and the contradictions that show whoever plays."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.seating.sizes import TableSizes


@dataclass(frozen=True)
class Constraints:
    """Tables and seats count from 1. A locked (table, seat) binds only the next round.

    So do `locked_byes`, which `plan_round_robin` reads. For the rest, leave those players out.
    """

    apart: Sequence[Sequence[int]] = ()
    fixed_tables: Mapping[int, int] = field(default_factory=dict)
    locked_seats: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)
    locked_byes: Sequence[int] = ()

    def among(self, players: Container[int]) -> "Constraints":
        groups = (sorted({each for each in group if each in players}) for group in self.apart)
        return Constraints(
            [group for group in groups if len(group) > 1],
            {each: table for each, table in self.fixed_tables.items() if each in players},
            {each: seat for each, seat in self.locked_seats.items() if each in players},
            self.names,
            [each for each in self.locked_byes if each in players],
        )

    def unlocked(self) -> "Constraints":
        return replace(self, locked_seats={}, locked_byes=())

    @cached_property
    def held_to(self) -> dict[int, int]:
        """The table of everyone who has a fixed table or a locked seat."""
        locked = {player: table for player, (table, _seat) in self.locked_seats.items()}
        return dict(sorted({**self.fixed_tables, **locked}.items()))

    @cached_property
    def held_at(self) -> dict[int, list[int]]:
        held = defaultdict(list)
        for player, table in self.held_to.items():
            held[table].append(player)
        return dict(sorted(held.items()))

    @cached_property
    def groups_of(self) -> dict[int, set[int]]:
        """Each player's keep-apart groups, as indexes into `apart`."""
        groups = defaultdict(set)
        for index, group in enumerate(self.apart):
            for player in group:
                groups[player].add(index)
        return dict(groups)

    def together(self, table: Iterable[int]) -> list[tuple[int, int]]:
        """The pairs at this table who should be apart."""
        groups = self.groups_of
        members = [player for player in table if player in groups]
        return [(a, b) for a, b in combinations(members, 2) if not groups[a].isdisjoint(groups[b])]

    def apart_among(self, players: Sequence[int]) -> NDArray[np.int64]:
        """A matrix with 1 for each pair who should be apart."""
        members = defaultdict(list)
        for index, player in enumerate(players):
            for group in self.groups_of.get(player, ()):
                members[group].append(index)
        apart = np.zeros((len(players), len(players)), np.int64)
        for indexes in members.values():
            apart[np.ix_(indexes, indexes)] = 1
        np.fill_diagonal(apart, 0)
        return apart

    def named(self, players: Iterable[int]) -> str:
        return ", ".join(
            self.names.get(player) or _("Player %(number)s") % {"number": player}
            for player in players
        )

    def describe_tables(self, tables: Iterable[int]) -> str:
        return "; ".join(
            _("table %(table)s for %(players)s")
            % {"table": table, "players": self.named(self.held_at[table])}
            for table in tables
        )


UNCONSTRAINED = Constraints()


def contradiction(message: str, **fields: object) -> Refused:
    return Refused(message % fields, code="contradiction")


def check_constraints(constraints: Constraints, sizes: TableSizes) -> None:
    """Refuse what could not be met if everyone named were to play."""
    check_capacity(constraints, sizes.largest, sizes.max_tables)


def check_capacity(constraints: Constraints, seats: int, tables: int | None) -> None:
    """Refuse what does not fit so many `tables` of at most so many `seats`."""
    _check_locks(constraints, seats)
    for table, players in constraints.held_at.items():
        if table < 1:
            raise contradiction(
                _("There is no table %(table)s for %(players)s: tables are numbered from 1."),
                table=table,
                players=constraints.named(players),
            )
        if len(players) > seats:
            raise contradiction(
                _("Table %(table)s seats %(seats)s, but more are held to it: %(players)s."),
                table=table,
                seats=seats,
                players=constraints.named(players),
            )
    if tables is not None and len(constraints.held_at) > tables:
        raise contradiction(
            _("Players are held to more tables than the %(count)s in use: %(tables)s."),
            count=tables,
            tables=constraints.describe_tables(constraints.held_at),
        )


def _check_locks(constraints: Constraints, seats: int) -> None:
    taken: dict[tuple[int, int], int] = {}
    for player, (table, seat) in sorted(constraints.locked_seats.items()):
        fields = {"player": constraints.named([player]), "table": table, "seat": seat}
        if (fixed := constraints.fixed_tables.get(player, table)) != table:
            raise contradiction(
                _("%(player)s is locked at table %(table)s but has table %(fixed)s fixed."),
                fixed=fixed,
                **fields,
            )
        if not 1 <= seat <= seats:
            raise contradiction(
                _("%(player)s is locked to seat %(seat)s, but table %(table)s seats %(seats)s."),
                seats=seats,
                **fields,
            )
        if (other := taken.setdefault((table, seat), player)) != player:
            raise contradiction(
                _("%(other)s and %(player)s are both locked to seat %(seat)s at table %(table)s."),
                other=constraints.named([other]),
                **fields,
            )
