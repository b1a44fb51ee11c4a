"""The order of play, and all that happens by itself between one decision and the next."""

from games.empire_builder.cards import HAND_SIZE
from games.empire_builder.rules import dealing, disasters, ending, running
from games.empire_builder.state import Game, Play, Turn


def due(game: Game) -> tuple[int, ...]:
    if game.phase == "over":
        return ()
    return _choosers(game) or (game.turn.seat,)


def _choosers(game: Game) -> tuple[int, ...]:
    """The seats that play waits for: to keep cards, or to give up a load."""
    return tuple(
        seat
        for seat, player in enumerate(game.players)
        if len(player.hand) > HAND_SIZE or player.must_lose_load
    )


def order(game: Game) -> list[int]:
    """The seats of this round. The second building round goes backwards."""
    clockwise = [(game.starter + seat) % len(game.players) for seat in game.seats]
    return clockwise[::-1] if game.round == 2 else clockwise


def settle(play: Play) -> None:
    """Draw cards and pass turns until somebody has to decide something."""
    game = play.game
    while game.phase != "over" and not _choosers(game):
        if game.phase == "choosing":
            game.starter = dealing.find_starter(play)
            _begin_round(play)
        elif len(game.player.hand) < HAND_SIZE:
            dealing.draw(play)
        elif game.turn.finished:
            _pass_turn(play)
        else:
            return


def _pass_turn(play: Play) -> None:
    game = play.game
    seats = order(game)
    waiting = seats[seats.index(game.turn.seat) + 1 :]
    disasters.pass_time(play)
    ending.review(play, turns_left_in_round=len(waiting))
    if game.phase == "over":
        return
    if waiting:
        _begin_turn(play, waiting[0])
    else:
        _begin_round(play)


def _begin_round(play: Play) -> None:
    game = play.game
    game.round += 1
    game.phase = "opening" if game.round <= game.options.building_rounds else "playing"
    _begin_turn(play, order(game)[0])


def _begin_turn(play: Play, seat: int) -> None:
    game, player = play.game, play.game.players[seat]
    lost, player.loses_turn = player.loses_turn, False
    moves = game.speed(seat) if game.phase == "playing" and not lost else 0
    game.turn = Turn(seat, moves, lost=lost, finished=lost)
    running.slow_for_weather(game)
    play.report("turn_lost" if lost else "turn", seat=seat, round=game.round)
