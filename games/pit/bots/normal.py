"""Take the largest offer that you can match, and give up a commodity that has stopped arriving."""

from typing import Final

from games.chance import Chance
from games.engine import Json
from games.pit.bots.floor import Floor

# In choosing what to collect, where each card held counts 1. Value only breaks ties.
_PER_POINT_OF_VALUE: Final = 0.001
_PER_DRY_TRADE: Final = 0.25
# Bots that always took the largest offer could circle for ever.
_WHIM_ONE_IN: Final = 8


def trade(floor: Floor, chance: Chance) -> Json | None:
    keep = max(floor.groups, key=lambda name: _appeal(floor, name))
    deals = floor.deals(keep)
    if chance.below(_WHIM_ONE_IN):
        largest = max((offer["count"] for offer, _ in deals), default=0)
        deals = [(offer, name) for offer, name in deals if offer["count"] == largest]
    if deals:
        offer, name = chance.choice(deals)
        return floor.meet(offer, floor.parcel(name, offer["count"]))
    return floor.show(floor.any_parcel(keep, chance), keep, chance)


def _appeal(floor: Floor, name: str) -> float:
    value = _PER_POINT_OF_VALUE * floor.values[name]
    return floor.groups[name] + value - _PER_DRY_TRADE * floor.drought(name)
