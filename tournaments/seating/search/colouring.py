"""Sharing games among the fewest rounds is edge colouring: a game is an edge, a round a colour."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import count
from math import ceil
from random import Random

Edge = tuple[Hashable, Hashable]

# Moves in a row that colour nothing more, before one more colour is allowed.
_PATIENCE = 3000


def colour_edges(
    edges: Sequence[Edge], start: Sequence[Sequence[int]], most: int, rng: Random
) -> list[list[int]]:
    """The indexes of `edges` by colour. No vertex has a colour twice, and no colour over `most`.

    As much of `start` is kept as the fewest colours allow. No edge could have an earlier colour.
    """
    degrees = Counter(vertex for edge in edges for vertex in edge)
    fewest = max(*degrees.values(), ceil(len(edges) / min(most, len(degrees) // 2)))
    tries = (_Colouring(edges, colours, start) for colours in count(fewest))
    colouring = next(each for each in tries if each.complete(rng))
    colouring.limit(most)
    colouring.bring_forward(most)
    return [sorted(alike) for alike in colouring.classes if alike]


class _Colouring:
    def __init__(self, edges: Sequence[Edge], colours: int, start: Sequence[Sequence[int]]) -> None:
        self._edges = edges
        self.classes: list[set[int]] = [set() for _colour in range(colours)]
        self._at: dict[Hashable, dict[int, int]] = defaultdict(dict)
        for colour, alike in enumerate(start[:colours]):
            for edge in alike:
                if self._fits(edge, colour):
                    self._paint(edge, colour)

    def complete(self, rng: Random) -> bool:
        for edge in sorted(set(range(len(self._edges))).difference(*self.classes)):
            waiting: int | None = edge
            for _move in range(_PATIENCE):
                if waiting is None:
                    break
                waiting = self._place(waiting, rng)
            if waiting is not None:
                return False
        return True

    def limit(self, most: int) -> None:
        """Of two colours, the commoner has a path that starts and ends with it, and can trade."""
        colours = range(len(self.classes))
        for full in colours:
            while len(self.classes[full]) > most:
                spare = min(colours, key=lambda colour: len(self.classes[colour]))
                ends = (end for end, at in self._at.items() if full in at and spare not in at)
                paths = (self._path(end, full, spare)[0] for end in ends)
                self._exchange(next(path for path in paths if len(path) % 2), full, spare)

    def bring_forward(self, most: int) -> None:
        for colour, alike in enumerate(self.classes):
            for later in range(len(self.classes) - 1, colour, -1):
                if len(alike) >= min(most, len(self._at) // 2):
                    break
                for edge in sorted(self.classes[later]):
                    if len(alike) < most and self._fits(edge, colour):
                        self._wipe(edge, later)
                        self._paint(edge, colour)

    def _place(self, edge: int, rng: Random) -> int | None:
        """Colour the edge. Returns another that had to give up its colour, if one did."""
        one, other = rng.sample(self._edges[edge], 2)
        free, others_free = self._free(one), self._free(other)
        if shared := set(free).intersection(others_free):
            self._paint(edge, min(shared))
            return None
        wanted, spare = rng.choice(free), rng.choice(others_free)
        path, end = self._path(other, wanted, spare)
        if end == one:
            self._wipe(path[0], wanted)
        else:
            self._exchange(path, wanted, spare)
        self._paint(edge, wanted)
        return path[0] if end == one else None

    def _free(self, vertex: Hashable) -> list[int]:
        return [colour for colour in range(len(self.classes)) if colour not in self._at[vertex]]

    def _path(self, vertex: Hashable, first: int, second: int) -> tuple[list[int], Hashable]:
        """The Kempe chain from a vertex that lacks `second`, and the vertex where it ends."""
        path = []
        while (edge := self._at[vertex].get(first)) is not None:
            path.append(edge)
            one, other = self._edges[edge]
            vertex, first, second = other if vertex == one else one, second, first
        return path, vertex

    def _exchange(self, path: Sequence[int], first: int, second: int) -> None:
        for step, edge in enumerate(path):
            self._wipe(edge, second if step % 2 else first)
        for step, edge in enumerate(path):
            self._paint(edge, first if step % 2 else second)

    def _fits(self, edge: int, colour: int) -> bool:
        return all(colour not in self._at[vertex] for vertex in self._edges[edge])

    def _paint(self, edge: int, colour: int) -> None:
        self.classes[colour].add(edge)
        for vertex in self._edges[edge]:
            self._at[vertex][colour] = edge

    def _wipe(self, edge: int, colour: int) -> None:
        self.classes[colour].remove(edge)
        for vertex in self._edges[edge]:
            del self._at[vertex][colour]
