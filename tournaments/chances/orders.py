"""Finishing orders for many tables at once: all if they are few, or else a seeded sample."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial, prod

import numpy as np

from tournaments.chances.finishes import Ints

# Work is counted in cells: one figure of one player in one outcome.
_CELLS_TO_LIST, _CELLS_TO_SAMPLE, _CELLS_AT_ONCE = 1_500_000, 800_000, 2_000_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 200, 10_000
# More tables than this have too many orders, even at two seats.
_MOST_TABLES_LISTED = 17


class Orders:
    """For tables of these `sizes`, where one outcome costs so many `cells`.

    With a `share` below 1 it is one of several samples, and is never `exact`. With `repeated`,
    a short list is gone through many times, because something else about each outcome is drawn.
    """

    def __init__(
        self, sizes: Sequence[int], cells: int, *, share: float = 1, repeated: bool = False
    ) -> None:
        self._sizes, self._cells = np.array(sizes, dtype=np.int64), max(cells, 16)
        self.starts: Ints = np.cumsum(self._sizes) - self._sizes
        samples = min(max(_CELLS_TO_SAMPLE // self._cells, _FEWEST_SAMPLES), _MOST_SAMPLES)
        every = prod(map(factorial, sizes)) if len(sizes) <= _MOST_TABLES_LISTED else None
        self.exact, self.count = False, max(int(samples * share), 1)
        if share == 1 and every and every <= max(_CELLS_TO_LIST // self._cells, samples):
            self.exact, self.count = True, every * (max(samples // every, 1) if repeated else 1)

    def batches(self, dice: np.random.Generator) -> Iterator[Ints]:
        """A row an outcome, and for each seat in turn its place, counted from 0."""
        step = max(_CELLS_AT_ONCE // self._cells, 1)
        for start in range(0, self.count, step):
            rows = np.arange(start, min(start + step, self.count))
            places = np.zeros((len(rows), self._sizes.sum()), dtype=np.int64)
            if self.exact:
                for first, size in zip(self.starts, self._sizes, strict=True):
                    listed = np.array([*permutations(range(size))])
                    rows, choice = np.divmod(rows, len(listed))
                    places[:, first : first + size] = listed[choice]
            else:
                for size in np.unique(self._sizes):
                    seats = self.starts[self._sizes == size, None] + np.arange(size)
                    places[:, seats] = dice.random((len(rows), *seats.shape)).argsort(axis=2)
            yield places


def new_dice() -> np.random.Generator:
    """Always the same, so that every process gives the same figures for the same results."""
    return np.random.default_rng(0)
