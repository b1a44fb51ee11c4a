"""What a seat can work out about each rival from its own cards and its own trades.

The weights are log odds, fitted to the cards that bots really held.
"""

from collections import Counter, defaultdict
from math import exp
from typing import Final

from games.pit.bots.floor import Floor
from games.pit.cards import CARDS_PER_COMMODITY

# That a rival collects a commodity:
_POWER_OF_UNSEEN: Final = 2.3
_EVER_DISCARDED: Final = -1.7
_JUST_DISCARDED: Final = -1.2
_PER_CARD_KEPT: Final = 0.45
# That a rival offers a commodity which it has just been given:
_JUST_GIVEN: Final = 0.5
_PER_CARD_JUST_GIVEN: Final = 0.6


class Rival:
    def __init__(self, floor: Floor, seat: int) -> None:
        self._unseen = {
            name: CARDS_PER_COMMODITY - floor.groups.get(name, 0) for name in floor.values
        }
        self.freshness = 0.0
        """1 just after a trade with this rival, and half as much for each later trade a seat."""
        self._discarded = defaultdict[str, float](float)
        self._kept = Counter[str]()
        self._just_given = defaultdict[str, float](float)
        for swap in floor.swaps:
            if swap["partner"] == seat:
                self.freshness = 0.5 ** ((floor.trades - swap["number"]) / floor.seats)
                self._note(gave=swap["gave"], got=swap["got"])
        self.collects = _shares({name: self._odds_of_collecting(name) for name in floor.values})
        """For each commodity, the chance that it is the one that this rival is after."""

    def _note(self, gave: list[str], got: list[str]) -> None:
        for name in set(got):
            self._discarded[name] += self.freshness
            self._kept[name], self._just_given[name] = 0, 0
        for name, count in Counter(gave).items():
            self._kept[name] += count
            self._just_given[name] += self.freshness * (_JUST_GIVEN + _PER_CARD_JUST_GIVEN * count)

    def _odds_of_collecting(self, name: str) -> float:
        evidence = _PER_CARD_KEPT * self._kept[name]
        if name in self._discarded:
            evidence += _EVER_DISCARDED + _JUST_DISCARDED * self._discarded[name]
        return exp(evidence) * float(self._unseen[name] ** _POWER_OF_UNSEEN)

    def offering(self, count: int) -> dict[str, float]:
        """For each commodity, the chance that this rival's offer of `count` cards is made of it."""
        return _shares(
            {
                name: exp(self._just_given[name]) if unseen >= count else 0
                for name, unseen in self._unseen.items()
            }
        )


def rivals_of(floor: Floor) -> dict[int, Rival]:
    return {seat: Rival(floor, seat) for seat in range(floor.seats) if seat != floor.seat}


def _shares(odds: dict[str, float]) -> dict[str, float]:
    total = sum(odds.values())
    return {name: each / total for name, each in odds.items()}
