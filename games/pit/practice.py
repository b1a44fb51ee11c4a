"""The bots of a practice game, which wait for a learner and help them to a corner.

They trade only with the learner and never ring the bell, so no card moves while the learner reads.
Like any bot they see only their own view, so they guess what the learner is collecting.
"""

from typing import Final

from games.chance import Chance
from games.engine import Json
from games.pit.cards import BULL
from games.pit.views import HandView, View

LEARNER: Final = 0
# The Bull comes out once the learner has had two plain trades.
_TRADES_BEFORE_BULL: Final = 2
# A bot with nothing useful mostly leaves an offer to the others, but somebody has to take it.
_RELUCTANT_ONE_IN: Final = 3


def next_action(view: View, seed: int) -> Json | None:
    hand = view["hand"]
    if view["phase"] == "sorting" and hand and view["seat"] not in view["ready"]:
        return {"type": "ready"}
    if view["phase"] != "trading" or hand is None:
        return None
    guesses = _likeliest_first(view["rules"]["commodities"], hand)
    for offer in view["offers"]:
        if offer["seat"] == LEARNER and (cards := _parcel(view, hand, guesses, offer["count"])):
            is_useful = cards[-1] in (guesses[0], BULL)
            if is_useful or not Chance(seed, "practice").below(_RELUCTANT_ONE_IN):
                return {"type": "take", "offer": offer["id"], "cards": cards}
    shown = [guesses[0]] if guesses[0] in hand["cards"] else None
    if shown == hand["offer"]:
        return None
    return {"type": "offer", "cards": shown} if shown else {"type": "withdraw"}


def _likeliest_first(commodities: list[str], hand: HandView) -> list[str]:
    """What the learner has never passed to this bot, dearest first, and then the longest ago."""
    passed = {card: swap["number"] for swap in hand["swaps"] for card in swap["got"]}
    return sorted(commodities, key=lambda name: passed.get(name, 0))


def _parcel(view: View, hand: HandView, guesses: list[str], count: int) -> list[str]:
    """Empty if the bot has not that many of a kind. It never passes the Bear on."""
    held = hand["cards"]
    bull = [BULL] if BULL in held and view["trades"] >= _TRADES_BEFORE_BULL else []
    needed = count - len(bull)
    return next((bull + [name] * needed for name in guesses if held.count(name) >= needed), [])
