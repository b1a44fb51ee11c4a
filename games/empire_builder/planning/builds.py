"""The cheapest track: to one place, and to the major cities that the goal asks for."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from games.empire_builder.board import BOARD, TERRAIN_COST, City
from games.empire_builder.rules import blocking
from games.empire_builder.rules.track import claimants, footholds, joined_majors
from games.empire_builder.state import GameState

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Section = tuple[int, int]
"""From one milepost to the next."""

SIZE: Final = len(BOARD.mileposts)

# Every edge in both directions, sorted by its tail as a compressed sparse row matrix needs.
TAIL, HEAD, EDGE = np.array(
    [(at, to, edge) for at, exits in enumerate(BOARD.exits) for to, edge in exits.items()]
).T
_ARC: Final = {pair: arc for arc, pair in enumerate(zip(TAIL.tolist(), HEAD.tolist(), strict=True))}
_ROWS: Final = np.searchsorted(TAIL, np.arange(SIZE + 1)).astype(np.int32)
_COLUMNS: Final = HEAD.astype(np.int32)
_TERRAIN: Final = np.array([TERRAIN_COST[post.terrain] for post in BOARD.mileposts])
_RIVER_EXTRA: Final = np.array([edge.extra(lake_cost=0) for edge in BOARD.edges])
_NARROWS: Final = np.array([edge.narrows for edge in BOARD.edges])
INSIDE: Final = [number for number, edge in enumerate(BOARD.edges) if edge.inside]

_PREFER_SHORT: Final = 2.0**-10
"""Added to every step, so that the shortest of equally cheap routes wins."""


def edge_of(section: Section) -> int:
    return BOARD.exits[section[0]][section[1]]


def arcs_on(edges: Iterable[int]) -> NDArray[np.bool_]:
    chosen = np.zeros(len(BOARD.edges), dtype=bool)
    chosen[list(edges)] = True
    return chosen[EDGE]


def trace(parents: list[int], end: int) -> list[int]:
    """The path to `end` in a tree of shortest paths, root first."""
    path = [end]
    while (end := parents[end]) >= 0:
        path.append(end)
    return path[::-1]


def _graph(arc_costs: Floats) -> csr_array:
    return csr_array((arc_costs + _PREFER_SHORT, _COLUMNS, _ROWS), shape=(SIZE, SIZE))


class Reach:
    """What it costs to build to each milepost from a set of starting points."""

    def __init__(self, arc_costs: Floats, starts: Collection[int]) -> None:
        costs, parents, _ = dijkstra(
            _graph(arc_costs), indices=sorted(starts), min_only=True, return_predecessors=True
        )
        self.costs: list[float] = costs.tolist()
        self._parents: list[int] = parents.tolist()

    def path(self, targets: Iterable[int]) -> list[int] | None:
        """The way to the cheapest of the targets."""
        end = min(targets, key=self.costs.__getitem__)
        return trace(self._parents, end) if self.costs[end] < np.inf else None


class Ground:
    """Where one seat may build, and at what price. Passing events are ignored."""

    def __init__(self, game: GameState, seat: int, barred: Collection[int] = ()) -> None:
        self.track = game.players[seat].track
        self.footholds = footholds(self.track)
        self.goal_cities = game.options.goal_cities
        self._free = frozenset((*self.track, *INSIDE))
        claimed = claimants(game)
        closed, dead_ends = {*claimed, *barred}, []
        for city in BOARD.cities.values():
            space = blocking.room(game, city, claimed)
            if blocking.entry_bar(city, space, seat):
                closed.update(city.approaches)
            elif not space.sections[seat] and space.free_approaches <= space.unfilled_places:
                dead_ends.append(city)
        # A section into a place that one may build from is laid backwards if that is cheaper.
        at_home = np.zeros(SIZE, dtype=bool)
        at_home[list(self.footholds)] = True
        ahead, behind = _TERRAIN[HEAD], _TERRAIN[TAIL]
        extra = _RIVER_EXTRA + _NARROWS * game.options.lake_cost
        costs = np.where(at_home[HEAD], np.minimum(ahead, behind), ahead) + extra[EDGE]
        self.arc_costs: Floats = costs.astype(float)
        self.arc_costs[arcs_on(closed.difference(game.players[seat].claims))] = np.inf
        self.arc_costs[arcs_on(self._free)] = 0
        if dead_ends:
            self._leave_one_approach(dead_ends)

    def _leave_one_approach(self, cities: list[City]) -> None:
        """Where the seat may have only one section, a route must leave as it came in."""
        costs = self.reach_from(self.footholds).costs
        shut: list[int] = []
        for city in (city for city in cities if city.size != "major"):
            ways = [
                (costs[at] + self._price((at, city.centre)), edge)
                for at, edge in BOARD.exits[city.centre].items()
            ]
            shut += [edge for _, edge in sorted(ways)[1:]]
        self.arc_costs[arcs_on(shut)] = np.inf

    def _price(self, section: Section) -> float:
        return self.arc_costs.item(_ARC[section])

    def cost(self, section: Section) -> int:
        """The price of a section that may be built, laid the cheaper way round."""
        return int(self._price(section))

    def costs_along(self, path: list[int]) -> dict[int, int]:
        """The price of each unbuilt edge of a path."""
        prices = self.arc_costs[[_ARC[section] for section in pairwise(path)]].tolist()
        edges = map(edge_of, pairwise(path))
        return {edge: int(price) for edge, price in zip(edges, prices, strict=True) if price}

    def unbuilt(self, path: list[int]) -> list[Section]:
        return [section for section in pairwise(path) if edge_of(section) not in self._free]

    def reach_from(self, starts: Collection[int]) -> Reach:
        return Reach(self.arc_costs, starts)

    def costs_from_each(self, starts: list[int]) -> Floats:
        """A row for each start, of what it costs to build to every milepost."""
        return np.asarray(dijkstra(_graph(self.arc_costs), indices=starts))

    @property
    def joined(self) -> tuple[City, ...]:
        """The major cities that the trunk grows from."""
        return joined_majors(self.track) or (BOARD.cities["Kansas City"],)

    @cached_property
    def reach(self) -> Reach:
        """From anywhere that building may start."""
        return self.reach_from(self.footholds)

    @cached_property
    def trunk(self) -> tuple[Section, ...]:
        """The track still needed for the goal's cities, joining the nearest one each time."""
        joined = list(self.joined)
        costs = self.arc_costs.copy()
        sections: dict[int, Section] = {}
        while len(joined) < self.goal_cities:
            wanted = {city.centre: city for city in BOARD.majors if city not in joined}
            path = Reach(costs, [joined[0].centre]).path(wanted)
            if path is None:
                break
            joined.append(wanted[path[-1]])
            sections = sections | {
                edge_of(s): s for s in self.unbuilt(path) if edge_of(s) not in sections
            }
            costs[arcs_on(sections)] = 0
        return tuple(sections.values())
