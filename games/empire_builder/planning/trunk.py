"""How much of the track to the goal's cities a tour's own track would spare."""

from collections.abc import Collection
from typing import Final

import numpy as np

from games.empire_builder.board import BOARD
from games.empire_builder.planning.builds import Ground

_OUT_OF_REACH: Final = 1000.0


class TrunkSavings:
    """A line need not lie on the cheapest trunk to shorten it: it may pass near, or reach a city
    that can take another's place. So the trunk is estimated again with the line in place.
    """

    def __init__(self, ground: Ground) -> None:
        self._goal_cities = ground.goal_cities
        self._root = BOARD.majors.index(ground.joined[0])
        centres = [city.centre for city in BOARD.majors]
        self._from_majors = np.minimum(ground.costs_from_each(centres), _OUT_OF_REACH)
        self._between = self._from_majors[:, centres]
        self._unaided = self._spanning(self._between.tolist())

    def by(self, mileposts: Collection[int]) -> int:
        """The saving from free track through these mileposts, which are taken to be joined."""
        near = self._from_majors[:, list(mileposts)].min(axis=1)
        aided = np.minimum(self._between, near[:, None] + near)
        return max(round(self._unaided - self._spanning(aided.tolist())), 0)

    def _spanning(self, between: list[list[float]]) -> float:
        """The cost of joining the nearest major city each time, until there are enough."""
        total, waiting = 0.0, dict(enumerate(between[self._root]))
        for _ in range(self._goal_cities):
            nearest = min(waiting, key=waiting.__getitem__)
            total += waiting.pop(nearest)
            waiting = {city: min(cost, between[nearest][city]) for city, cost in waiting.items()}
        return total
