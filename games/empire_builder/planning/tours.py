"""Plans deliveries: which demands to serve, from where, in what order, and on what track."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np

from games.empire_builder.board import BOARD
from games.empire_builder.cards import GOODS, Demand
from games.empire_builder.planning.atlas import CITY_INDEX, Leg, atlas_for
from games.empire_builder.planning.shortlist import Job, LegTable, Stop, shortlist
from games.empire_builder.planning.values import FRUGAL, Values, at_stage
from games.empire_builder.planning.works import Works
from games.empire_builder.rules.building import BUILD_LIMIT
from games.empire_builder.rules.cargo import strike_turns
from games.empire_builder.state import GameState

SOURCES_TRIED: Final = 2
RUIN: Final = 22
"""With less cash than this, most hands hold nothing that can be paid for."""
LONGEST_SPUR: Final = 60
"""Stands in for the cost of building to a city that admits no more track."""
SPUR_REUSE: Final = 0.7
"""The share of the spur into a city that is expected to serve the way out as well."""
LATER_USE: Final = 0.7
"""The share of a section's price that a later leg bears, if it means to build it anyway."""
PLAN_HOLDS: Final = 0.8
"""The chance that the rest of a tour outlasts the card that a delivery draws."""


@dataclass(frozen=True)
class Tour:
    stops: list[Stop]
    legs: list[Leg]
    """The way to each stop."""
    works: Works
    rent: int
    turns: float
    spare_cash: int
    """The least cash held along the way. Negative if the tour cannot be paid for."""
    value: float
    """The profit, less what the time could earn otherwise."""

    @property
    def path(self) -> list[int]:
        """From the train to the first stop."""
        return self.legs[0].path

    @property
    def demands(self) -> list[Demand]:
        return [stop.job.demand for stop in self.stops if stop.delivers]


