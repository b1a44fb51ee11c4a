"""What an event does when it is drawn, and how it passes.

While an event lasts, the rules that it restricts look for it in `Game.effects`.
"""

from dataclasses import replace

from games.empire_builder.events import EVENTS
from games.empire_builder.rules import cargo, money, running
from games.empire_builder.state import Effect, Reservation, WorkingState


def strike(work: WorkingState, card: int) -> None:
    game, event = work.game, EVENTS[card]
    work.report("event", seat=game.turn.seat, card=card, kind=event.kind)
    if event.lasts:
        # The rest of this turn, and the drawer's next.
        game.effects += (Effect(card, game.turn.seat, turns_left=2),)
    else:
        game.discards += (card,)
    caught = [seat for seat in game.seats if game.players[seat].at in event.area]
    match event.kind:
        case "tax":
            money.levy_tax(work)
        case "derailment":
            for seat in caught:
                _derail(work, seat)
        case "hurricane":
            for seat in caught:
                cargo.demand_a_load(work, seat)
        case "flood" | "earthquake":
            _erase_track(work, card)
    running.slow_for_weather(game)


def _derail(work: WorkingState, seat: int) -> None:
    game = work.game
    game.players[seat].loses_turn = True
    if seat == game.turn.seat:
        game.turn.lost = game.turn.finished = True
    work.report("derailed", seat=seat)
    cargo.demand_a_load(work, seat)


def _erase_track(work: WorkingState, card: int) -> None:
    erases = EVENTS[card].erases
    for seat, player in enumerate(work.game.players):
        erased = [edge for edge in player.track if erases(edge)]
        # A section that is still waiting to be rebuilt now has to outlast this event too.
        waiting = (Reservation(r.edge, card) if erases(r.edge) else r for r in player.reserved)
        player.reserved = (*waiting, *(Reservation(edge, card) for edge in erased))
        if erased:
            player.track = tuple(edge for edge in player.track if edge not in erased)
            work.report("erased", seat=seat, edges=erased, card=card)


def pass_time(work: WorkingState) -> None:
    """At the end of a turn, free the reservations that have lapsed and age the player's events."""
    game = work.game
    if not game.turn.lost:
        game.player.reserved = tuple(r for r in game.player.reserved if r.card is not None)
    aged = [
        replace(effect, turns_left=effect.turns_left - (effect.drawer == game.turn.seat))
        for effect in game.effects
    ]
    game.effects = tuple(effect for effect in aged if effect.turns_left)
    for card in (effect.card for effect in aged if not effect.turns_left):
        game.discards += (card,)
        for player in game.players:
            player.reserved = tuple(
                replace(r, card=None) if r.card == card else r for r in player.reserved
            )
        work.report("event_ended", card=card)
