"""Plays whole games between bots, through the same calls that a host makes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from games.empire_builder import ENGINE
from games.empire_builder.rules.track import joined_majors
from games.empire_builder.state import State
from games.engine import BotLevel, Json


class Step(NamedTuple):
    before: State
    seat: int
    action: Json
    after: State


def play_out(state: State, levels: Sequence[BotLevel]) -> Iterator[Step]:
    """Each action until the game ends. An illegal one is a bot's fault, and its refusal escapes."""
    while seats := ENGINE.due(state).seats:
        seat = seats[0]
        action = ENGINE.bot(ENGINE.view(state, seat), levels[seat], seed=0)
        if action is None:
            raise RuntimeError(f"The bot in seat {seat} is due but does not act")
        before, state = state, ENGINE.apply(state, seat, action).state
        yield Step(before, seat, action, state)


def simulate(
    options: Mapping[str, Any], levels: Sequence[BotLevel], seed: int, clock: Callable[[], float]
) -> Iterator[Json]:
    """The lines of `simulate --json` for one game. `clock` times the bots, in seconds."""
    state = ENGINE.setup(options, len(levels), seed)
    seconds: dict[tuple[int, int], float] = defaultdict(float)
    started = clock()
    for step in play_out(state, levels):
        state, now = step.after, clock()
        seconds[step.before.game.round, step.seat] += now - started
        started = now
    game = state.game
    yield {
        "type": "end",
        "seed": seed,
        "winner": game.places.index(1),
        "places": [*game.places],
        "ended_by": game.ended_by,
        "rounds": game.round,
        "cash": [player.cash for player in game.players],
        "debt": [player.debt for player in game.players],
        "major_cities": [len(joined_majors(player.track)) for player in game.players],
        "slowest_turn_s": round(max(seconds.values()), 3),
    }
