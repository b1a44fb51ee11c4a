"""The map: mileposts on a triangular grid, the edges between them, and the cities.

`scripts/board` generates the data. Mileposts and edges are numbered by their order in it, so a new
board needs a new rules version.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, cast

from games.empire_builder.cards import DATA, DEMAND_CARDS, GOODS, read_table
from games.engine import Json

CitySize = Literal["small", "medium", "major"]
Terrain = Literal["clear", "mountain"] | CitySize

TERRAIN_COST: Final[dict[Terrain, int]] = {
    "clear": 1,
    "mountain": 2,
    "small": 3,
    "medium": 3,
    "major": 5,
}
RIVER_COST: Final = 2
STANDARD_LAKE_COST: Final = 3


@dataclass(frozen=True, eq=False)
class City:
    name: str
    size: CitySize
    centre: int
    mileposts: tuple[int, ...]
    approaches: tuple[int, ...]
    """The edges that lead into the city from outside."""
    goods: tuple[str, ...]


class Milepost(NamedTuple):
    """`q` counts columns eastward, and `r` steps southward along a column."""

    q: int
    r: int
    terrain: Terrain
    city: City | None


class Edge(NamedTuple):
    a: int
    b: int
    river: str | None
    narrows: bool
    inside: bool
    """Within a major city, where track is free for all and nothing is built."""

    def extra(self, lake_cost: int) -> int:
        return lake_cost if self.narrows else RIVER_COST if self.river else 0


class Board:
    def __init__(self, data: Json) -> None:
        self.exits: list[dict[int, int]] = [{} for _ in data["mileposts"]]
        """For each milepost, the edge that leads to each of its neighbours."""
        for edge, (a, b, _) in enumerate(data["edges"]):
            self.exits[a][b] = self.exits[b][a] = edge
        sizes = {row["city"]: cast(CitySize, row["size"]) for row in read_table("cities.csv")}
        self.cities = {name: self._city(name, sizes[name], at) for name, at in data["cities"]}
        self.majors = tuple(city for city in self.cities.values() if city.size == "major")
        self.major_mileposts = frozenset(at for city in self.majors for at in city.mileposts)
        self.coast: frozenset[int] = frozenset(data["coast"])
        city_at = {at: city for city in self.cities.values() for at in city.mileposts}
        self.mileposts = tuple(
            Milepost(q, r, city_at[at].size if at in city_at else ground, city_at.get(at))
            for at, (q, r, ground) in enumerate(data["mileposts"])
        )
        self.edges = tuple(
            Edge(
                a,
                b,
                river=None if water == "narrows" else water,
                narrows=water == "narrows",
                inside=a in city_at and city_at[a] is city_at.get(b),
            )
            for a, b, water in data["edges"]
        )

    def _city(self, name: str, size: CitySize, centre: int) -> City:
        own = (centre, *self.exits[centre]) if size == "major" else (centre,)
        approaches = (edge for at in own for to, edge in self.exits[at].items() if to not in own)
        goods = (good for good, supply in GOODS.items() if name in supply.sources)
        return City(name, size, centre, own, tuple(approaches), tuple(goods))

    def steps(self, start: int, end: int) -> int:
        """Grid steps as the crow flies, across water too."""
        one, other = self.mileposts[start], self.mileposts[end]
        east, south = other.q - one.q, other.r - one.r
        return max(abs(east), abs(south), abs(east + south))

    def within(self, radius: int, centres: Iterable[int]) -> frozenset[int]:
        span = range(-radius, radius + 1)
        disc = [(east, south) for east in span for south in span if abs(east + south) <= radius]
        posts = [self.mileposts[centre] for centre in centres]
        cells = {(post.q + east, post.r + south) for post in posts for east, south in disc}
        return frozenset(at for at, post in enumerate(self.mileposts) if post[:2] in cells)


def _read(name: str) -> Json:
    return cast(Json, json.loads((DATA / name).read_text(encoding="utf-8")))


BOARD: Final = Board(_read("board.json"))


def public_board() -> Json:
    """All that never changes in a match. `x` and `y` are in steps, with `y` growing southward."""
    return {
        "mileposts": [
            {
                "id": at,
                "terrain": post.terrain,
                "city": post.city.name if post.city else None,
                "x": round(post.q * math.sqrt(3) / 2, 3),
                "y": post.r + post.q / 2,
                "coastal": at in BOARD.coast,
            }
            for at, post in enumerate(BOARD.mileposts)
        ],
        "edges": [
            {"id": number, **edge._asdict(), "extra": edge.extra(STANDARD_LAKE_COST)}
            for number, edge in enumerate(BOARD.edges)
        ],
        "cities": [
            {"name": city.name, "size": city.size, "centre": city.centre, "goods": [*city.goods]}
            for city in BOARD.cities.values()
        ],
        "chips": {name: good.chips for name, good in GOODS.items()},
        "demands": [demand._asdict() for card in DEMAND_CARDS.values() for demand in card],
        "scenery": _read("scenery.json"),
        "credits": "Geography: Natural Earth. City positions: GeoNames (CC BY 4.0).",
    }
