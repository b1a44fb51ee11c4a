"""Some rounds of some tables as arrays, so that many swaps can be priced at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tournaments.seating.history import Ints
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.records import Seating

Flags = NDArray[np.bool_]
# Round, seat and table.
Place = tuple[int, int, int]


class Swaps(NamedTuple):
    """Each of some movers against every place in the mover's round. The first axis is the mover."""

    rounds: Ints
    seats: Ints
    tables: Ints
    movers: Ints
    company: Ints
    partners: Ints

    def of_partners(self, values: Ints) -> Ints:
        """Turn a value for each (mover, player) into one for each (mover, seat, table)."""
        starts = np.arange(0, values.size, values.shape[1])
        return values.take(self.partners + starts[:, None, None])


class Board:
    """`grid[round, seat, table]` holds indexes into `players`, or `empty`.

    Byes sit at further tables, the bench, where nobody meets. With `keep_shape`, the byes and the
    size of each table stay as they are.
    """

    def __init__(
        self, plan: Sequence[Seating], layouts: Sequence[TableLayout], keep_shape: bool = False
    ) -> None:
        self.players = sorted(plan[0].players)
        self.empty = len(self.players)
        self.numbers = plan[0].numbers
        self._all_numbers = [seating.numbers for seating in plan]
        self._keep_shape = keep_shape
        width = layouts[0].full
        bench = [width] * -(-len(plan[0].byes) // width)
        self.in_play = np.arange(len(self.numbers) + len(bench)) < len(self.numbers)
        index = {player: at for at, player in enumerate(self.players)}
        rows = [
            [
                [index[player] for player in table] + [self.empty] * (width - len(table))
                for table in (*seating.tables, *cut(seating.byes, bench))
            ]
            for seating in plan
        ]
        self.grid: Ints = np.array(rows).transpose(0, 2, 1).copy()
        self.has_byes = bool(bench)
        self.has_short_tables = bool(self.short_tables().any())
        self._allowed = np.ones((len(plan), self.empty + 1, len(self.in_play)), bool)
        for allowed, seating, layout in zip(self._allowed, plan, layouts, strict=True):
            self._restrict(allowed, seating, layout)
        self._unrestricted = bool(
            self._allowed[:, :-1].all() and not (self.grid == self.empty).any()
        )

    def _restrict(self, allowed: Flags, seating: Seating, layout: TableLayout) -> None:
        numbers, rules = np.array(seating.numbers), layout.constraints
        tables, bench = allowed[:, : len(numbers)], allowed[:, len(numbers) :]
        for index, player in enumerate(self.players):
            if player in rules.held_to:
                tables[index] = numbers == rules.held_to[player]
                bench[index] = player not in rules.locked_seats
        tables[self.empty] = [number not in layout.must_be_full for number in seating.numbers]
        bench[self.empty] = False

    def short_tables(self) -> Flags:
        """By round and table."""
        short: Flags = (self.grid == self.empty).any(axis=1) & self.in_play
        return short

    def swaps(self, places: Ints) -> Swaps:
        """`places` are the movers' indexes into the flattened grid."""
        rounds, seats, tables = np.unravel_index(places, self.grid.shape)
        company = self.grid[rounds, :, tables]
        return Swaps(rounds, seats, tables, self.grid.take(places), company, self.grid[rounds])

    def legal(self, swaps: Swaps) -> Flags:
        """Which swaps keep the hard constraints, the number of byes and the table sizes."""
        elsewhere = swaps.tables[:, None] != np.arange(len(self.in_play))
        playing = self.in_play[swaps.tables, None]
        if self._keep_shape:
            elsewhere &= playing & self.in_play
        elif self.has_byes:
            elsewhere &= playing | self.in_play
        if self._unrestricted:
            return np.repeat(elsewhere[:, None], self.grid.shape[1], axis=1)
        elsewhere &= self._allowed[swaps.rounds, swaps.movers]
        may_come = self._allowed[swaps.rounds, :, swaps.tables]
        # Taking an empty seat moves the shortness to the mover's table, which must be full.
        may_come[:, self.empty] &= (swaps.company != self.empty).all(axis=1) & (
            not self._keep_shape
        )
        legal: Flags = elsewhere[:, None] & swaps.of_partners(may_come).astype(bool)
        if self.has_byes:
            legal &= self.in_play | (swaps.partners != self.empty)
        return legal

    def swap(self, one: Place, other: Place) -> None:
        self.grid[one], self.grid[other] = self.grid[other], self.grid[one]

    def plan(self) -> list[Seating]:
        plan = []
        for rows, numbers in zip(self.grid.transpose(0, 2, 1), self._all_numbers, strict=True):
            groups = [[self.players[at] for at in row if at != self.empty] for row in rows.tolist()]
            byes = [player for group in groups[len(numbers) :] for player in group]
            plan.append(Seating(groups[: len(numbers)], byes, numbers))
        return plan
