"""Finds the turns where the planner, knowing no more than the player, would have done better."""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple

from games.empire_builder.actions import read_action
from games.empire_builder.bots.player import next_action
from games.empire_builder.bots.styles import STYLES
from games.empire_builder.planning.tours import Tour
from games.empire_builder.review.appraisal import Appraiser
from games.empire_builder.review.record import Decision
from games.empire_builder.rules import referee
from games.empire_builder.rules.track import joined_majors
from games.engine import Json

SHOWN: Final = 3
REPLAYED: Final = 8
"""Playing a turn again is slow, so it is done only for those that look worst."""
LEAST_TURNS: Final = 0.9
"""A smaller loss than this share of a turn is within the planner's own error."""
_MOST_ACTIONS: Final = 40


class Regret(NamedTuple):
    played: Decision
    better: Decision
    loss: float
    tour: Tour | None
    """What the planner would have gone on to do."""


def costliest(decisions: Sequence[Decision]) -> list[Regret]:
    suspects = sorted(decisions, key=_apparent_loss, reverse=True)[:REPLAYED]
    regrets = sorted(filter(None, map(regret, suspects)), key=lambda each: -each.loss)
    return regrets[:SHOWN]


def _apparent_loss(played: Decision) -> float:
    appraiser = Appraiser(played.before)
    return appraiser.at_the_start() - appraiser.after_turn(played.after).value


def regret(played: Decision) -> Regret | None:
    """Where the planner cannot tell, the player has the benefit of the doubt."""
    better = _planners_turn(played)
    if better is None or _may_decide_the_game(played, better):
        return None
    appraiser = Appraiser(played.before)
    best, own = appraiser.after_turn(better.after), appraiser.after_turn(played.after)
    if own.turns_to_goal < inf and own.turns_to_goal <= best.turns_to_goal:
        return None
    unmatched = appraiser.upgrade_cost(better.after) - appraiser.upgrade_cost(played.after)
    loss = best.value - own.value - max(unmatched, 0)
    if loss < LEAST_TURNS * appraiser.turn_value:
        return None
    return Regret(played, better, loss, best.tour)


def _planners_turn(played: Decision) -> Decision | None:
    """It draws no card for a delivery. None if it would draw a new hand, whose worth is luck."""
    game, happenings = played.before, list[Json]()
    for _ in range(_MOST_ACTIONS):
        action = next_action(game, game.turn.seat, STYLES["hard"]) if game.player.hand else None
        if action is None or action["type"] == "end_turn":
            break
        if action["type"] == "discard":
            return None
        work = referee.imagine(game, read_action(action))
        game = work.game
        happenings += work.happenings
    return Decision(played.before, game, happenings)


def _may_decide_the_game(played: Decision, better: Decision) -> bool:
    """Having the goal's cities can outrank any cash."""
    game = played.after
    own, other = (len(joined_majors(each.after.player.track)) for each in (played, better))
    if own < game.options.goal_cities:
        return False
    ending = game.last_turns is not None or game.time_called
    return other < game.options.goal_cities if ending else game.player.worth >= game.goal_cash
