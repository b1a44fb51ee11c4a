"""The ways that a table divides into sides, and which seat is on which."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.common.translation import gettext_noop


class Shape(NamedTuple):
    """So many `sides`, which alternate round the table. `seats` is None if any table will do."""

    title: str
    sides: int
    seats: int | None = None
    first_is_alone: bool = False

    @property
    def players_a_side(self) -> int | None:
        return self.seats and self.seats // self.sides

    def sides_at(self, size: int) -> list[int]:
        """By seat, from 1. At a table that is short of players, the last sides are short."""
        if self.first_is_alone:
            return [min(seat + 1, 2) for seat in range(size)]
        return [seat % self.sides + 1 for seat in range(size)]


SHAPES = {
    "2v2": Shape(gettext_noop("Two against two: seats 1 and 3 play 2 and 4"), 2, 4),
    "3v3": Shape(gettext_noop("Three against three, in alternate seats"), 2, 6),
    "4v4": Shape(gettext_noop("Four against four, in alternate seats"), 2, 8),
    "2v2v2": Shape(gettext_noop("Three pairs, with partners opposite"), 3, 6),
    "one-v-rest": Shape(gettext_noop("Seat 1 against the rest"), 2, first_is_alone=True),
    "two-sides": Shape(gettext_noop("Two sides in alternate seats, at tables of any size"), 2),
}


def shape_of(tables: Sequence[Sequence[int | None]]) -> str:
    """The first shape that has these tables' numbers of players a side, or "" if none does."""

    def counts(sides: Sequence[int | None]) -> list[int]:
        return sorted(1 if side is None else sides.count(side) for side in {*sides})

    if max(map(len, tables), default=0) < 3:
        return ""
    for name, shape in SHAPES.items():
        if all(
            None not in sides
            and shape.seats in (None, len(sides))
            and counts(sides) == counts(shape.sides_at(len(sides)))
            for sides in tables
        ):
            return name
    return ""
