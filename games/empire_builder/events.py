"""The event cards: what each is and where it strikes. `rules.disasters` applies them."""

from dataclasses import dataclass, replace
from typing import Final, Literal

from games.empire_builder.board import BOARD
from games.engine import Json

EventKind = Literal[
    "tax",
    "dock_strike",
    "inland_strike",
    "rail_strike",
    "derailment",
    "flood",
    "hurricane",
    "heavy_rain",
    "earthquake",
]


@dataclass(frozen=True)
class EventCard:
    kind: EventKind
    area: frozenset[int] = frozenset()
    cities: tuple[str, ...] = ()
    river: str | None = None

    @property
    def lasts(self) -> bool:
        return self.kind not in ("tax", "derailment")

    @property
    def slows_trains(self) -> bool:
        return self.kind in ("hurricane", "heavy_rain")

    @property
    def stops_cargo(self) -> bool:
        return self.kind in ("dock_strike", "inland_strike")

    def stops_building(self, start: int, end: int) -> bool:
        """Whether a section may not be built from one milepost to its neighbour."""
        if self.kind == "flood":
            return BOARD.edges[BOARD.exits[start][end]].river == self.river
        if start not in self.area and end not in self.area:
            return False
        if self.kind == "heavy_rain":
            return BOARD.mileposts[end].terrain == "mountain"
        return self.kind in ("hurricane", "earthquake")

    def erases(self, section: int) -> bool:
        edge = BOARD.edges[section]
        if self.kind == "flood":
            return edge.river == self.river
        return self.kind == "earthquake" and any(
            at in self.area and BOARD.mileposts[at].terrain == "mountain" for at in (edge.a, edge.b)
        )

    def described(self) -> Json:
        return {
            "kind": self.kind,
            "cities": [*self.cities],
            "river": self.river,
            "area": sorted(self.area),
        }


def _around(kind: EventKind, radius: int, names: str) -> EventCard:
    event = EventCard(kind, cities=tuple(names.split(", ")))
    centres = (BOARD.cities[name].centre for name in event.cities)
    return replace(event, area=BOARD.within(radius, centres))


_EVERYWHERE = frozenset(range(len(BOARD.mileposts)))

EVENTS: Final[dict[int, EventCard]] = {
    137: EventCard("tax"),
    138: EventCard("dock_strike", BOARD.within(2, BOARD.coast)),
    139: EventCard("inland_strike", _EVERYWHERE - BOARD.within(3, BOARD.coast)),
    140: EventCard("rail_strike"),
    141: _around("derailment", 3, "Boston, Buffalo, Norfolk, Sudbury, Knoxville, Tampa"),
    142: _around("derailment", 3, "Chicago, Memphis, Fargo, Oklahoma City, Savannah, Montreal"),
    143: _around(
        "derailment", 3, "Seattle, Billings, Salt Lake City, Phoenix, San Francisco, Regina"
    ),
    144: _around("derailment", 3, "Kansas City, Denver, Houston, Duluth, Birmingham, Pittsburgh"),
    145: _around("derailment", 3, "Mexico City, Monterrey, Durango, Juarez, Hermosillo, Las Vegas"),
    146: EventCard("flood", river="Mississippi"),
    147: EventCard("flood", river="Missouri"),
    148: EventCard("flood", river="Ohio"),
    149: EventCard("flood", river="Rio Grande"),
    150: _around("hurricane", 5, "New Orleans"),
    151: _around("hurricane", 5, "Jacksonville"),
    152: _around("heavy_rain", 5, "Portland OR"),
    153: _around("heavy_rain", 5, "Cincinnati"),
    154: _around("heavy_rain", 5, "Tampico"),
    155: _around("earthquake", 3, "San Francisco"),
    156: _around("earthquake", 3, "Mexico City"),
}
