"""Bots, which see only what a player in their seat sees."""

from typing import Final

from games.chance import Chance
from games.engine import BotLevel, Json, Tempo
from games.pit.bots import easy, hard, normal
from games.pit.bots.floor import Floor
from games.pit.refusals import Rule
from games.pit.views import View

# Every level has the same pace, so a harder bot is cleverer and not merely quicker.
TEMPO: Final = Tempo(takes_turns=False, bot_pause_ms=(1500, 3500))
_TRADES: Final = {"easy": easy.trade, "normal": normal.trade, "hard": hard.trade}


def pause_ms(seed: int) -> int:
    """How long a bot should take before its next action, to play at a person's pace."""
    shortest, longest = TEMPO.bot_pause_ms
    return shortest + Chance(seed, "pause").below(longest - shortest + 1)


def next_action(view: View, level: BotLevel, seed: int) -> Json | None:
    hand = view["hand"]
    if hand is None:
        return None
    if view["phase"] == "sorting" and view["seat"] not in view["ready"]:
        return {"type": "ready"}
    if view["phase"] != "trading":
        return None
    if hand["corner"]:
        return {"type": "corner"}
    return _TRADES[level](Floor(view, hand), Chance(seed, "bot"))


def hint(view: View) -> Json:
    """What a hard bot would collect, and what it would do now."""
    if view["hand"] is None:
        raise Rule.PLAYERS_ONLY.refusal()
    keep = hard.Trader(Floor(view, view["hand"])).keep
    return {"keep": keep, "action": next_action(view, "hard", seed=view["trades"])}
