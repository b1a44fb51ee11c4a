"""The projection and the triangular grid. Map units are grid steps, with y growing southward."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Xy = tuple[float, float]

STEP_KM = 84.0
EARTH_RADIUS_KM = 6371.0
PARALLELS = (25.0, 45.0)
CENTRAL_MERIDIAN = -98.0
ORIGIN_LATITUDE = 36.0
SOUTH, NORTH = 18.0, 53.0
COLUMN_WIDTH = math.sqrt(3) / 2

_CONE = sum(math.sin(math.radians(parallel)) for parallel in PARALLELS) / 2
_FIRST = math.radians(PARALLELS[0])
_C = math.cos(_FIRST) ** 2 + 2 * _CONE * math.sin(_FIRST)


def _radius(latitude: float) -> float:
    unit = math.sqrt(_C - 2 * _CONE * math.sin(math.radians(latitude))) / _CONE
    return unit * EARTH_RADIUS_KM / STEP_KM


def project(longitude: float, latitude: float) -> Xy:
    """Albers' equal-area conic, on a sphere."""
    angle = _CONE * math.radians(longitude - CENTRAL_MERIDIAN)
    radius = _radius(latitude)
    return radius * math.sin(angle), radius * math.cos(angle) - _radius(ORIGIN_LATITUDE)


def project_all(points: Iterable[Xy]) -> list[Xy]:
    return [project(*point) for point in points]


class Cell(NamedTuple):
    """A grid point in axial coordinates: `q` counts columns eastward and `r` steps southward."""

    q: int
    r: int

    @property
    def xy(self) -> Xy:
        return self.q * COLUMN_WIDTH, self.r + self.q / 2

    @property
    def neighbours(self) -> list["Cell"]:
        """Clockwise from north."""
        around = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
        return [Cell(self.q + east, self.r + south) for east, south in around]


Link = tuple[Cell, Cell]


def link(a: Cell, b: Cell) -> Link:
    return (a, b) if a < b else (b, a)


def cells() -> Iterator[Cell]:
    """Every grid point in a window that covers the continent."""
    for q in range(-40, 46):
        for row in range(-36, 30):
            yield Cell(q, row - q // 2)


def within_latitudes(cell: Cell) -> bool:
    x, y = cell.xy
    return _radius(NORTH) <= math.hypot(x, y + _radius(ORIGIN_LATITUDE)) <= _radius(SOUTH)
