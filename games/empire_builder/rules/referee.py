"""Decides whether an action may be taken now, hands it to its rule, and keeps the undo trail."""

from copy import copy
from dataclasses import replace
from typing import Final

from games.empire_builder import actions
from games.empire_builder.actions import Action, read_action
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import building, cargo, dealing, ending, money, running, turns
from games.empire_builder.state import Colour, Deck, GameState, State, WorkingState
from games.engine import HOST, Applied

UNDO_DEPTH: Final = 100
"""Far more than a real turn holds. It bounds what endless loading and dropping can store."""

RUNNING: Final = frozenset({"place", "move", "load", "drop", "deliver", "discard"})
UNDOABLE: Final = frozenset({"place", "move", "load", "drop", "build", "upgrade", "borrow"})


def apply(state: State, seat: int | None, action: Action) -> Applied[State]:
    if state.game.phase == "over":
        raise Rule.GAME_OVER.refusal()
    if action.type in ("call_time", "take_back_time", "stop", "resign", "colour"):
        return _aside(state, seat, action)
    if seat is None or seat not in turns.due(state.game):
        raise Rule.NOT_YOUR_TURN.refusal()
    _check_timing(state.game, seat, action)
    if action.type == "undo":
        return _undo(state)
    work = WorkingState(state.game.copy(), copy(state.deck))
    _perform(work, seat, action)
    turns.settle(work)
    after = State(work.game, work.deck)
    if action.type in UNDOABLE:
        trail = (*state.undoable, action.model_dump())
        after = replace(after, checkpoint=state.checkpoint or state.game, undoable=trail)
        if len(trail) > UNDO_DEPTH:
            after = replace(after, checkpoint=_replay(after, 1), undoable=trail[1:])
    return Applied(after, tuple(work.happenings))


def imagine(game: GameState, action: Action) -> WorkingState:
    """An action of the player in turn, on paper. No card is drawn, and the turn does not pass."""
    _check_timing(game, game.turn.seat, action)
    work = WorkingState(game.copy(), Deck(seed=0))
    _perform(work, game.turn.seat, action)
    return work


def _check_timing(game: GameState, seat: int, action: Action) -> None:
    player = game.players[seat]
    if game.phase == "choosing" and action.type != "keep":
        raise Rule.KEEP_THREE.refusal()
    if player.must_lose_load and action.type != "lose_load":
        raise Rule.CHOOSE_LOSS_FIRST.refusal()
    if action.type in RUNNING and game.phase == "opening":
        raise Rule.BUILDING_ROUNDS.refusal()
    if action.type in RUNNING and game.turn.spent:
        raise Rule.RUN_BEFORE_BUILD.refusal()
    if action.type in ("build", "upgrade") and game.phase == "playing" and player.at is None:
        raise Rule.PLACE_TRAIN_FIRST.refusal()


def _perform(work: WorkingState, seat: int, action: Action) -> None:
    match action:
        case actions.Keep():
            dealing.keep(work, seat, action.cards)
        case actions.Place():
            running.place(work, action.milepost)
        case actions.Move():
            running.move(work, action.path, defer_rent=action.defer_rent)
        case actions.Cargo(type="load"):
            cargo.load(work, action.good)
        case actions.Cargo(type="drop"):
            cargo.drop(work, action.good)
        case actions.Cargo(type="lose_load"):
            cargo.lose_load(work, seat, action.good)
        case actions.Deliver():
            cargo.deliver(work, action.card, action.good)
        case actions.Build():
            building.build(work, action.sections)
        case actions.Upgrade():
            building.upgrade(work, action.train)
        case actions.Borrow():
            money.borrow(work, action.amount)
        case actions.Plain(type="discard"):
            dealing.discard_hand(work)
        case actions.Plain(type="end_turn"):
            work.game.turn.finished = True
    # Putting the train on the board comes before a turn's first action.
    if action.type not in ("keep", "place"):
        work.game.turn.actions += 1


def _undo(state: State) -> Applied[State]:
    """Replaying from the checkpoint restores everything, the heading and rivals' cash included."""
    if not state.undoable:
        raise Rule.NOTHING_TO_UNDO.refusal()
    *kept, last = state.undoable
    checkpoint = state.checkpoint if kept else None
    undone = {"type": "undone", "seat": state.game.turn.seat, "action": last["type"]}
    return Applied(State(_replay(state, len(kept)), state.deck, checkpoint, tuple(kept)), (undone,))


def _replay(state: State, count: int) -> GameState:
    work = WorkingState((state.checkpoint or state.game).copy(), state.deck)
    for action in state.undoable[:count]:
        _perform(work, work.game.turn.seat, read_action(action))
    return work.game


def _aside(state: State, seat: int | None, action: Action) -> Applied[State]:
    """An action that is no part of anyone's turn. The checkpoint gets it too, so undo keeps it."""

    def applied_to(game: GameState) -> WorkingState:
        work = WorkingState(game.copy(), state.deck)
        if isinstance(action, actions.PickColour):
            _pick_colour(work, seat, action.colour)
        elif seat is not HOST:
            raise Rule.HOST_ONLY.refusal()
        elif isinstance(action, actions.Resign):
            ending.resign(work, action.seat)
        elif action.type == "stop":
            ending.finish_on_time(work)
        elif action.type == "take_back_time":
            ending.take_back_time(work)
        else:
            ending.call_time(work)
        return work

    work = applied_to(state.game)
    checkpoint = applied_to(state.checkpoint).game if state.checkpoint else None
    return Applied(replace(state, game=work.game, checkpoint=checkpoint), tuple(work.happenings))


def _pick_colour(work: WorkingState, seat: int | None, colour: Colour) -> None:
    """Colours begin in seat order. One that its holder has not picked or built with is swapped."""
    players = work.game.players
    if seat is None or seat not in work.game.seats:
        raise Rule.NOT_YOUR_TURN.refusal()
    if players[seat].claims:
        raise Rule.COLOUR_FIXED.refusal()
    for other in players:
        if other.colour == colour and other is not players[seat]:
            if other.picked_colour or other.claims:
                raise Rule.COLOUR_TAKEN.refusal()
            other.colour = players[seat].colour
    players[seat].colour, players[seat].picked_colour = colour, True
    work.report("colour", seat=seat, colour=colour)
