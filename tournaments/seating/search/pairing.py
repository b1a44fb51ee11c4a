"""At tables of two, avoiding rematches is a matching problem, and Edmonds' method solves it."""

from collections.abc import Sequence

import numpy as np

from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout
from tournaments.seating.records import Seating

_NOBODY = -1


def with_most_fresh_pairs(seating: Seating, layout: TableLayout, past: History) -> Seating:
    """As many tables as can be have two strangers who may sit together. The rest are left over."""
    players, rules = seating.players, layout.constraints
    count, seated = len(players), 2 * len(seating.tables)
    # Each bye is one more vertex, which anyone without a locked seat may be matched to.
    fresh = np.zeros((count + layout.byes, count + layout.byes), bool)
    fresh[:count, :count] = past.meetings_among(players) + rules.apart_among(players) == 0
    for index, player in enumerate(players):
        if table := rules.held_to.get(player):
            free = len(rules.held_at[table]) == 1
            fresh[index, :count] &= [
                rules.held_to[other] == table if other in rules.held_to else free
                for other in players
            ]
        fresh[index, count:] = fresh[count:, index] = player not in rules.locked_seats
    fresh &= fresh.T
    np.fill_diagonal(fresh, False)
    mates = [index ^ 1 if fresh[index, index ^ 1] else _NOBODY for index in range(seated)]
    mates += [*range(count, len(fresh)), *range(seated, count)]
    neighbours = [np.flatnonzero(row).tolist() for row in fresh]
    for vertex in range(seated):
        if mates[vertex] == _NOBODY:
            _Tree(neighbours, mates, vertex).grow()
    tables = [[players[a], players[b]] for a, b in enumerate(mates[:count]) if a < b < count]
    single = [players[index] for index in range(count) if mates[index] == _NOBODY]
    tables += [single[start : start + 2] for start in range(0, len(single), 2)]
    return layout.fit(Seating(tables, [players[index] for index in mates[count:]]))


class _Tree:
    """Paths from an unmatched root that alternate between unmatched and matched edges."""

    def __init__(self, neighbours: Sequence[Sequence[int]], mates: list[int], root: int) -> None:
        self._neighbours, self._mates = neighbours, mates
        self._parents = [_NOBODY] * len(mates)
        # An odd cycle, or blossom, is treated as the one vertex at its base.
        self._bases = list(range(len(mates)))
        self._queue, self._outer = [root], {root}

    def grow(self) -> None:
        """Match the root, if some path leads to another unmatched vertex."""
        mates, parents = self._mates, self._parents
        for vertex in self._queue:
            for other in self._neighbours[vertex]:
                if self._bases[vertex] == self._bases[other] or mates[vertex] == other:
                    continue
                if other in self._outer:
                    self._shrink(vertex, other)
                elif parents[other] == _NOBODY:
                    parents[other] = vertex
                    if mates[other] == _NOBODY:
                        self._flip(other)
                        return
                    self._reach(mates[other])

    def _reach(self, vertex: int) -> None:
        if vertex not in self._outer:
            self._outer.add(vertex)
            self._queue.append(vertex)

    def _flip(self, end: int) -> None:
        while end != _NOBODY:
            parent = self._parents[end]
            onward = self._mates[parent]
            self._mates[end], self._mates[parent] = parent, end
            end = onward

    def _shrink(self, one: int, other: int) -> None:
        above = set(self._bases_to_root(one))
        base = next(each for each in self._bases_to_root(other) if each in above)
        blossom = set()
        for vertex, across in ((one, other), (other, one)):
            while self._bases[vertex] != base:
                self._parents[vertex] = across
                across = self._mates[vertex]
                blossom |= {self._bases[vertex], self._bases[across]}
                vertex = self._parents[across]
        for vertex, old in enumerate(self._bases):
            if old in blossom:
                self._bases[vertex] = base
                self._reach(vertex)

    def _bases_to_root(self, vertex: int) -> list[int]:
        path = [self._bases[vertex]]
        while (mate := self._mates[path[-1]]) != _NOBODY:
            path.append(self._bases[self._parents[mate]])
        return path
