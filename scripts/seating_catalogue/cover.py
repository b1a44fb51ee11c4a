"""Exact cover by backtracking, with a limit on the work."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from tournaments.seating.history import Ints

Flags = NDArray[np.bool_]

# Below this many rows, Python's integers make quicker sets than NumPy's arrays.
_FEW_ROWS = 1500


class Cover:
    """Choose rows that cover each `needed` column exactly once, and any other at most once."""

    def __init__(self, nodes: int, rng: Random) -> None:
        self.nodes_left = nodes
        self._rng = rng

    def solve(self, matrix: Flags, needed: Flags) -> list[int] | None:
        if not needed.any():
            return []
        counts = np.where(needed, matrix.sum(axis=0), len(matrix) + 1)
        self.nodes_left -= 5 + matrix.size // 10_000
        if not counts.min():
            return None
        if len(matrix) <= _FEW_ROWS:
            return self._solve_small(matrix, needed)
        options = np.flatnonzero(matrix[:, counts.argmin()]).tolist()
        for row in self._rng.sample(options, len(options)):
            if self.nodes_left <= 0:
                break
            rest: Ints = np.flatnonzero(~matrix[:, matrix[row]].any(axis=1))
            self.nodes_left -= len(matrix) // 500
            if (found := self.solve(matrix[rest], needed & ~matrix[row])) is not None:
                return [row, *rest[found].tolist()]
        return None

    def _solve_small(self, matrix: Flags, needed: Flags) -> list[int] | None:
        packed = np.packbits(matrix.T, axis=1, bitorder="little")
        columns = [int.from_bytes(column.tobytes(), "little") for column in packed]
        clashes: dict[int, int] = {}

        def clashing(row: int) -> int:
            if row not in clashes:
                clashes[row] = 0
                for column in np.flatnonzero(matrix[row]).tolist():
                    clashes[row] |= columns[column]
            return clashes[row]

        def extend(alive: int, open_columns: list[int]) -> list[int] | None:
            if not open_columns:
                return []
            self.nodes_left -= 1
            options = min([column & alive for column in open_columns], key=int.bit_count)
            while options and self.nodes_left > 0:
                row = options.bit_length() - 1
                bit = 1 << row
                options ^= bit
                still_open = [column for column in open_columns if not column & bit]
                if (found := extend(alive & ~clashing(row), still_open)) is not None:
                    return [row, *found]
            return None

        return extend((1 << len(matrix)) - 1, [columns[at] for at in np.flatnonzero(needed)])
