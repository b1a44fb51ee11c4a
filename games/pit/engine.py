"""Pit behind the interface that every game offers."""

from collections.abc import Mapping
from typing import Any, Final, cast

from pydantic import TypeAdapter

from games.engine import Applied, BotLevel, Due, Json, Outcome
from games.pit import bots, happenings, practice, referee, views
from games.pit.actions import read_action
from games.pit.cards import FEWEST_SEATS, MOST_SEATS
from games.pit.options import MatchOptions, read_options
from games.pit.refusals import Rule
from games.pit.state import State

_STATE: Final = TypeAdapter(State)


class Pit:
    name = "pit"
    rules_version = 1
    seat_counts = range(FEWEST_SEATS, MOST_SEATS + 1)
    tempo = bots.TEMPO

    def setup(self, options: Mapping[str, Any], seats: int, seed: int) -> State:
        return referee.setup(read_options(MatchOptions, options), seats, seed)

    def dump(self, state: State) -> Json:
        stored: Json = _STATE.dump_python(state, mode="json")
        return stored

    def load(self, stored: Json) -> State:
        return _STATE.validate_python(stored)

    def apply(self, state: State, seat: int | None, action: Json) -> Applied[State]:
        return referee.apply(state, seat, read_action(action))

    def view(self, state: State, seat: int | None) -> Json:
        return cast(Json, views.view(state, seat))

    def visible(self, happening: Json, seat: int | None) -> Json | None:
        return happenings.visible(happening, seat)

    def due(self, state: State) -> Due:
        return referee.due(state)

    def outcome(self, state: State) -> Outcome | None:
        return referee.outcome(state)

    def bot(self, view: Json, level: BotLevel, seed: int) -> Json | None:
        """Give a new seed each time: with the same view and seed, a bot that waits waits again."""
        if view["rules"]["practice"] and view["seat"] != practice.LEARNER:
            return practice.next_action(cast(views.View, view), seed)
        return bots.next_action(cast(views.View, view), level, seed)

    def fallback(self, view: Json) -> Json | None:
        """Nothing: each phase has a deadline, so the game waits for nobody."""
        return None

    def advise(self, view: Json, query: Json) -> Json:
        if query != {"type": "hint"}:
            raise Rule.BAD_QUERY.refusal(problem="type: the only question is 'hint'")
        return bots.hint(cast(views.View, view))

    def is_hint(self, query: Json) -> bool:
        return True
