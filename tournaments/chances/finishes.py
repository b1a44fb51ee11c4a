"""Every way in which a table can end, with shared places and forfeits."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

# In place of a place: a forfeit or a seat that is left unplaced; and whatever may happen.
ABSENT, ANYTHING = 0, -1
# A table of more players has too many endings to list: 9,366 at six, and 94,586 at seven.
MOST_LISTED = 6


class Finish(NamedTuple):
    """One seat's result at a table of so many `sides`. So many have `shared` its place."""

    sides: int
    place: int
    shared: int = 1

    @property
    def step(self) -> int:
        """As in a `Need`. Being absent is below every step."""
        if self.place == ABSENT:
            return steps_at(self.sides) + 1
        return self.place if self.sides > 2 else 2 * self.place + self.shared - 2


def steps_at(sides: int) -> int:
    return max(sides, 3)


@cache
def finishes_at(sides: int) -> tuple[Finish, ...]:
    placed = (
        Finish(sides, place, shared)
        for place in range(1, sides + 1)
        for shared in range(1, sides - place + 2)
    )
    return Finish(sides, ABSENT), *placed


@cache
def endings(shape: tuple[int, ...]) -> Ints:
    """For a table with so many players on each side: a row an ending, and a column a player.

    Each cell is an index into `finishes_at`. A partner can forfeit while the side plays on.
    """
    index = {(each.place, each.shared): at for at, each in enumerate(finishes_at(len(shape)))}
    side_of = [side for side, players in enumerate(shape) for _player in range(players)]
    rows: list[list[int]] = []
    for present in product((True, False), repeat=len(side_of)):
        seats = list(zip(side_of, present, strict=True))
        orders = _orders(frozenset(side for side, is_here in seats if is_here), 1)
        rows += [[index[x[side]] if is_here else 0 for side, is_here in seats] for x in orders]
    return np.array(rows)


def _orders(sides: frozenset[int], place: int) -> Iterator[dict[int, tuple[int, int]]]:
    """Each side's place, and how many share it."""
    if not sides:
        yield {}
    for shared in range(1, len(sides) + 1):
        for level in combinations(sorted(sides), shared):
            for rest in _orders(sides.difference(level), place + shared):
                yield dict.fromkeys(level, (place, shared)) | rest
