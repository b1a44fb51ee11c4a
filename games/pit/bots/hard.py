"""Weigh every trade by what it is likely to bring, and by whom it is likely to help.

The weights come from a search against easy and normal bots, rounded. `benchmarks/pit_bots.py`
checks them.
"""

from typing import Final

from games.chance import Chance
from games.engine import Json
from games.pit.bots import normal
from games.pit.bots.floor import Floor
from games.pit.bots.rivals import rivals_of
from games.pit.cards import CARDS_PER_COMMODITY
from games.pit.views import OfferView

# In choosing what to collect, where each card held counts 1:
_PER_POINT_OF_VALUE: Final = 0.05
_PER_CARD_PASSED_ON: Final = 0.5
_PER_DRY_TRADE: Final = -0.25
_PER_RIVAL_COLLECTOR: Final = -0.5

# In choosing a trade, where an offer of one card counts 0:
_OFFERS: Final = {1: 0.0, 2: 2.3, 3: -2.6, 4: -2.6}
_OFFER_ABOVE_NEED: Final = -1.5
_TAKING: Final = -1.7
_PER_CARD_TRADED: Final = 2.6
_PER_CARD_WANTED: Final = 10.0
_PER_CARD_FED: Final = -4.5
_SAME_PARTNER_AGAIN: Final = -4.0
_OWN_OFFER_STAYS: Final = 3.5
_PER_POINT_GIVEN: Final = -0.055
# Far from a corner, fewer groups make for larger trades. Close to one, the last card of a group is
# better kept, since nobody can corner that commodity without it.
_EMPTYING_PER_CARD_NEEDED: Final = 1.3
_NEED_TO_START_BLOCKING: Final = 2.5

# Bots that always made the best trade could circle for ever, so a long hand gets some variety.
_LONG_HAND_TRADES_A_SEAT: Final = 12
_WHIM_ONE_IN: Final = 4


def trade(floor: Floor, chance: Chance) -> Json | None:
    if floor.trades >= _LONG_HAND_TRADES_A_SEAT * floor.seats and not chance.below(_WHIM_ONE_IN):
        return normal.trade(floor, chance)
    trader = Trader(floor)
    keep = trader.keep
    choices = [
        (trader.taking(offer, name), floor.meet(offer, floor.parcel(name, offer["count"])))
        for offer, name in floor.deals(keep)
    ]
    if floor.own_offer is None:
        choices += [
            (trader.offering(name, count), {"type": "offer", "cards": floor.parcel(name, count)})
            for name, held in floor.spare(keep).items()
            for count in range(1, floor.most_of(held) + 1)
        ]
    if not choices:
        return floor.show(floor.any_parcel(keep, chance), keep, chance)
    best = max(worth for worth, _ in choices)
    return chance.choice([action for worth, action in choices if worth == best])


class Trader:
    """One seat's judgement of the floor as it stands."""

    def __init__(self, floor: Floor) -> None:
        self._floor, self._rivals = floor, rivals_of(floor)
        self.keep = max(floor.groups, key=self._appeal)
        """The commodity to collect: plenty held, the rest on the move, and worth having."""
        self._need = CARDS_PER_COMMODITY - floor.groups[self.keep] - floor.has_bull

    def _appeal(self, name: str) -> float:
        floor = self._floor
        return (
            floor.groups[name]
            + _PER_POINT_OF_VALUE * min(floor.values[name], floor.points_to_win)
            + _PER_CARD_PASSED_ON * floor.passed_on(name)
            + _PER_DRY_TRADE * floor.drought(name)
            + _PER_RIVAL_COLLECTOR * sum(rival.collects[name] for rival in self._rivals.values())
        )

    def offering(self, name: str, count: int) -> float:
        return self._giving(name, count) + _OFFERS[count] + _OFFER_ABOVE_NEED * (count > self._need)

    def taking(self, offer: OfferView, name: str) -> float:
        count, rival = offer["count"], self._rivals[offer["seat"]]
        return (
            self._giving(name, count)
            + _TAKING
            + count * (_PER_CARD_TRADED + _PER_CARD_WANTED * rival.offering(count)[self.keep])
            + _PER_CARD_FED * (count - self._floor.has_bear) * rival.collects[name]
            + _SAME_PARTNER_AGAIN * rival.freshness
            + _OWN_OFFER_STAYS * self._leaves_own_offer(name, count)
        )

    def _giving(self, name: str, count: int) -> float:
        floor = self._floor
        empties = count - floor.has_bear == floor.groups[name]
        emptying = _EMPTYING_PER_CARD_NEEDED * (self._need - _NEED_TO_START_BLOCKING)
        return emptying * empties + _PER_POINT_GIVEN * floor.values[name]

    def _leaves_own_offer(self, name: str, count: int) -> bool:
        """An offer that stays up may make a second trade before this seat acts again."""
        own = self._floor.own_offer
        if own is None or self.keep in own:
            return False
        return own.count(name) + count - self._floor.has_bear <= self._floor.groups[name]
