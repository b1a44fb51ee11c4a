"""The best way between cities for one seat, over track that it owns, could build or could rent.

The graph holds the board once for the seat's own use, and again for each rival's track. Stepping
into a rival's copy costs the rent, and the only ways out are places that the seat can build from.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from games.empire_builder.board import BOARD
from games.empire_builder.planning import builds
from games.empire_builder.planning.builds import (
    EDGE,
    HEAD,
    SIZE,
    TAIL,
    Floats,
    Ints,
    arcs_on,
    edge_of,
)
from games.empire_builder.planning.trunk import TrunkSavings
from games.empire_builder.planning.values import Prices
from games.empire_builder.planning.works import Stretch
from games.empire_builder.rules.building import on_strike
from games.empire_builder.rules.running import Driver
from games.empire_builder.rules.track import mileposts_on, owners
from games.empire_builder.state import GameState

CITY_INDEX: Final = {name: index for index, name in enumerate(BOARD.cities)}
_ARRIVALS: Final = np.arange(SIZE, SIZE + len(CITY_INDEX))
DELAY: Final = 1.5
"""What a step that an event slows or stops is reckoned to cost on top, in steps."""

# An arc's weight carries its cash outlay in the low bits, so one search yields both totals.
_PRICE_UNIT: Final = 2.0**-6
_OUTLAY_SPAN: Final = 2.0**22


class Leg(NamedTuple):
    path: list[int]
    steps: int
    rent: int
    stretches: list[Stretch]


def _weights(price: Floats | float, outlay: Floats | float) -> Floats:
    units = np.maximum(np.rint(np.asarray(price) / _PRICE_UNIT), 1)
    return np.asarray(units * _OUTLAY_SPAN + outlay, dtype=float)


class Origin(NamedTuple):
    graph: csr_array
    milepost: int
    lead_in: int = 0
    turn_round: Sequence[int] = ()
    """The path that takes the place of a first step backwards."""


class Tree:
    """The best way from one place to every city."""

    def __init__(
        self, atlas: "Atlas", origin: Origin, weights: Floats, parents: NDArray[np.int32]
    ) -> None:
        self._atlas, self._origin, self._parents = atlas, origin, parents
        self._legs: dict[tuple[str, frozenset[tuple[int, float]]], Leg] = {}
        self._arrivals = weights[_ARRIVALS]
        units, self.outlay = np.divmod(np.minimum(self._arrivals, 2.0**52), _OUTLAY_SPAN)
        self.price: Floats = np.where(np.isfinite(self._arrivals), units * _PRICE_UNIT, np.inf)
        self.price += origin.lead_in * atlas.prices.step

    def leg(self, city: str, discounts: Mapping[int, float] | None = None) -> Leg:
        """`discounts` has the share that comes off the price of building each of some edges."""
        key = (city, frozenset(discounts.items() if discounts else ()))
        if key not in self._legs:
            parents = self._search_again(city, discounts) if discounts else self._parents
            self._legs[key] = self._trace(city, parents)
        return self._legs[key]

    def _search_again(self, city: str, discounts: Mapping[int, float]) -> NDArray[np.int32]:
        _, (parents,) = dijkstra(
            self._atlas.discounted(self._origin.graph, discounts),
            indices=[self._origin.milepost],
            return_predecessors=True,
            limit=self._arrivals[CITY_INDEX[city]],
        )
        return np.asarray(parents)

    def _trace(self, city: str, parents: NDArray[np.int32]) -> Leg:
        milepost, turn_round = self._atlas.milepost_of, self._origin.turn_round
        node, path = SIZE + CITY_INDEX[city], list[int]()
        while (node := parents.item(node)) >= 0:
            if not path or milepost[node] != path[-1]:
                path.append(milepost[node])
        path.reverse()
        if turn_round and path[1:2] == turn_round[-1:]:
            path[:2] = turn_round
        leg = self._atlas.leg_along(path)
        return leg._replace(steps=leg.steps + self._origin.lead_in)


class Atlas:
    """Nodes are the mileposts, then an arrival node for each city, then the rivals' copies."""

    def __init__(self, game: GameState, seat: int, prices: Prices, barred: frozenset[int]) -> None:
        self.ground = builds.Ground(game, seat, barred)
        self.trunk_edges = frozenset(map(edge_of, self.ground.trunk))
        self.prices = prices
        self.milepost_of = [*range(SIZE), *(city.centre for city in BOARD.cities.values())]
        self._seat, self._speed, self._rent = seat, game.speed(seat), game.options.rent
        self._owners = owners(game)
        self._landlords = {**self._owners, **dict.fromkeys(builds.INSIDE, seat)}
        self._trees: dict[str, Tree] = {}
        self._copies: dict[int, dict[int, int]] = {}
        self._arcs: list[tuple[Ints, Ints, Floats]] = []
        step_prices = prices.step * (1 + DELAY * self._delayed(game))
        self._add_own_layer(step_prices)
        for rival in game.seats:
            if rival != seat and game.players[rival].track:
                self._add_rival_layer(rival, game.players[rival].track, step_prices)
        self._add_arrivals()
        tails, heads, weights = (np.concatenate(part) for part in zip(*self._arcs, strict=True))
        size = len(self.milepost_of)
        self._graph = csr_array(
            (weights, (tails.astype(np.int32), heads.astype(np.int32))), shape=(size, size)
        )
        self._head_mileposts = np.array(self.milepost_of)[self._graph.indices]
        self._head_mileposts[np.isin(self._graph.indices, _ARRIVALS)] = -1

    @cached_property
    def trunk_savings(self) -> TrunkSavings:
        return TrunkSavings(self.ground)

    def _delayed(self, game: GameState) -> Floats:
        delayed = np.zeros(len(TAIL))
        unbuilt = ~arcs_on(self._landlords)
        for effect in game.effects:
            if effect.event.slows_trains or effect.event.kind == "earthquake":
                within = np.isin(HEAD, list(effect.event.area))
                delayed += within & (effect.event.slows_trains | unbuilt)
            elif effect.drawer != self._seat and on_strike(game, effect.drawer):
                delayed += arcs_on(game.players[effect.drawer].track)
        return delayed

    def _add_own_layer(self, step_prices: Floats) -> None:
        costs = self.ground.arc_costs
        rate = np.where(arcs_on(self.trunk_edges), self.prices.trunk, self.prices.track)
        usable = np.isfinite(costs)
        price = step_prices[usable] + costs[usable] * rate[usable]
        self._arcs.append((TAIL[usable], HEAD[usable], _weights(price, costs[usable])))
        self._own_edges = EDGE[usable]
        self._track_units = np.floor(costs[usable] * rate[usable] / _PRICE_UNIT)

    @cached_property
    def _own_slots(self) -> Ints:
        """Where the graph keeps the weight of each arc of the seat's own layer."""
        tails, heads, _ = self._arcs[0]
        graph = self._graph
        slots = csr_array((np.arange(graph.nnz), graph.indices, graph.indptr), shape=graph.shape)
        return np.asarray(slots[tails, heads])

    def discounted(self, graph: csr_array, discounts: Mapping[int, float]) -> csr_array:
        shares = np.zeros(len(BOARD.edges))
        shares[list(discounts)] = list(discounts.values())
        weights = graph.data.copy()
        units_off = np.floor(self._track_units * shares[self._own_edges])
        weights[self._own_slots] -= units_off * _OUTLAY_SPAN
        return csr_array((weights, graph.indices, graph.indptr), shape=graph.shape)

    def _add_rival_layer(self, rival: int, track: tuple[int, ...], step_prices: Floats) -> None:
        mileposts = sorted(mileposts_on(track) | BOARD.major_mileposts)
        copy = {at: len(self.milepost_of) + index for index, at in enumerate(mileposts)}
        self.milepost_of += mileposts
        node = np.zeros(SIZE, dtype=np.int64)
        node[mileposts] = list(copy.values())
        along = arcs_on([*track, *builds.INSIDE])
        # A run of n steps touches 1 + (n - 1) / speed turns on average, and rent is due on each.
        share = self._rent / self._speed
        weights = _weights(step_prices[along] + share, share)
        self._arcs.append((node[TAIL[along]], node[HEAD[along]], weights))
        self._join(((at, copy[at]) for at in mileposts), self._rent)
        self._join(((copy[at], at) for at in mileposts if at in self.ground.footholds), 0)
        for other in self._copies.values():
            shared = [(copy[at], other[at]) for at in copy.keys() & other.keys()]
            self._join([*shared, *((b, a) for a, b in shared)], self._rent)
        self._copies[rival] = copy

    def _add_arrivals(self) -> None:
        for layer in (None, *self._copies.values()):
            self._join(
                (
                    (at if layer is None else layer[at], SIZE + index)
                    for index, city in enumerate(BOARD.cities.values())
                    for at in city.mileposts
                    if layer is None or at in layer
                ),
                0,
            )

    def _join(self, pairs: Iterable[tuple[int, int]], cost: int) -> None:
        tails, heads = np.array(list(pairs), dtype=np.int64).reshape(-1, 2).T
        self._arcs.append((tails, heads, np.full(len(tails), _weights(cost, cost))))

    def from_cities(self, names: list[str]) -> list[Tree]:
        if missing := [name for name in names if name not in self._trees]:
            centres = [BOARD.cities[name].centre for name in missing]
            found = dijkstra(self._graph, indices=centres, return_predecessors=True)
            for name, centre, weights, parents in zip(missing, centres, *found, strict=True):
                # A train arrives at a major city's rim, a step short of where these routes begin.
                origin = Origin(self._graph, centre, int(BOARD.cities[name].size == "major"))
                self._trees[name] = Tree(self, origin, weights, parents)
        return [self._trees[name] for name in names]

    def from_train(self, game: GameState) -> Tree:
        """The best ways on from where the train stands, given its heading and the rent paid."""
        driver = Driver(game, self._seat)
        run = driver.start()
        graph = self._graph.copy()
        leaving = np.zeros(graph.nnz, dtype=bool)
        for node in (run.at, *(copy[run.at] for copy in self._copies.values() if run.at in copy)):
            leaving[graph.indptr[node] : graph.indptr[node + 1]] = True
        # The only way back past the train's own milepost is the turn-round below.
        graph.data[~leaving & (self._head_mileposts == run.at)] = np.inf
        for paid in (self._copies.get(rival, {}) for rival in run.rented):
            graph.data[leaving & (graph.indices == paid.get(run.at, -1))] = _weights(0, 0)
        turn_round: list[int] = []
        if run.came_from is not None and not driver.may_reverse(run):
            out = self._to_turning_point(run.at, run.came_from)
            turn_round = [*out, *out[-2::-1], run.came_from] if out else []
            detour = _weights(2 * (len(out) - 1) * self.prices.step, 0) if out else np.inf
            graph.data[leaving & (self._head_mileposts == run.came_from)] += detour
        if run.at not in self.ground.footholds:
            # No track can be built from here until some has been built to here.
            spur = self.ground.reach.costs[run.at]
            graph.data[leaving & (graph.indices < SIZE)] += _weights(spur, spur)
        (weights,), (parents,) = dijkstra(graph, indices=[run.at], return_predecessors=True)
        return Tree(self, Origin(graph, run.at, turn_round=turn_round), weights, parents)

    def _to_turning_point(self, at: int, came_from: int) -> list[int]:
        """The shortest way on to a city or a dead end."""
        paths, seen = [[came_from, at]], {at}
        for path in paths:
            exits = BOARD.exits[path[-1]]
            onward = [to for to, edge in exits.items() if edge in self._owners and to != path[-2]]
            if BOARD.mileposts[path[-1]].city or not onward:
                return path[1:]
            paths += [[*path, to] for to in onward if to not in seen]
            seen.update(onward)
        return []

    def leg_along(self, path: list[int]) -> Leg:
        rent, stretches, done = 0.0, [], 0
        for owner, edges in groupby(map(edge_of, pairwise(path)), self._landlords.get):
            steps = len(list(edges))
            if owner is None:
                line = path[done : done + steps + 1]
                stretches.append(Stretch(done, line, self.ground.costs_along(line)))
            elif owner != self._seat:
                rent += self._rent * (1 + (steps - 1) / self._speed)
            done += steps
        return Leg(path, done, math.ceil(rent), stretches)


@dataclass(frozen=True)
class _Circumstances:
    """A game, compared only by what an atlas depends on."""

    game: GameState = field(compare=False)
    key: tuple[object, ...]


def atlas_for(
    game: GameState, seat: int, prices: Prices, barred: frozenset[int] = frozenset()
) -> Atlas:
    """An atlas outlasts the several actions of a turn, so the last few are kept."""
    tracks = tuple((player.track, player.claims) for player in game.players)
    events = tuple((effect.card, effect.drawer) for effect in game.effects)
    key = (game.options, game.speed(seat), tracks, events)
    return _remembered(_Circumstances(game, key), seat, prices, barred)


@lru_cache(maxsize=12)
def _remembered(now: _Circumstances, seat: int, prices: Prices, barred: frozenset[int]) -> Atlas:
    return Atlas(now.game, seat, prices, barred)
