"""A bot's next action."""

from typing import Final

from games.empire_builder.board import BOARD
from games.empire_builder.bots import driving, loads, spending
from games.empire_builder.bots.strategy import Plan, cards_to_keep, make_plan, worth_discarding
from games.empire_builder.bots.styles import Style
from games.empire_builder.cards import HAND_SIZE
from games.empire_builder.rules import turns
from games.empire_builder.rules.money import credit_left
from games.empire_builder.state import GameState
from games.engine import Json

STRANDED_RENTS: Final = 4
"""With cash for fewer rents than this, no new hand is likely to pay a train's way home."""
MOST_ACTIONS: Final = 40
"""A bot has no memory, so this is what stops two equally good plans from taking turns for ever."""


def next_action(game: GameState, seat: int, style: Style) -> Json | None:
    if seat not in turns.due(game):
        return None
    player = game.players[seat]
    if game.phase == "choosing":
        return {"type": "keep", "cards": cards_to_keep(game, seat, style)}
    if player.must_lose_load:
        tour = make_plan(game, seat, style).tour
        return {"type": "lose_load", "good": loads.least_needed(game, player, tour)}
    return _play_turn(game, style) or {"type": "end_turn"}


def least_action(game: GameState, seat: int) -> Json:
    """Just enough to let the others play on."""
    player = game.players[seat]
    if game.phase == "choosing":
        return {"type": "keep", "cards": [*player.hand[:HAND_SIZE]]}
    if player.must_lose_load:
        return {"type": "lose_load", "good": player.loads[0]}
    return {"type": "end_turn"}


def _play_turn(game: GameState, style: Style) -> Json | None:
    if game.turn.spent or game.turn.actions >= MOST_ACTIONS:
        return None
    if _is_last_turn(game):
        return _last_turn(game, style)
    plan = make_plan(game, game.turn.seat, style)
    running = _run(game, plan, style) if game.phase == "playing" else None
    return running or _borrow(game, plan) or spending.spend(game, plan, style)


def _is_last_turn(game: GameState) -> bool:
    return game.player.at is not None and (game.last_turns is not None or game.time_called)


def _last_turn(game: GameState, style: Style) -> Json | None:
    return driving.cash_in(game) or spending.last_build(game, style)


def _run(game: GameState, plan: Plan, style: Style) -> Json | None:
    at = game.player.at
    if at is None:
        return driving.place(game, plan.tour)
    stranded = not plan.tour and game.player.cash < STRANDED_RENTS * game.options.rent
    if stranded and (escape := driving.head_home(game)):
        return escape
    if not game.turn.actions and worth_discarding(game, plan, style):
        return {"type": "discard"}
    city = BOARD.mileposts[at].city
    if city and (cargo := driving.work_city(game, city, plan.tour, style)):
        return cargo
    return driving.follow(game, plan.tour, style) if plan.tour else None


def _borrow(game: GameState, plan: Plan) -> Json | None:
    """Loans cost double, so they are only for a bot that can pay for no delivery without one."""
    if plan.tour and plan.tour.spare_cash < 0 and (credit := credit_left(game.player)):
        return {"type": "borrow", "amount": min(-plan.tour.spare_cash, credit)}
    return None
