"""What every game offers to whoever hosts it.

A match is its options, a secret seed and a log of actions. Applying the log to `setup` always
gives the same state, so nothing here may read a clock: time arrives as an action from the host.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Generic, Literal, NamedTuple, Protocol, TypeVar

Json = dict[str, Any]
BotLevel = Literal["easy", "normal", "hard"]
BOT_LEVELS: Final[tuple[BotLevel, ...]] = ("easy", "normal", "hard")

HOST: Final = None
"""The seat of actions that no player makes.

Every game accepts `{"type": "call_time"}` from the host, and `{"type": "take_back_time"}`, which
undoes it. A game with deadlines also accepts `{"type": "tick", "at": MILLISECONDS}`, counted in
playing time from the start of the match. One that can come to wait for nobody is paused, until
`{"type": "resume"}`. One that takes turns accepts `{"type": "stop"}`, which ends it as it stands,
and `{"type": "resign", "seat": N}`, after which a bot plays that seat and it is placed last.
"""

SPECTATOR: Final = None
"""The seat of a viewer who may know only what is public."""

State = TypeVar("State")


class Refusal(Exception):
    """Options or an action that the rules do not allow. Nothing has changed.

    `rule` is a stable name for programs. `template` is English with `%(name)s` fields, kept apart
    from `params` so that the host can translate it.
    """

    def __init__(self, rule: str, template: str, /, **params: object) -> None:
        super().__init__(rule, template)
        self.rule = rule
        self.template = template
        self.params = params

    def __str__(self) -> str:
        return self.template % self.params


@dataclass(frozen=True)
class Applied(Generic[State]):
    """The state after an action, and what happened. Show happenings only through `visible`."""

    state: State
    happenings: tuple[Json, ...]


@dataclass(frozen=True)
class Tempo:
    """A game that `takes_turns` waits for its players, for days if need be."""

    takes_turns: bool
    bot_pause_ms: tuple[int, int]
    """The least and the most that a bot takes over an action, to play at a person's pace."""


class TurnId(NamedTuple):
    round: int
    seat: int


@dataclass(frozen=True)
class Due:
    """The seats that may act now, and the playing time at which the game wants a tick."""

    seats: tuple[int, ...]
    deadline_ms: int | None = None
    turn: TurnId | None = None


@dataclass(frozen=True)
class Outcome:
    """Places (1, 2, 2, 4) and scores by seat. The winner need not have the best score."""

    places: tuple[int, ...]
    scores: tuple[int, ...]
    extras: tuple[Mapping[str, int], ...] = ()
    """By seat, any other numbers that the places rest on."""


class Engine(Protocol[State]):
    """One game's rules. Seats are numbered from 0, and no call changes a state it is given."""

    @property
    def name(self) -> str:
        """The game's name in commands and routes."""

    @property
    def rules_version(self) -> int:
        """Raised whenever an old action log would replay differently."""

    @property
    def seat_counts(self) -> range:
        """How many may play."""

    @property
    def tempo(self) -> Tempo: ...

    def setup(self, options: Mapping[str, Any], seats: int, seed: int) -> State:
        """Start a match, or raise `Refusal` for bad options or a bad number of seats."""

    def dump(self, state: State) -> Json:
        """The whole state, secrets included, for storage."""

    def load(self, stored: Json) -> State:
        """The inverse of `dump`."""

    def apply(self, state: State, seat: int | None, action: Json) -> Applied[State]:
        """Play an action, or raise `Refusal`. The action is untrusted and may have any shape."""

    def view(self, state: State, seat: int | None) -> Json:
        """All that this seat, or a spectator, may know."""

    def visible(self, happening: Json, seat: int | None) -> Json | None:
        """The part of a happening that this seat, or a spectator, may know."""

    def due(self, state: State) -> Due:
        """Who is to act, and the next deadline."""

    def outcome(self, state: State) -> Outcome | None:
        """The result, once the match is over."""

    def bot(self, view: Json, level: BotLevel, seed: int) -> Json | None:
        """A bot's next action from its own view, or None if it would rather wait."""

    def fallback(self, view: Json) -> Json | None:
        """What a due seat does when its bot fails: always allowed, and found without planning."""

    def advise(self, view: Json, query: Json) -> Json:
        """Answer a request for a hint or a route, or raise `Refusal`."""

    def is_hint(self, query: Json) -> bool:
        """Whether the answer would say what to do, and not just what something costs."""
