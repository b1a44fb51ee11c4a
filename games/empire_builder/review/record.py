"""Reads a game's log into figures by round, and into the decisions that one player made."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from games.empire_builder import ENGINE
from games.empire_builder.rules.track import joined_majors
from games.empire_builder.state import GameState, State
from games.engine import Json

Log = Iterable[tuple[int | None, Json]]
# After one of these, a player knows something that they did not.
_NEWS: Final = frozenset({"turn", "drew", "event", "load_lost", "time_called", "time_taken_back"})


class Decision(NamedTuple):
    """From the last news of a turn to its end. It holds no deck, so nothing in it is hindsight."""

    before: GameState
    after: GameState
    happenings: list[Json]


@dataclass
class Record:
    rounds: dict[int, Json] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    colours: list[str] = field(default_factory=list)


def read_log(state: State, log: Log, seat: int) -> Record:
    record, before = Record({0: _figures(state.game)}), state.game
    done: list[tuple[Json, ...]] = []
    for actor, action in log:
        game, applied = state.game, ENGINE.apply(state, actor, action)
        state = applied.state
        if action["type"] == "end_turn" and actor == seat and seat not in game.resigned:
            record.decisions.append(Decision(before, game, [h for each in done for h in each]))
        if any(happening["type"] in _NEWS for happening in applied.happenings):
            before, done = state.game, []
        elif action["type"] == "undo":
            # It may reach back past a call of time.
            before, done = before if done else state.game, done[:-1]
        elif actor == seat and action["type"] != "colour":
            done.append(applied.happenings)
        if state.game.round != game.round or state.game.phase == "over":
            # Lost turns can pass a whole round with no action.
            for number in range(game.round, max(state.game.round, game.round + 1)):
                record.rounds[number] = _figures(state.game)
    record.rounds[state.game.round] = _figures(state.game)
    record.colours = [player.colour for player in state.game.players]
    return record


def _figures(game: GameState) -> Json:
    return {
        "cash": [player.worth for player in game.players],
        "track": [len(player.track) for player in game.players],
        "major_cities": [len(joined_majors(player.track)) for player in game.players],
    }
