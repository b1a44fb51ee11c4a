"""A bracket's tables, and what feeds each seat."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from math import inf
from typing import Literal, NamedTuple

from tournaments.common.translation import gettext as _

# "final" and "replay" are double elimination's. Any other final is the last step of "main".
Section = Literal["main", "lower", "final", "replay", "third"]
Places = Sequence[int | None]


class Source(NamedTuple):
    """A seed, or a place at an earlier table."""

    seed: int | None = None
    table: str | None = None
    place: int = 0


@dataclass(frozen=True)
class Node:
    """A table. Its `key` counts back from the final, so one more player changes few of them.

    `step` counts from 1 within its section. The best `going_on` of its players have won.
    """

    key: str
    section: Section
    step: int
    to_final: int
    sources: tuple[Source, ...]
    going_on: int = 1


@dataclass(frozen=True)
class Graph:
    """For `size` seeds. Each table comes after those that feed it, and a bye is not a table."""

    size: int
    nodes: tuple[Node, ...]

    @cached_property
    def by_key(self) -> dict[str, Node]:
        return {node.key: node for node in self.nodes}

    @cached_property
    def _fed(self) -> dict[Source, Node]:
        return {source: node for node in self.nodes for source in node.sources}

    @cached_property
    def is_double(self) -> bool:
        return any(node.section == "final" for node in self.nodes)

    def destination(self, key: str, place: int) -> Node | None:
        return self._fed.get(Source(table=key, place=place))

    def has_bye(self, seed: int) -> bool:
        return self._fed[Source(seed)].step > 1

    def is_tied(self, key: str, places: Places, sides: Places = ()) -> bool:
        return bool(self.places_in_dispute(key, places, sides))

    def places_in_dispute(self, key: str, places: Places, sides: Places = ()) -> set[int | None]:
        """Those shared by opponents who would go different ways. `places` leave out forfeits.

        `sides` has the side of each. Partners always share a place, and their seeds part them.
        """
        holders = defaultdict(set)
        for seat, (place, side) in enumerate(zip_longest(places, sides)):
            holders[place].add(side or -seat)
        going_on, ways = self.by_key[key].going_on, defaultdict(set)
        for position, place in enumerate(sorted(places, key=lambda place: place or inf), 1):
            fed = self.destination(key, position)
            ways[place].add((position <= going_on, fed and fed.key))
        return {
            place for place, different in ways.items() if len(different) > 1 < len(holders[place])
        }

    def title(self, key: str) -> str:
        node = self.by_key[key]
        step = {"step": node.step}
        match node.section:
            case "third":
                finalists = len(self.by_key[FINAL].sources)
                if finalists == 2:
                    return _("Third place")
                return _("Table for place %(place)s") % {"place": finalists + 1}
            case "final":
                return _("Final")
            case "replay":
                return _("Replayed final")
            case "lower":
                return _("Lower final") if node.to_final == 1 else _("Lower round %(step)s") % step
        if self.is_double:
            return _("Upper final") if node.to_final == 1 else _("Upper round %(step)s") % step
        last = _("Final"), _("Semi-finals"), _("Quarter-finals")
        if node.to_final < len(last):
            return last[node.to_final]
        # Nobody speaks of the last 11, least of all when five of them have byes.
        if node.step == 1 and self.size.bit_count() > 1:
            return _("Opening round")
        return _("Last %(players)s") % {"players": self._left_at[node.step]}

    @cached_property
    def _left_at(self) -> dict[int, int]:
        """How many players are still in as each step begins."""
        left, counts = self.size, dict[int, int]()
        for node in self.nodes:
            if node.section == "main":
                counts.setdefault(node.step, left)
                left -= len(node.sources) - node.going_on
        return counts


def main_key(steps_left: int, best_seed: int) -> str:
    """`best_seed` is the best at that table if every seed holds."""
    return f"main-{steps_left}-{best_seed}"


FINAL = main_key(0, 1)
