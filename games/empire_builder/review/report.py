"""A review as data. It is pure, so it can be worked out in any process."""

from collections.abc import Mapping
from typing import Any

from games.empire_builder import ENGINE, views
from games.empire_builder.advice import described_tour
from games.empire_builder.review.record import Log, read_log
from games.empire_builder.review.regrets import Regret, costliest
from games.empire_builder.state import Deck, State
from games.engine import Json


def review(
    options: Mapping[str, Any], seats: int, seed: int, log: Log, *, seat: int, most_turns: int
) -> Json:
    """Only the first `most_turns` of the seat's turns are weighed."""
    state = ENGINE.setup(options, seats, seed)
    record = read_log(state, log, seat)
    weighed = record.decisions[:most_turns]
    return {
        "seat": seat,
        "goal_cash": state.game.goal_cash,
        "goal_cities": state.game.options.goal_cities,
        "colours": record.colours,
        "rounds": [{"round": number, **each} for number, each in sorted(record.rounds.items())],
        "turns_played": len(record.decisions),
        "turns_weighed": len(weighed),
        "costliest": [_described(regret) for regret in costliest(weighed)],
    }


def _described(regret: Regret) -> Json:
    before = regret.played.before
    return {
        "round": before.round,
        "estimated_loss": round(regret.loss),
        "view": views.view(State(before, Deck(seed=0)), before.turn.seat),
        "played": regret.played.happenings,
        "better": regret.better.happenings,
        "onward": regret.tour and described_tour(regret.tour),
    }
