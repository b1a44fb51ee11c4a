"""The track that a tour needs, laid on paper in an order that the building rules allow."""

from itertools import pairwise
from typing import NamedTuple

from games.empire_builder.planning.builds import Ground, Section, edge_of


class Stretch(NamedTuple):
    """An unbuilt part of a route."""

    steps_in: int
    mileposts: list[int]
    costs: dict[int, int]
    """By edge."""


class Work(NamedTuple):
    section: Section
    cost: int
    steps_away: int
    """How far the train runs before it needs the section."""
    deliveries_before: int


class Works:
    """Track that several legs share is counted once."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.reached: set[int] = set()
        self._lines: list[tuple[list[int], int, int]] = []
        self.costs: dict[int, int] = {}

    def add(self, stretch: Stretch, steps_away: int, deliveries_before: int) -> bool:
        """Return whether the stretch can be joined to the player's track at all."""
        ground, line = self._ground, stretch.mileposts
        lines = [line]
        if line[0] not in ground.footholds and line[0] not in self.reached:
            # The train gets here on a rival's track, or starts here. Join on where it is cheapest.
            joint = min(line, key=lambda at: 0 if at in self.reached else ground.reach.costs[at])
            spur = [] if joint in self.reached else ground.reach.path([joint])
            if spur is None:
                return False
            lines = [spur, line[line.index(joint) :: -1], line[line.index(joint) :]]
            self.costs |= ground.costs_along(spur) | ground.costs_along(lines[1])
        self.costs = stretch.costs | self.costs
        for part in lines:
            self.reached.update(part)
            self._lines.append((part, steps_away + stretch.steps_in, deliveries_before))
        return True

    def in_order(self) -> list[Work]:
        works: dict[int, Work] = {}
        for line, steps_away, deliveries in self._lines:
            for step, section in enumerate(pairwise(line)):
                if (edge := edge_of(section)) in self.costs and edge not in works:
                    works[edge] = Work(section, self.costs[edge], steps_away + step, deliveries)
        return list(works.values())
