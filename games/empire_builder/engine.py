"""Empire Builder behind the interface that every game offers."""

from collections.abc import Mapping
from typing import Any, Final

from pydantic import TypeAdapter

from games.empire_builder import advice, views
from games.empire_builder.actions import read_action
from games.empire_builder.bots.player import least_action, next_action
from games.empire_builder.bots.styles import STYLES
from games.empire_builder.options import read_options
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import dealing, ending, referee, turns
from games.empire_builder.state import State
from games.engine import SPECTATOR, Applied, BotLevel, Due, Json, Outcome, Tempo, TurnId

_STATE: Final = TypeAdapter(State)


class EmpireBuilder:
    name = "empire-builder"
    rules_version = 1
    seat_counts = range(2, 7)
    tempo = Tempo(takes_turns=True, bot_pause_ms=(400, 700))

    def setup(self, options: Mapping[str, Any], seats: int, seed: int) -> State:
        if seats not in self.seat_counts:
            raise Rule.SEAT_COUNT.refusal()
        play = dealing.deal(read_options(options), seats, seed)
        turns.settle(play)
        return State(play.game, play.deck)

    def dump(self, state: State) -> Json:
        stored: Json = _STATE.dump_python(state, mode="json")
        return stored

    def load(self, stored: Json) -> State:
        return _STATE.validate_python(stored)

    def apply(self, state: State, seat: int | None, action: Json) -> Applied[State]:
        return referee.apply(state, seat, read_action(action))

    def view(self, state: State, seat: int | None) -> Json:
        return views.view(state, seat)

    def visible(self, happening: Json, seat: int | None) -> Json | None:
        """Only the order of the deck is secret, and no happening tells of that."""
        return happening

    def due(self, state: State) -> Due:
        game = state.game
        in_turn = game.phase in ("opening", "playing")
        return Due(turns.due(game), turn=TurnId(game.round, game.turn.seat) if in_turn else None)

    def outcome(self, state: State) -> Outcome | None:
        game = state.game
        if game.phase != "over":
            return None
        scores = tuple(player.worth for player in game.players)
        return Outcome(game.places, scores, tuple(ending.figures(game, s) for s in game.seats))

    def bot(self, view: Json, level: BotLevel, seed: int) -> Json | None:
        """The deal gives all the variety that these bots need, so the seed is not used."""
        if view["seat"] not in view["due"]:
            return None
        return next_action(views.game_in(view), view["seat"], STYLES[level])

    def fallback(self, view: Json) -> Json | None:
        return least_action(views.game_in(view), view["seat"])

    def advise(self, view: Json, query: Json) -> Json:
        if view["seat"] is SPECTATOR:
            raise Rule.PLAYERS_ONLY.refusal()
        return advice.advise(views.game_in(view), view["seat"], query)

    def is_hint(self, query: Json) -> bool:
        return query.get("type") in ("hint", "demands")
