"""The rules, as an engine. Every round is finished, so that going first is no advantage."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic import Field, ValidationError

from games.chance import Chance
from games.engine import HOST, Applied, BotLevel, Due, Json, Outcome, Tempo, TurnId
from games.rulebook import Rulebook, Strict
from roundhouse_pig.bot import choose


class Rule(Rulebook):
    BAD_OPTIONS = "Those options will not do: %(problem)s"
    SEAT_COUNT = "Pig is for 2 to 6 players."
    GAME_OVER = "The game is over."
    NOT_YOUR_TURN = "It is not your turn."
    BAD_ACTION = "You can roll, or hold once you have rolled."


class Options(Strict):
    target: int = Field(default=100, ge=10, le=1000)


@dataclass(frozen=True)
class State:
    seed: int
    target: int
    scores: list[int]
    round: int = 1
    turn: int = 0
    at_stake: int = 0
    rolls: int = 0
    die: int | None = None
    time_called: bool = False
    over: bool = False


def _roll(state: State) -> State:
    die = 1 + Chance(state.seed, "roll", state.rolls).below(6)
    state = replace(state, rolls=state.rolls + 1, die=die, at_stake=state.at_stake + die)
    return _end_turn(state, won=0) if die == 1 else state


def _end_turn(state: State, won: int) -> State:
    scores = [score + won * (seat == state.turn) for seat, score in enumerate(state.scores)]
    state = replace(state, scores=scores, at_stake=0, turn=(state.turn + 1) % len(scores))
    if state.turn:
        return state
    if state.time_called or max(scores) >= state.target:
        return replace(state, over=True)
    return replace(state, round=state.round + 1)


def _from_host(state: State, kind: object) -> State:
    if kind in ("call_time", "take_back_time"):
        return replace(state, time_called=kind == "call_time")
    if kind == "stop":
        return replace(state, over=True)
    if kind == "resign":
        return state  # Roundhouse puts a bot in the seat, and places it last.
    raise Rule.BAD_ACTION.refusal()


class PigEngine:
    name = "pig"
    rules_version = 1
    seat_counts = range(2, 7)
    tempo = Tempo(takes_turns=True, bot_pause_ms=(500, 900))

    def setup(self, options: Mapping[str, Any], seats: int, seed: int) -> State:
        if seats not in self.seat_counts:
            raise Rule.SEAT_COUNT.refusal()
        try:
            return State(seed, Options.model_validate(options).target, [0] * seats)
        except ValidationError as error:
            raise Rule.BAD_OPTIONS.invalid(error) from None

    def dump(self, state: State) -> Json:
        return asdict(state)

    def load(self, stored: Json) -> State:
        return State(**stored)

    def apply(self, state: State, seat: int | None, action: Json) -> Applied[State]:
        if state.over:
            raise Rule.GAME_OVER.refusal()
        if seat is HOST:
            return Applied(_from_host(state, action.get("type")), ())
        if seat != state.turn:
            raise Rule.NOT_YOUR_TURN.refusal()
        if action == {"type": "roll"}:
            state = _roll(state)
            return Applied(state, ({"type": "rolled", "seat": seat, "die": state.die},))
        if action == {"type": "hold"} and state.at_stake:
            held = {"type": "held", "seat": seat, "points": state.at_stake}
            return Applied(_end_turn(state, won=state.at_stake), (held,))
        raise Rule.BAD_ACTION.refusal()

    def view(self, state: State, seat: int | None) -> Json:
        """Everything but the seed, which would tell of every roll to come."""
        return {key: value for key, value in asdict(state).items() if key != "seed"}

    def visible(self, happening: Json, seat: int | None) -> Json | None:
        return happening

    def due(self, state: State) -> Due:
        return Due(()) if state.over else Due((state.turn,), turn=TurnId(state.round, state.turn))

    def outcome(self, state: State) -> Outcome | None:
        places = (1 + sum(other > score for other in state.scores) for score in state.scores)
        return Outcome(tuple(places), tuple(state.scores)) if state.over else None

    def bot(self, view: Json, level: BotLevel, seed: int) -> Json | None:
        return {"type": choose(view, level)}

    def fallback(self, view: Json) -> Json | None:
        return {"type": "roll"}

    def advise(self, view: Json, query: Json) -> Json:
        return {"type": choose(view, "hard")}

    def is_hint(self, query: Json) -> bool:
        return True
