"""How many tables and byes each step needs, to bring a field down to one table."""

from functools import cache
from typing import NamedTuple

from tournaments.seating.sizes import TableSizes


class Step(NamedTuple):
    tables: int
    byes: int = 0


def steps_before_final(players: int, sizes: TableSizes, going_on: int) -> list[Step]:
    """As few byes as will do, and all in the first step if that can be.

    Tables are smaller than `sizes` allow only when no bracket for so many can avoid it.
    """
    for smallest in range(sizes.smallest, 2, -1):
        if (steps := _Planner(sizes, smallest, going_on).plan(players)) is not None:
            return steps
    return _Planner(sizes, 2, going_on).plan(players) or []


class _Planner:
    def __init__(self, sizes: TableSizes, smallest: int, going_on: int) -> None:
        self.smallest_final, self.largest, self.going_on = smallest, sizes.largest, going_on
        self.usual = sizes.preferred or sizes.largest
        # A table before the final must put someone out.
        self.smallest = max(smallest, going_on + 1)
        self._without_byes = cache(lambda players: self._starting_with(players, 0))

    def plan(self, players: int) -> list[Step] | None:
        for byes in range(players):
            if (steps := self._starting_with(players, byes)) is not None:
                return steps
        return self._with_later_byes(players)

    def _table_counts(self, seated: int) -> list[int]:
        counts = range(-(-seated // self.largest), seated // self.smallest + 1)
        return sorted(counts, key=lambda tables: abs(seated / tables - self.usual))

    def _starting_with(self, players: int, byes: int) -> list[Step] | None:
        if players <= self.largest:
            return [] if players >= self.smallest_final else None
        for tables in self._table_counts(players - byes):
            rest: list[Step] | None = self._without_byes(tables * self.going_on + byes)
            if rest is not None:
                return [Step(tables, byes), *rest]
        return None

    def _with_later_byes(self, players: int) -> list[Step] | None:
        steps = []
        while players > self.largest:
            byes = next(n for n in range(players) if self._table_counts(players - n))
            steps.append(Step(self._table_counts(players - byes)[0], byes))
            players = steps[-1].tables * self.going_on + byes
        return steps if players >= self.smallest_final else None
