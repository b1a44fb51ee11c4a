"""The order of play, and all that happens by itself between one decision and the next."""

from games.empire_builder.cards import HAND_SIZE
from games.empire_builder.rules import dealing, disasters, ending, running
from games.empire_builder.state import GameState, Turn, WorkingState


def due(game: GameState) -> tuple[int, ...]:
    if game.phase == "over":
        return ()
    return _choosers(game) or (game.turn.seat,)


def _choosers(game: GameState) -> tuple[int, ...]:
    """The seats that play waits for: to keep cards, or to give up a load."""
    return tuple(
        seat
        for seat, player in enumerate(game.players)
        if len(player.hand) > HAND_SIZE or player.must_lose_load
    )


def order(game: GameState) -> list[int]:
    """The seats of this round. The second building round goes backwards."""
    clockwise = [(game.starter + seat) % len(game.players) for seat in game.seats]
    return clockwise[::-1] if game.round == 2 else clockwise


def settle(work: WorkingState) -> None:
    """Draw cards and pass turns until somebody has to decide something."""
    game = work.game
    while game.phase != "over" and not _choosers(game):
        if game.phase == "choosing":
            game.starter = dealing.find_starter(work)
            _begin_round(work)
        elif len(game.player.hand) < HAND_SIZE:
            dealing.draw(work)
        elif game.turn.finished:
            _pass_turn(work)
        else:
            return


def _pass_turn(work: WorkingState) -> None:
    game = work.game
    seats = order(game)
    waiting = seats[seats.index(game.turn.seat) + 1 :]
    disasters.pass_time(work)
    ending.review(work, turns_left_in_round=len(waiting))
    if game.phase == "over":
        return
    if waiting:
        _begin_turn(work, waiting[0])
    else:
        _begin_round(work)


def _begin_round(work: WorkingState) -> None:
    game = work.game
    game.round += 1
    game.phase = "opening" if game.round <= game.options.building_rounds else "playing"
    _begin_turn(work, order(game)[0])


def _begin_turn(work: WorkingState, seat: int) -> None:
    game, player = work.game, work.game.players[seat]
    lost, player.loses_turn = player.loses_turn, False
    moves = game.speed(seat) if game.phase == "playing" and not lost else 0
    game.turn = Turn(seat, moves, lost=lost, finished=lost)
    running.slow_for_weather(game)
    work.report("turn_lost" if lost else "turn", seat=seat, round=game.round)
