"""What earlier rounds have dealt to each of the players who are here now."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from tournaments.seating.records import PastRound, Seating

Ints = NDArray[np.int64]


class History:
    """A table is short if its round had a larger one."""

    def __init__(self, players: Iterable[int], rounds: Sequence[PastRound | Seating] = ()) -> None:
        self.players = sorted(set(players))
        self.rounds: list[PastRound | Seating] = []
        self.games: Counter[int] = Counter()
        self.firsts: Counter[int] = Counter()
        self.byes: Counter[int] = Counter()
        self.short_tables: Counter[int] = Counter()
        # How each round divided the players who are here, as sorted table sizes.
        self.divisions: set[tuple[int, ...]] = set()
        self._index = {player: index for index, player in enumerate(self.players)}
        # One code for each meeting, sorted: it grows with the players, not with their square.
        self._meetings: Ints = np.zeros(0, np.int64)
        self._extend(rounds)

    def after(self, rounds: Sequence[PastRound | Seating]) -> "History":
        later = copy(self)
        later._extend(rounds)
        return later

    def _extend(self, rounds: Sequence[PastRound | Seating]) -> None:
        """Rebinds and never mutates, so that `after` can share what it does not change."""
        tables = [table for past in rounds for table in past.tables if table]
        self.rounds = [*self.rounds, *rounds]
        self.games = _plus(self.games, [player for table in tables for player in table])
        self.firsts = _plus(self.firsts, [table[0] for table in tables])
        self.byes = _plus(self.byes, [player for past in rounds for player in past.byes])
        self.short_tables = _plus(
            self.short_tables, [player for past in rounds for player in at_short_tables(past)]
        )
        codes = [self._meetings]
        for past in rounds:
            grid = self._grid(past.tables)
            present = (grid >= 0).sum(axis=1)
            self.divisions = self.divisions | {tuple(np.sort(present[present > 0]).tolist())}
            pairs = self._pair_codes(grid)
            codes.append(np.sort(pairs[pairs >= 0]))
        self._meetings = np.sort(np.concatenate(codes), kind="stable")

    def _grid(self, tables: Sequence[Sequence[int]]) -> Ints:
        """Players' indexes, with -1 for an empty seat or someone who has left."""
        width, index = max(map(len, tables), default=0), self._index
        grid = np.full((len(tables), width), -1)
        taken = np.arange(width) < np.array([len(table) for table in tables])[:, None]
        grid[taken] = [index.get(player, -1) for table in tables for player in table]
        return grid

    def _pair_codes(self, grid: Ints) -> Ints:
        left, right = np.triu_indices(grid.shape[1], 1)
        return self._codes(grid[:, left], grid[:, right])

    def _codes(self, a: Ints, b: Ints) -> Ints:
        """Negative where the two are not a pair of players who are here."""
        return np.where(a == b, -1, np.minimum(a, b) * len(self.players) + np.maximum(a, b))

    def _times(self, codes: Ints) -> Ints:
        # Looking codes up in order is many times kinder to the processor's cache.
        order = codes.argsort(axis=None)
        ordered, meetings = codes.take(order), self._meetings
        times = np.empty(codes.size, np.int64)
        times[order] = meetings.searchsorted(ordered, "right") - meetings.searchsorted(ordered)
        return times.reshape(codes.shape)

    def meetings_among(self, players: Sequence[int]) -> Ints:
        indexes = np.array([self._index[player] for player in players])
        return self._times(self._codes(indexes[:, None], indexes))

    def rematches(self, tables: Sequence[Sequence[int]]) -> list[tuple[int, int, int, int]]:
        """(a, b, table index, earlier meetings) for each pair at these tables who have met."""
        grid = self._grid(tables)
        times = self._times(self._pair_codes(grid))
        left, right = (side.tolist() for side in np.triu_indices(grid.shape[1], 1))
        return [
            (tables[at][left[pair]], tables[at][right[pair]], at, met)
            for (at, pair), met in zip(
                np.argwhere(times).tolist(), times[times > 0].tolist(), strict=True
            )
        ]

    def tables_with_rematches(self, tables: Sequence[Sequence[int]]) -> list[int]:
        times = self._times(self._pair_codes(self._grid(tables)))
        return [int(index) for index in np.flatnonzero(times.any(axis=1))]

    @property
    def repeats(self) -> int:
        return len(self._meetings) - len(self._first_meetings())

    @property
    def most_meetings(self) -> int:
        return int(np.diff(self._first_meetings(), append=len(self._meetings)).max(initial=0))

    @property
    def strangers(self) -> list[int]:
        """How many of the others each player has yet to meet."""
        total = len(self.players)
        met = np.concatenate(np.divmod(self._meetings[self._first_meetings()], total))
        return [total - 1 - known for known in np.bincount(met, minlength=total).tolist()]

    def _first_meetings(self) -> Ints:
        return np.flatnonzero(np.diff(self._meetings, prepend=-1))

    def bye_queue(self, players: Iterable[int]) -> list[int]:
        """Fewest byes first, then most games, which spares a late entrant."""
        return sorted(players, key=lambda player: (self.byes[player], -self.games[player]))


def at_short_tables(round_: PastRound | Seating) -> list[int]:
    full = max(map(len, round_.tables), default=0)
    return [player for table in round_.tables if len(table) < full for player in table]


def _plus(counts: Counter[int], players: list[int]) -> Counter[int]:
    counts = counts.copy()
    counts.update(players)
    return counts
