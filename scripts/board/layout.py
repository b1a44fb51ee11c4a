"""Lays mileposts, cities and crossings over the geography."""

import csv
import math
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import shapely
from shapely import LineString, Point, Polygon

from scripts.board import outlines, rivers
from scripts.board.earth import Earth
from scripts.board.grid import (
    STEP_KM,
    Cell,
    Link,
    Xy,
    cells,
    link,
    project,
    project_all,
    within_latitudes,
)

SHORE_KM = 12
"""A grid point this close to a shore is still a milepost, so that coasts keep shape."""
INLET_KM = 34
"""A link over more water than this is open sea or the body of a lake."""
NARROWS_KM = 50
APPROACHES = {"small": 3, "medium": 4}
"""One more than the players that a city admits, so that a line can run through it."""


@dataclass(frozen=True)
class City:
    name: str
    size: str
    aim: Xy


class Layout:
    def __init__(self, earth: Earth, cities_file: Path) -> None:
        self._earth = earth
        self._dry = earth.land.difference(earth.lakes).buffer(SHORE_KM / STEP_KM)
        self._narrows = shapely.MultiLineString(list(map(project_all, outlines.NARROWS.values())))
        shapely.prepare(self._dry)
        self.neighbours = self._mainland()
        self.links = sorted({link(a, b) for a, around in self.neighbours.items() for b in around})
        self.narrows = {pair for pair in self.links if self._crosses_narrows(pair)}
        self.cities: dict[Cell, City] = {}
        self.centres: dict[str, Cell] = {}
        for city in _read_cities(cities_file):
            self._place(city)
        self.rivers = self._fit_rivers()
        self.mountains = self._mountains()
        self.coast = self._coast()

    def _mainland(self) -> dict[Cell, list[Cell]]:
        """The grid points on land that can be reached from the middle of the map."""
        playable = self._earth.playable.buffer(SHORE_KM / STEP_KM).intersection(self._dry)
        shapely.prepare(playable)
        land = {c for c in cells() if within_latitudes(c) and playable.contains(Point(c.xy))}
        reached: dict[Cell, list[Cell]] = {}
        frontier = [Cell(0, 0)]
        while frontier:
            cell = frontier.pop()
            if cell not in reached:
                around = [n for n in cell.neighbours if n in land and self._spans(link(cell, n))]
                reached[cell] = around
                frontier += around
        return reached

    def _spans(self, pair: Link) -> bool:
        line = _line(pair)
        if self._dry.contains(line):
            return True
        wet = line.difference(self._earth.land).union(line.intersection(self._earth.lakes))
        return bool(
            wet.length * STEP_KM <= (NARROWS_KM if self._crosses_narrows(pair) else INLET_KM)
        )

    def _crosses_narrows(self, pair: Link) -> bool:
        return bool(self._narrows.intersects(_line(pair)))

    def _place(self, city: City) -> None:
        nearest = sorted(self.neighbours, key=lambda cell: math.dist(cell.xy, city.aim))
        centre = next(cell for cell in nearest if self._suits(cell, city))
        self.centres[city.name] = centre
        self.cities |= dict.fromkeys(_footprint(centre, city), city)

    def _suits(self, centre: Cell, city: City) -> bool:
        if city.size == "major":
            ring = centre.neighbours
            inside = [(centre, rim) for rim in ring] + list(
                zip(ring, ring[1:] + ring, strict=False)
            )
            return all(b in self.neighbours.get(a, ()) for a, b in inside)
        crowded = any(cell in self.cities for cell in [centre, *centre.neighbours])
        return not crowded and len(self.neighbours[centre]) >= APPROACHES[city.size]

    def _fit_rivers(self) -> dict[str, list[rivers.Triangle]]:
        # Rivers go round major cities, whose free inside would otherwise be a gap in them.
        inside = {link(a, b) for a, b in combinations(self.cities, 2) if b in a.neighbours}
        fitted: dict[str, list[rivers.Triangle]] = {}
        for name, line in self._earth.rivers.items():
            joins = fitted[outlines.TRIBUTARIES[name]] if name in outlines.TRIBUTARIES else None
            fitted[name] = rivers.fit(line, inside, joins)
        return fitted

    def _mountains(self) -> set[Cell]:
        ranges = shapely.union_all([Polygon(project_all(o)) for o in outlines.RANGES.values()])
        passes = shapely.MultiLineString(list(map(project_all, outlines.PASSES.values())))
        high = ranges.buffer(0.2).difference(passes.buffer(0.5))
        return {c for c in self.neighbours if c not in self.cities and high.contains(Point(c.xy))}

    def _coast(self) -> set[Cell]:
        """Mileposts that lack a neighbour because of the sea."""
        return {
            cell
            for cell, around in self.neighbours.items()
            for missing in set(cell.neighbours) - set(around)
            if not self._earth.land.contains(_line((cell, missing)))
        }


def _line(pair: Link) -> LineString:
    return LineString([cell.xy for cell in pair])


def _footprint(centre: Cell, city: City) -> list[Cell]:
    return [centre, *centre.neighbours] if city.size == "major" else [centre]


def _read_cities(path: Path) -> list[City]:
    """Largest first, since they are the hardest to place."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: (row["size"], row["city"]))
    real = {row["city"]: (float(row["longitude"]), float(row["latitude"])) for row in rows}
    aims = real | outlines.NUDGES
    return [City(row["city"], row["size"], project(*aims[row["city"]])) for row in rows]
