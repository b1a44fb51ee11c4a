"""Look for a design with a given symmetry, by the method of Kramer and Mesner.

A group permutes the points, and each base round is left unchanged by a subgroup. A table then
brings its whole orbit with it, and uses up whole orbits of pairs. That leaves a small exact cover.
"""

from dataclasses import dataclass
from itertools import combinations
from random import Random

import numpy as np

from scripts.seating_catalogue.cover import Cover, Flags
from tournaments.seating.history import Ints

_MOST_TABLES = 30_000
_NODES = 12_000


@dataclass(frozen=True)
class Shape:
    tables: int
    size: int
    empty: int
    rounds: int

    @property
    def points(self) -> int:
        return self.tables * self.size

    @property
    def players(self) -> int:
        return self.points - self.empty

    @property
    def meetings(self) -> int:
        per_round = self.points * (self.size - 1) // 2 - self.empty * (self.size - 1)
        return self.rounds * per_round


class PairOrbits:
    def __init__(self, action: Ints) -> None:
        points = action.shape[1]
        self.ids = np.full((points, points), points**2)
        for images in action.astype(np.int32):
            np.minimum(self.ids, images[:, None] * points + images, out=self.ids)
        _leaders, ids, counts = np.unique(
            np.minimum(self.ids, self.ids.T), return_inverse=True, return_counts=True
        )
        self.ids, self.sizes = ids.reshape(points, points), counts // 2


class BaseRound:
    """The tables that a round may hold if the permutations in `keeping` leave it unchanged."""

    def __init__(self, shape: Shape, keeping: Ints, copies: int, pairs: PairOrbits) -> None:
        self._shape, self._keeping, self._pairs = shape, keeping, pairs
        self._own = PairOrbits(keeping)
        self.leaders, self.point_orbits = np.unique(keeping.min(axis=0), return_inverse=True)
        # Any other pair would meet again in a copy of this round.
        self.usable = self._own.sizes[self._own.ids] * copies == pairs.sizes[pairs.ids]
        players = shape.players
        self.usable[players:] = self.usable[:, players:] = True
        self.usable[players:, players:] = False
        np.fill_diagonal(self.usable, False)

    def tables(self, rng: Random) -> Ints:
        """One or more from each orbit of tables, or a sample if there are too many."""
        dice = np.random.default_rng(rng.getrandbits(64))
        orbit, points = self.point_orbits, np.arange(self._shape.points)
        tables = self.leaders[:, None]
        for seat in range(1, self._shape.size):
            last = tables[:, -1:]
            fits = (orbit >= orbit[last]) if seat == 1 else self._later(last, points)
            for column in tables.T:
                fits &= self.usable[column]
            rows, added = np.nonzero(fits)
            chosen = dice.permutation(len(rows))[: 2 * _MOST_TABLES]
            tables = np.column_stack([tables[rows[chosen]], added[chosen]])
            tables = tables[self._pairs_agree(tables)]
        return self._tiling(tables)[:_MOST_TABLES]

    def _later(self, last: Ints, points: Ints) -> Flags:
        order = self.point_orbits * len(points) + points
        later: Flags = order > order[last]
        return later

    def _pairs_agree(self, tables: Ints) -> Flags:
        """Two pairs from one orbit may share a table only if this round's symmetry links them."""
        seats = list(combinations(range(tables.shape[1]), 2))
        codes = [tables[:, i] * self._shape.points + tables[:, j] for i, j in seats]
        players = [tables[:, j] < self._shape.players for _i, j in seats]
        whole = [self._pairs.ids.take(code) for code in codes]
        own = [self._own.ids.take(code) for code in codes]
        agree = np.ones(len(tables), bool)
        for a, b in combinations(range(len(seats)), 2):
            if tables.shape[1] - 1 in (*seats[a], *seats[b]):
                agree &= (whole[a] != whole[b]) | (own[a] == own[b]) | ~players[a]
        return agree

    def _tiling(self, tables: Ints) -> Ints:
        """Those whose images are each either the same table or clear of it."""
        for images in self._keeping[1:]:
            moved = images[tables.T]
            shared = sum((moved == column).sum(axis=0) for column in tables.T)
            tables = tables[shared % self._shape.size == 0]
        return tables

    def develop(self, tables: Ints) -> list[int]:
        images = np.sort(self._keeping[:, tables].reshape(-1, self._shape.size), axis=1)
        return [int(point) for point in np.unique(images, axis=0).ravel()]


def find_base_rounds(
    shape: Shape, action: Ints, stabilisers: list[Ints], rng: Random
) -> list[list[int]] | None:
    pairs, players = PairOrbits(action), shape.players
    bases = [
        BaseRound(shape, action[subgroup], len(action) // len(subgroup), pairs)
        for subgroup in stabilisers
    ]
    if any(base.usable.sum(axis=1).min() < shape.size - 1 for base in bases):
        return None
    in_some_base = np.any([base.usable for base in bases], axis=0)
    may_meet = np.isin(pairs.ids, pairs.ids[in_some_base])[:players, :players]
    if may_meet.sum(axis=1).min() < shape.rounds * (shape.size - 1 - bool(shape.empty)):
        return None
    options, blocks = [], []
    starts = np.cumsum([len(pairs.sizes), *(len(base.leaders) for base in bases)])
    for base, start in zip(bases, starts, strict=False):
        tables = base.tables(rng)
        block = np.zeros((len(tables), starts[-1]), bool)
        rows = np.arange(len(tables))
        block[rows[:, None], start + base.point_orbits[tables]] = True
        if not block[:, start : start + len(base.leaders)].any(axis=0).all():
            return None
        for i, j in combinations(range(shape.size), 2):
            block[rows, pairs.ids[tables[:, i], tables[:, j]]] = tables[:, j] < players
        distinct = _distinct_rows(block)
        options.append(tables[distinct])
        blocks.append(block[distinct])
    matrix = np.concatenate(blocks)
    reachable = pairs.sizes * matrix[:, : starts[0]].any(axis=0)
    if (spare := reachable.sum() - shape.meetings) < 0:
        return None
    needed = np.ones(starts[-1], bool)
    needed[: starts[0]] = reachable > spare
    if (found := Cover(_NODES, rng).solve(matrix, needed)) is None:
        return None
    owners = np.repeat(np.arange(len(bases)), [len(tables) for tables in options])[found]
    chosen = np.concatenate(options)[found]
    return [base.develop(chosen[owners == index]) for index, base in enumerate(bases)]


def _distinct_rows(block: Flags) -> Ints:
    packed = np.packbits(block, axis=1)
    _rows, first = np.unique(packed.view(f"V{packed.shape[1]}"), return_index=True)
    return np.sort(first)