class Planner:
    def __init__(
        self,
        game: GameState,
        seat: int,
        values: Values,
        barred: frozenset[int] = frozenset(),
        *,
        frugal: bool = False,
    ) -> None:
        self._game, self._player, self._values = game, game.players[seat], values
        self._speed = game.speed(seat)
        self._prices = values.prices(game, seat)
        self._new_card = at_stage(values.new_card, game, seat)
        self._haste = at_stage(values.haste, game, seat)
        self.turn_value = self._prices.step * self._speed
        self.atlas = atlas_for(game, seat, FRUGAL if frugal else self._prices, barred)
        ground = self.atlas.ground
        self.to_earn = game.goal_cash + sum(map(ground.cost, ground.trunk)) - self._player.worth
        """What is still needed for the goal, the track to its cities included."""
        self._needed = max(self.to_earn, 1)
        self._start = None if self._player.at is None else self.atlas.from_train(game)
        moves_left = game.turn.moves_left if seat == game.turn.seat else self._speed
        rounds_to_wait = max(game.options.building_rounds - max(game.round, 1), 0)
        self._first_build = moves_left / self._speed - rounds_to_wait

    def tours(self, cards: Iterable[int], together: int, breadth: int, cash: float) -> list[Tour]:
        """Good tours of up to `together` deliveries that `cash` roughly pays for, best first."""
        jobs = self._jobs(self._game.demands(*cards))
        legs = self._leg_table(jobs)
        sequences = (
            stops
            for size in range(1, together + 1)
            for stops in shortlist(
                jobs,
                legs,
                size=size,
                capacity=self._player.capacity,
                cash=cash,
                enough=self._needed + BUILD_LIMIT,
                keep=breadth,
                certainty=self._values.certainty,
            )
        )
        return self._ranked(sequences)

    def single_deliveries(self) -> list[Tour]:
        """A tour for each way to serve one demand in hand, whatever it costs, best first."""
        jobs = self._jobs(self._game.demands(*self._player.hand))
        return self._ranked([Stop(job, delivers=False), Stop(job, delivers=True)] for job in jobs)

    def _ranked(self, sequences: Iterable[list[Stop]]) -> list[Tour]:
        tours = map(self._work_out, filter(self._uses_loads_aboard, sequences))
        return sorted(filter(None, tours), key=lambda tour: -tour.value)

    def _jobs(self, demands: list[Demand]) -> list[Job]:
        jobs = []
        destinations = self.atlas.from_cities([demand.city for demand in demands])
        for demand, back in zip(demands, destinations, strict=True):
            aboard = self._player.loads.count(demand.good)
            wanted = sum(other.good == demand.good for other in demands)
            if aboard:
                jobs.append(Job(demand, None))
            if wanted > aboard and self._game.chips_in_bank(demand.good):
                detour = back.price + (self._start.price if self._start else 0)
                sources = sorted(GOODS[demand.good].sources, key=lambda s: detour[CITY_INDEX[s]])
                jobs += [
                    Job(demand, source) for source in sources[: 1 if aboard else SOURCES_TRIED]
                ]
        return jobs

    def _leg_table(self, jobs: list[Job]) -> LegTable:
        cities = sorted({city for job in jobs for city in (job.source, job.demand.city) if city})
        trees = self.atlas.from_cities(cities)
        columns = [CITY_INDEX[city] for city in cities]
        reach = self.atlas.ground.reach.costs
        spurs = np.minimum([reach[BOARD.cities[city].centre] for city in cities], LONGEST_SPUR)
        price, outlay = np.zeros((2, len(cities) + 1, len(cities) + 1))
        for row, tree in enumerate(trees, start=1):
            reused = SPUR_REUSE * np.minimum(tree.outlay[columns], spurs[row - 1])
            price[row, 1:] = tree.price[columns] - reused * self.atlas.prices.track
            outlay[row, 1:] = tree.outlay[columns] - reused
        if self._start:
            price[0, 1:], outlay[0, 1:] = self._start.price[columns], self._start.outlay[columns]
        else:
            # A train that is not yet placed can start in any city that track is built to.
            outlay[0, 1:] = spurs * SPUR_REUSE
            price[0, 1:] = outlay[0, 1:] * self.atlas.prices.track
        np.fill_diagonal(price, 0)
        np.fill_diagonal(outlay, 0)
        # Loads on the train count as picked up where it stands, which can only come first.
        price[1:, 0] = np.inf
        return LegTable({place: i for i, place in enumerate([None, *cities])}, price, outlay)

    def _uses_loads_aboard(self, stops: list[Stop]) -> bool:
        """Each load on the train serves one job, and none is fetched again in its place."""
        loadings = [(stop.job.demand.good, stop.city) for stop in stops if not stop.delivers]
        goods = [good for good, _ in loadings]
        return all(
            loadings.count((good, None)) == min(self._player.loads.count(good), goods.count(good))
            for good in goods
        )

    def _leg(
        self, start: str | None, end: str, discounts: Mapping[int, float] | None = None
    ) -> Leg | None:
        tree = self.atlas.from_cities([start])[0] if start else self._start
        if tree is None or start == end:
            return Leg([BOARD.cities[end].centre], 0, 0, [])
        return tree.leg(end, discounts) if tree.price[CITY_INDEX[end]] < np.inf else None

    def _work_out(self, sequence: list[Stop]) -> Tour | None:
        stops = [stop for stop in sequence if stop.city]
        cities = [stop.city for stop in stops if stop.city]
        legs = list(filter(None, map(self._leg, [None, *cities], cities)))
        return self._follow(stops, legs) if len(legs) == len(stops) else None

    def sharing_track(self, tour: Tour) -> Tour | None:
        """The same stops, with each leg routed again to use the track that the others lay."""
        legs, cities = [*tour.legs], [stop.city for stop in tour.stops if stop.city]
        building = [index for index, leg in enumerate(legs) if leg.stretches]
        if len(building) < 2:
            return None
        for index in building:
            start = cities[index - 1] if index else None
            discounts = _borne_by_other_legs(tour.stops, legs, index)
            legs[index] = self._leg(start, cities[index], discounts) or legs[index]
        return self._follow(tour.stops, legs) if legs != tour.legs else None

    def _follow(self, stops: list[Stop], legs: list[Leg]) -> Tour | None:
        """Run the legs on paper, minding the clock and the cash."""
        cities = [stop.city for stop in stops if stop.city]
        works, cash, debt = Works(self.atlas.ground), self._player.cash, self._player.debt
        turns, waited, steps, delivered, paid, rent, cost, spare = 0.0, 0.0, 0, 0, 0, 0, 0, cash
        value, unweighted, reaches_goal = 0.0, 0.0, False
        for stop, city, leg in zip(stops, cities, legs, strict=True):
            if not all(works.add(stretch, steps, delivered) for stretch in leg.stretches):
                return None
            rent += leg.rent
            steps += leg.steps
            turns += leg.steps / self._speed
            if leg.stretches:
                cost = sum(works.costs.values())
                # Track is laid after the run, and only so much of it in a turn.
                beyond = (leg.steps - leg.stretches[0].steps_in) / self._speed
                turns = max(turns, self._first_build + max(beyond, cost / BUILD_LIMIT - 0.5))
            if self._game.effects:
                turns = max(turns, strike_turns(self._game, BOARD.cities[city]))
            rent_in_cash = 0 if self._game.options.late_rent else rent
            spare = min(spare, cash + max(paid - debt, 0) - cost - rent_in_cash)
            if stop.delivers:
                paid += stop.job.demand.payout
                delivered += 1
                waited += turns
                gain, reaches_goal = self._gain(paid - rent, delivered, works)
                so_far = gain - turns * self.turn_value - waited * self._haste
                value += (so_far - unweighted) * self._values.certainty ** (delivered - 1)
                unweighted = so_far
        if not reaches_goal:
            value -= self._hardship(self._player.worth + paid - rent - cost)
        return Tour(stops, legs, works, rent, turns, spare, value)

    def _gain(self, income: int, deliveries: int, works: Works) -> tuple[float, bool]:
        """What some deliveries bring, leaving time aside, and whether they reach the goal."""
        cost, for_trunk = sum(works.costs.values()), 0
        if cost and self.atlas.trunk_edges:
            for_trunk = min(self.atlas.trunk_savings.by(works.reached), cost)
        progress = income - (cost - for_trunk)
        if progress >= self._needed:
            # Cash beyond the goal only breaks ties.
            return self._needed + self._values.finish + progress / 100, True
        track = (cost - for_trunk) * self._prices.track + for_trunk * self._prices.trunk
        return income + deliveries * self._new_card - track, False

    def _hardship(self, left: int) -> float:
        values = self._values
        return max(values.working_capital - left, 0) * values.shortfall + max(RUIN - left, 0)


def _borne_by_other_legs(stops: list[Stop], legs: list[Leg], index: int) -> dict[int, float]:
    """By edge, the share of its price that one leg need not count. Earlier legs bear it all."""
    shares: dict[int, float] = {}
    for other in reversed(range(len(legs))):
        if other != index:
            deliveries = sum(stop.delivers for stop in stops[index:other])
            share = 1 if other < index else LATER_USE * PLAN_HOLDS**deliveries
            shares |= {edge: share for stretch in legs[other].stretches for edge in stretch.costs}
    return shares
