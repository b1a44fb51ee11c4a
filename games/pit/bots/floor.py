"""The trading floor from one seat, and the moves that every bot makes on it."""

from math import inf
from typing import Final

from games.chance import Chance
from games.engine import Json
from games.pit.cards import BEAR, BULL, BULL_AND_BEAR, LARGEST_TRADE
from games.pit.views import HandView, OfferView, View

# An offer that changed at every turn would be gone before a person could tap it.
_KEEPS_OFFER_ONE_IN: Final = 2
# After this many trades without a card of it, a commodity looks hoarded, and more so with each.
_PATIENCE: Final = 4
# With more than this, it is the rival who has to give way.
_MOST_TO_ABANDON: Final = 5


class Floor:
    def __init__(self, view: View, hand: HandView) -> None:
        cards, rules = hand["cards"], view["rules"]
        self.seat = view["seat"]
        self.seats = len(view["counts"])
        self.swaps = hand["swaps"]
        self.trades = view["trades"]
        self.own_offer = hand["offer"]
        self.silent = rules["silent"]
        self.values = dict(zip(rules["commodities"], rules["values"], strict=True))
        self.groups = {card: cards.count(card) for card in cards if card not in BULL_AND_BEAR}
        self.has_bull, self.has_bear = BULL in cards, BEAR in cards
        total = 0 if self.seat is None else view["totals"][self.seat]
        self.points_to_win = (rules["target"] or inf) - total
        self.rival_offers = [each for each in view["offers"] if each["seat"] != view["seat"]]

    def spare(self, keep: str) -> dict[str, int]:
        """The groups to trade from. With none and no corner, only the Bear is in the way."""
        return {name: count for name, count in self.groups.items() if name != keep} or {keep: 0}

    def deals(self, keep: str) -> list[tuple[OfferView, str]]:
        """Each open offer that this seat can match, with each commodity that it could give."""
        return [
            (offer, name)
            for offer in self.rival_offers
            for name, count in self.spare(keep).items()
            if offer["count"] <= self.most_of(count)
        ]

    def drought(self, commodity: str) -> int:
        """For how many trades this seat has suspected that a rival hoards a commodity."""
        if self.groups[commodity] > _MOST_TO_ABANDON:
            return 0
        ages = (age for age, swap in enumerate(reversed(self.swaps)) if commodity in swap["got"])
        return max(next(ages, len(self.swaps)) - _PATIENCE, 0)

    def passed_on(self, commodity: str) -> int:
        """How many cards of a commodity this seat has given away and not had back."""
        away = 0
        for swap in self.swaps:
            away = max(away - swap["got"].count(commodity), 0) + swap["gave"].count(commodity)
        return away

    def most_of(self, count: int) -> int:
        """The largest parcel that a group of `count` makes, with the Bear if it is held."""
        return min(count + self.has_bear, LARGEST_TRADE)

    def parcel(self, commodity: str, count: int) -> list[str]:
        """`count` cards to give away. The Bear goes out with any of them."""
        return [BEAR] * self.has_bear + [commodity] * (count - self.has_bear)

    def any_parcel(self, keep: str, chance: Chance) -> list[str]:
        """The count is random, since bots that offer only whole groups may never match."""
        commodity, count = chance.choice([*self.spare(keep).items()])
        return self.parcel(commodity, 1 + chance.below(self.most_of(count)))

    def meet(self, offer: OfferView, cards: list[str]) -> Json:
        if not self.silent:
            return {"type": "take", "offer": offer["id"], "cards": cards}
        if offer["palm"] == "in":
            return {"type": "offer", "cards": cards}
        return {"type": "accept", "offer": offer["id"], "cards": cards}

    def show(self, cards: list[str], keep: str, chance: Chance) -> Json | None:
        """Offer these cards, or give an offer that is already up a little longer."""
        own = self.own_offer
        still_good = own is not None and keep not in own and self.has_bear == (BEAR in own)
        if own == sorted(cards) or (still_good and not chance.below(_KEEPS_OFFER_ONE_IN)):
            return None
        return {"type": "offer", "cards": cards}
