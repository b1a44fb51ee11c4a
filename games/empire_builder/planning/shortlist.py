"""A rough first pass over every way to combine the demands in a hand.

Three cards give tens of thousands of sequences of stops. They are priced all at once from a table
of legs between cities, and only the most promising are worked out in full.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, permutations, product
from typing import Final, NamedTuple

import numpy as np

from games.empire_builder.cards import Demand
from games.empire_builder.planning.builds import Floats, Ints

CASH_SLACK: Final = 4
"""The rough outlay may overshoot the cash by this much, since it tends to run high."""
HOPELESS: Final = 25
"""A rough value this far behind the best is never the best when worked out."""


class Job(NamedTuple):
    demand: Demand
    source: str | None
    """None if the load is already on the train."""


class Stop(NamedTuple):
    job: Job
    delivers: bool

    @property
    def city(self) -> str | None:
        return self.job.demand.city if self.delivers else self.job.source


class LegTable(NamedTuple):
    """Rough prices and outlays from place to place. Place 0, named None, is the train."""

    places: dict[str | None, int]
    price: Floats
    outlay: Floats


@cache
def _orders(jobs: int, capacity: int) -> Ints:
    """Each order of stops that fits the train. Job `j` loads at `2j` and delivers at `2j + 1`."""

    def workable(order: tuple[int, ...]) -> bool:
        aboard: set[int] = set()
        for job, delivers in (divmod(stop, 2) for stop in order):
            if delivers != (job in aboard) or len(aboard := aboard ^ {job}) > capacity:
                return False
        return True

    return np.array(list(filter(workable, permutations(range(2 * jobs)))))


def shortlist(
    jobs: Sequence[Job],
    legs: LegTable,
    *,
    size: int,
    capacity: int,
    cash: float,
    enough: float,
    keep: int,
    certainty: float = 1.0,
) -> Iterator[list[Stop]]:
    """The best `keep` sets of `size` jobs, each in its best order. Pay above `enough` is no use.

    What follows a delivery counts `certainty` times as much as what led up to it.
    """
    by_card = groupby(range(len(jobs)), key=lambda number: jobs[number].demand.card)
    numbered = [list(numbers) for _, numbers in by_card]
    sets = np.array([one for cards in combinations(numbered, size) for one in product(*cards)])
    if not len(sets):
        return
    ends = np.array([(legs.places[job.source], legs.places[job.demand.city]) for job in jobs])
    pay = np.array([(0, job.demand.payout) for job in jobs])
    places, payouts = ends[sets].reshape(len(sets), -1), pay[sets].reshape(len(sets), -1)
    orders = _orders(size, capacity)
    shape = (len(sets), len(orders))
    delivers = orders % 2
    weights = certainty ** (delivers.cumsum(axis=1) - delivers)
    here, value, purse = np.zeros(shape, dtype=np.int64), np.zeros(shape), np.zeros(shape) + cash
    wanted = np.zeros(shape) + enough
    for stop, weight in zip(orders.T, weights.T, strict=True):
        there, payout = places[:, stop], payouts[:, stop]
        leg = here * len(legs.places) + there
        useful = np.minimum(payout, wanted)
        wanted -= useful
        value += weight * (useful - legs.price.take(leg))
        purse -= legs.outlay.take(leg)
        value[purse < -CASH_SLACK] = -np.inf
        purse += payout
        here = there
    best_orders, values = value.argmax(axis=1), value.max(axis=1)
    for index in np.argsort(-values, kind="stable")[:keep]:
        if values[index] > values.max() - HOPELESS:
            order = orders[best_orders[index]].tolist()
            yield [Stop(jobs[sets[index, stop // 2]], bool(stop % 2)) for stop in order]
