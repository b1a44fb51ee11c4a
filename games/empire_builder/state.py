"""The state of a match.

`GameState` is all that lies open on the table, and so all that bots and hints are given. Rules
change a copy in place. Every collection inside a `Player` or a `Turn` is a tuple, which keeps
copies cheap.
"""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Final, Literal, get_args

from games.empire_builder.cards import GOODS, Demand, demands_on
from games.empire_builder.events import EVENTS, EventCard
from games.empire_builder.options import Options
from games.empire_builder.trains import TRAINS, TrainKind
from games.engine import Json

Colour = Literal["red", "yellow", "blue", "green", "orange", "black"]
COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
Phase = Literal["choosing", "opening", "playing", "over"]


@dataclass(frozen=True)
class Debt:
    creditor: int
    amount: int


@dataclass(frozen=True)
class Reservation:
    """An erased section that only its owner may rebuild. `card` is None once the event is over."""

    edge: int
    card: int | None


@dataclass(frozen=True)
class Effect:
    """A lasting event. It ends when its drawer has finished `turns_left` more turns."""

    card: int
    drawer: int
    turns_left: int

    @property
    def event(self) -> EventCard:
        return EVENTS[self.card]


@dataclass
class Player:
    colour: Colour
    cash: int
    hand: tuple[int, ...]
    picked_colour: bool = False
    train: TrainKind = "freight"
    at: int | None = None
    came_from: int | None = None
    loads: tuple[str, ...] = ()
    track: tuple[int, ...] = ()
    reserved: tuple[Reservation, ...] = ()
    bank_debt: int = 0
    rent_debts: tuple[Debt, ...] = ()
    must_lose_load: bool = False
    loses_turn: bool = False

    @property
    def debt(self) -> int:
        return self.bank_debt + sum(debt.amount for debt in self.rent_debts)

    @property
    def worth(self) -> int:
        """What counts for the goal, tax and places."""
        return self.cash - self.debt

    @property
    def capacity(self) -> int:
        return TRAINS[self.train].capacity

    @property
    def claims(self) -> tuple[int, ...]:
        """The edges that nobody else may build on."""
        return (*self.track, *(reservation.edge for reservation in self.reserved))


@dataclass
class Turn:
    seat: int
    moves_left: int = 0
    slowed: bool = False
    rented: tuple[int, ...] = ()
    """Rivals whose track is open for the rest of the turn."""
    escaping: tuple[int, ...] = ()
    """Rivals whose rent is owed, and whose track is open only on the shortest way off it."""
    spent: int = 0
    upgraded: bool = False
    major_starts: int = 0
    actions: int = 0
    lost: bool = False
    finished: bool = False
    """Play passes on as soon as the hand is full again."""


@dataclass
class GameState:
    options: Options
    players: list[Player]
    goal_cash: int
    phase: Phase = "choosing"
    starter: int = 0
    round: int = 0
    turn: Turn = field(default_factory=lambda: Turn(seat=0))
    effects: tuple[Effect, ...] = ()
    discards: tuple[int, ...] = ()
    last_busy_round: int = 0
    last_turns: int | None = None
    """Turns still to be finished, this one included, once the end is triggered."""
    met_goal: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    time_called: bool = False
    ended_by: Literal["goal", "time"] | None = None
    places: tuple[int, ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.turn.seat]

    def speed(self, seat: int) -> int:
        return TRAINS[self.players[seat].train].speed(self.options)

    def demands(self, *cards: int) -> list[Demand]:
        return [d for card in cards for d in demands_on(card, errata=self.options.card_errata)]

    def chips_in_bank(self, good: str) -> int:
        return GOODS[good].chips - sum(player.loads.count(good) for player in self.players)

    def copy(self) -> "GameState":
        return replace(self, players=[copy(p) for p in self.players], turn=copy(self.turn))


@dataclass
class Deck:
    """The secrets of a match. The top card is the last."""

    seed: int
    cards: tuple[int, ...] = ()
    shuffles: int = 0


@dataclass(frozen=True)
class State:
    game: GameState
    deck: Deck
    checkpoint: GameState | None = None
    """The game before the actions in `undoable`. Undo replays all of them but the last."""
    undoable: tuple[Json, ...] = ()


@dataclass
class WorkingState:
    """One action in progress: working copies of the game and the deck, and what has happened."""

    game: GameState
    deck: Deck
    happenings: list[Json] = field(default_factory=list)

    def report(self, kind: str, /, **details: object) -> None:
        self.happenings.append({"type": kind, **details})


def without(loads: tuple[str, ...], good: str) -> tuple[str, ...]:
    """The loads less one chip of the good."""
    first = loads.index(good)
    return loads[:first] + loads[first + 1 :]
