"""The decks, the deal, and what makes a corner. A card is only its name, so none can be traced."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal

from games.chance import Chance

Cards = tuple[str, ...]
DeckName = Literal["modern", "classic"]
CornerKind = Literal["plain", "bull", "double"]

BULL: Final = "Bull"
BEAR: Final = "Bear"
BULL_AND_BEAR: Final = (BULL, BEAR)
CARDS_PER_COMMODITY: Final = 9
LARGEST_TRADE: Final = 4
FEWEST_SEATS: Final = 3
MOST_SEATS: Final = 8


@dataclass(frozen=True)
class Commodity:
    name: str
    value: int


def _deck(**values: int) -> tuple[Commodity, ...]:
    return tuple(Commodity(name, value) for name, value in values.items())


DECKS: Final[dict[DeckName, tuple[Commodity, ...]]] = {
    "modern": _deck(
        Wheat=100, Barley=85, Coffee=80, Corn=75, Sugar=65, Oats=60, Soybeans=55, Oranges=50
    ),
    "classic": _deck(Wheat=100, Barley=85, Corn=75, Rye=70, Oats=60, Hay=50, Flax=40),
}


def deal(
    commodities: Sequence[Commodity], bull_and_bear: bool, dealer: int, chance: Chance
) -> tuple[Cards, ...]:
    """Each seat's cards. Dealing starts left of the dealer, so the two extra cards land there."""
    pack = [commodity.name for commodity in commodities] * CARDS_PER_COMMODITY
    if bull_and_bear:
        pack += BULL_AND_BEAR
    pack = chance.shuffled(pack)
    seats = len(commodities)
    return tuple(in_order(pack[(seat - dealer - 1) % seats :: seats]) for seat in range(seats))


def in_order(cards: Iterable[str]) -> Cards:
    """Cards are always kept sorted, so that their order tells nothing of where they came from."""
    return tuple(sorted(cards))


def covers(held: Sequence[str], cards: Sequence[str]) -> bool:
    return all(held.count(card) >= cards.count(card) for card in set(cards))


def exchanged(held: Cards, gave: Cards, got: Cards) -> Cards:
    kept = list(held)
    for card in gave:
        kept.remove(card)
    return in_order((*kept, *got))


def corner_in(held: Cards) -> tuple[str, CornerKind] | None:
    """The commodity and kind of the corner that these sorted cards make, if any."""
    # Eight of a kind among ten sorted cards must include the middle one.
    commodity = held[len(held) // 2]
    missing = CARDS_PER_COMMODITY - held.count(commodity)
    if missing > 1 or BEAR in held:
        return None
    if BULL in held:
        return commodity, "bull" if missing else "double"
    return None if missing else (commodity, "plain")
