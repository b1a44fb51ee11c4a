"""The normal and hard bots, which weigh every open offer and learn from their own trades.

The weights come from a search against easy bots, rounded. `benchmarks/pit_bots.py` checks them.
"""

from dataclasses import dataclass
from typing import Final

from games.chance import Chance
from games.engine import BotLevel, Json
from games.pit.bots.floor import Floor
from games.pit.views import OfferView


@dataclass(frozen=True)
class Style:
    """What a bot cares about. Anything that it does not notice weighs nothing."""

    # In choosing what to collect, where each card held counts 1:
    per_point_of_value: float
    per_card_passed_on: float = 0
    # In choosing a trade, where each card traded counts 1:
    empties_a_group: float = 0
    partner_discards_it: float = 0
    partner_was_given_it: float = 0
    own_cards_returning: float = 0


STYLES: Final[dict[BotLevel, Style]] = {
    "normal": Style(per_point_of_value=0.001),
    "hard": Style(
        per_point_of_value=0.025,
        per_card_passed_on=0.25,
        empties_a_group=2,
        partner_discards_it=1,
        partner_was_given_it=-1.5,
        own_cards_returning=-3,
    ),
}

# After this many trades without a card of it, a commodity looks hoarded, and more so with each.
_PATIENCE: Final = 4
_PER_DRY_TRADE: Final = 0.25
# With more than this, it is the rival who has to give way.
_MOST_TO_ABANDON: Final = 5
# Bots that never took a poor offer, or always the best, could wait or circle for ever.
_WHIM_ONE_IN: Final = 8


def trade(floor: Floor, style: Style, chance: Chance) -> Json | None:
    keep = keeper(floor, style)
    spare = floor.spare(keep)
    trades = [
        (offer, name)
        for offer in floor.rival_offers
        for name, count in spare.items()
        if offer["count"] <= floor.most_of(count)
    ]
    if chance.below(_WHIM_ONE_IN):
        worths = [_worth(floor, style, offer, name, keep) for offer, name in trades]
        best = max(worths, default=0)
        trades = [each for each, worth in zip(trades, worths, strict=True) if 0 < worth == best]
    if trades:
        offer, name = chance.choice(trades)
        return floor.meet(offer, floor.parcel(name, offer["count"]))
    return floor.show(floor.any_parcel(keep, chance), keep, chance)


def keeper(floor: Floor, style: Style) -> str:
    """The commodity to collect: plenty held, the rest on the move, and worth having."""

    def appeal(name: str) -> float:
        held = floor.groups[name]
        hoarded = max(floor.trades_without(name) - _PATIENCE, 0) if held <= _MOST_TO_ABANDON else 0
        return (
            held
            + style.per_point_of_value * floor.values[name]
            + style.per_card_passed_on * floor.passed_on(name)
            - _PER_DRY_TRADE * hoarded
        )

    return max(floor.groups, key=appeal)


def _worth(floor: Floor, style: Style, offer: OfferView, giving: str, keep: str) -> float:
    count = offer["count"]
    worth = count + style.empties_a_group * (count - floor.has_bear == floor.groups[giving])
    past = [swap for swap in floor.swaps if swap["partner"] == offer["seat"]]
    if not past:
        return worth
    gave = past[-1]["gave"]
    # Within about one trade a seat, the partner has hardly had time to pass the cards on.
    just_now = floor.trades - past[-1]["number"] < floor.seats
    return (
        worth
        + style.partner_discards_it * any(giving in swap["got"] for swap in past)
        + style.partner_was_given_it * (giving in gave)
        + style.own_cards_returning * (just_now and len(gave) >= count and keep not in gave)
    )
