"""Keep whatever you hold most of, and trade a random count of a random other commodity."""

from games.chance import Chance
from games.engine import Json
from games.pit.bots.floor import Floor


def trade(floor: Floor, chance: Chance) -> Json | None:
    most = max(floor.groups.values())
    keep = chance.choice([name for name, count in floor.groups.items() if count == most])
    cards = floor.any_parcel(keep, chance)
    if matching := [offer for offer in floor.rival_offers if offer["count"] == len(cards)]:
        return floor.meet(chance.choice(matching), cards)
    return floor.show(cards, keep, chance)
