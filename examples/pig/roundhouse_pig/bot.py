"""A bot sees only what a player would, and decides when a turn has won enough."""

from games.engine import BotLevel, Json

# Past 20, one more roll loses more than it gains on average.
_HOLDS_AT = {"easy": 8, "normal": 14, "hard": 20}


def choose(view: Json, level: BotLevel) -> str:
    scores, seat, at_stake = view["scores"], view["turn"], view["at_stake"]
    total, best_rival = scores[seat] + at_stake, max(scores[:seat] + scores[seat + 1 :])
    is_last_turn = view["time_called"] or max(total, best_rival) >= view["target"]
    enough = total > best_rival if is_last_turn else at_stake >= _HOLDS_AT[level]
    return "hold" if at_stake and enough else "roll"
