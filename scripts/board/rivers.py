"""Fits rivers between mileposts.

A fitted river is a walk from one triangle of the grid to the next, named by the links that it
crosses. Such a walk has no gaps, and the line drawn along it shows just where a bridge is needed.
"""

import heapq
import math
from collections.abc import Iterator, Set
from itertools import combinations, pairwise

from shapely import LineString, Point

from scripts.board.grid import Cell, Link, Xy, cells, link

Triangle = tuple[Cell, ...]


def _centre(corners: tuple[Cell, ...]) -> Xy:
    xs, ys = zip(*(corner.xy for corner in corners), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _triangle_at(point: Xy) -> Triangle:
    cell = min(cells(), key=lambda cell: math.dist(cell.xy, point))
    ring = cell.neighbours
    around = (tuple(sorted((cell, *pair))) for pair in pairwise([*ring, ring[0]]))
    return min(around, key=lambda triangle: math.dist(_centre(triangle), point))


def _sides(triangle: Triangle) -> Iterator[tuple[Link, Triangle]]:
    for a, b in combinations(triangle, 2):
        (far,) = set(a.neighbours) & set(b.neighbours) - set(triangle)
        yield link(a, b), tuple(sorted((a, b, far)))


def fit(line: LineString, avoid: Set[Link], joins: list[Triangle] | None = None) -> list[Triangle]:
    """The walk that keeps closest to `line`. A tributary ends on the river that it `joins`."""
    source, *_, mouth = ((x, y) for x, y in line.coords)
    goals = set(joins or [_triangle_at(mouth)])
    queue, seen = [(0.0, [_triangle_at(source)])], set()
    while True:
        strayed, walk = heapq.heappop(queue)
        if walk[-1] in goals:
            return walk
        if walk[-1] in seen:
            continue
        seen.add(walk[-1])
        for side, triangle in _sides(walk[-1]):
            if side not in avoid:
                stray = line.distance(Point(_centre(side))) ** 2 + 0.01
                heapq.heappush(queue, (strayed + stray, [*walk, triangle]))


def crossings(walk: list[Triangle]) -> list[Link]:
    return [link(*(set(one) & set(other))) for one, other in pairwise(walk)]


def drawn(walk: list[Triangle]) -> list[Xy]:
    """A smooth line along the walk, by Chaikin's corner cutting."""
    points = [_centre(walk[0]), *(_centre(side) for side in crossings(walk)), _centre(walk[-1])]
    for _ in range(2):
        cut = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cut, points[-1]]
    return points
