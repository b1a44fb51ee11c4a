"""Which goods to carry beyond those that the tour needs, in case a card comes to want them."""

from collections import Counter
from functools import cache
from typing import Final

from games.empire_builder.board import BOARD, City
from games.empire_builder.cards import DEMAND_CARDS, GOODS, Demand
from games.empire_builder.planning.tours import Tour
from games.empire_builder.state import GameState, Player, without
from games.engine import Json

STEP_COST: Final = 0.7
"""What a step as the crow flies costs a delivery, in time and track."""
HELD_CARD: Final = 25
"""A card that stays in hand counts as much as this many in the deck."""
SECOND_CHIP: Final = 0.5
"""What a second load of one good is worth beside the first."""
WORTH_A_SWAP: Final = 1.2
"""A load gives way only to one this many times as good, since each swap takes the table's time."""


def restock(game: GameState, city: City, tour: Tour | None) -> Json | None:
    """Load the city's most promising good, or drop a less promising one to make room for it."""
    player = game.player
    goods = [g for g in city.goods if game.chips_in_bank(g) and player.loads.count(g) < 2]
    if not goods:
        return None
    worth = _Worth(game, player, tour, city)
    best = max(goods, key=worth.of_another)
    if len(player.loads) < player.capacity:
        return {"type": "load", "good": best}
    # Nothing is dropped that could be loaded again here, so no two goods can take turns.
    spare = [good for good in _spare(player, tour) if good not in city.goods]
    worst = min(spare, key=worth.of_last, default=None)
    if worst and WORTH_A_SWAP * worth.of_last(worst) < worth.of_another(best):
        return {"type": "drop", "good": worst}
    return None


def least_needed(game: GameState, player: Player, tour: Tour | None) -> str:
    here = None if player.at is None else BOARD.mileposts[player.at].city
    worth = _Worth(game, player, tour, here or BOARD.cities["Kansas City"])
    return min(_spare(player, tour) or player.loads, key=worth.of_last)


def _spare(player: Player, tour: Tour | None) -> list[str]:
    stops = tour.stops if tour else []
    planned = Counter(stop.job.demand.good for stop in stops if stop.job.source is None)
    return list(Counter(player.loads) - planned)


class _Worth:
    """Goods are judged from the next delivery, since that is where the next card is drawn."""

    def __init__(self, game: GameState, player: Player, tour: Tour | None, here: City) -> None:
        first = tour.demands[0] if tour else None
        self._city = BOARD.cities[first.city] if first else here
        self._held = game.demands(*(c for c in player.hand if not first or c != first.card))
        self._loads = player.loads

    def of_another(self, good: str) -> float:
        return self._beside(self._loads, good)

    def of_last(self, good: str) -> float:
        return self._beside(without(self._loads, good), good)

    def _beside(self, loads: tuple[str, ...], good: str) -> float:
        to_deck = _saving_for_deck(self._city, good)
        if good in loads:
            return SECOND_CHIP * to_deck
        to_hand = (_saving(self._city, demand) for demand in self._held if demand.good == good)
        return to_deck + HELD_CARD * max(to_hand, default=0)


def _saving(city: City, demand: Demand) -> float:
    """How much more a demand is worth from this city with its load aboard than without."""
    end = BOARD.cities[demand.city].centre
    sources = (BOARD.cities[source].centre for source in GOODS[demand.good].sources)
    fetching = min(BOARD.steps(city.centre, at) + BOARD.steps(at, end) for at in sources)
    aboard, fetched = (
        max(demand.payout - STEP_COST * steps, 0)
        for steps in (BOARD.steps(city.centre, end), fetching)
    )
    return aboard - fetched


@cache
def _saving_for_deck(city: City, good: str) -> float:
    demands = (demand for card in DEMAND_CARDS.values() for demand in card)
    return sum(_saving(city, demand) for demand in demands if demand.good == good)
