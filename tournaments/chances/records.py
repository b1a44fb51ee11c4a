"""What goes into chances and what comes out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tournaments.common import limits
from tournaments.scoring import Bye, Competitor, PlayedTable, Scoring

Status = Literal["through", "open", "out"]


@dataclass(frozen=True)
class OpenTable:
    """A table with no result yet. Whoever plays alone is a side of one.

    Those who are `absent` have been ruled to forfeit.
    """

    round: int
    number: int
    sides: tuple[tuple[int, ...], ...]
    absent: frozenset[int] = frozenset()
    lowest_wins: bool = False
    games_to_win: int = 1

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]


class Guess(NamedTuple):
    """One way in which the rounds that are not drawn might be seated."""

    tables: Sequence[OpenTable]
    byes: Sequence[Bye] = ()


@dataclass(frozen=True)
class Race:
    """A stage that is ranked by its scoring, part of the way through.

    `undrawn` has the most games or byes that each player may yet be given, at tables of up to
    `largest_table`. Proofs go by that, and percentages by the `guesses`.
    """

    scoring: Scoring
    competitors: Sequence[Competitor]
    played: Sequence[PlayedTable]
    open: Sequence[OpenTable]
    byes: Sequence[Bye] = ()
    group_of: Mapping[int, int] = field(default_factory=dict)
    undrawn: Mapping[int, int] = field(default_factory=dict)
    largest_table: int = limits.TABLE_SEATS
    guesses: Sequence[Guess] = ()


class Part(NamedTuple):
    """Players who contend for so many `places` of their own: a field, a group or a table."""

    players: Collection[int]
    places: int


@dataclass(frozen=True)
class Goal:
    """The best of each part reach it, and then the best of the rest until there are `total`.

    With `in_pots`, the rest go by their places in their parts first. `seeds` part those of the
    rest who are level. Whoever is `granted` has reached it already, and whoever is in no part
    cannot. Nor, if it `needs_a_game`, can those who only forfeit.
    """

    parts: Sequence[Part]
    total: int = 0
    granted: Collection[int] = ()
    in_pots: bool = False
    seeds: Mapping[int, int] = field(default_factory=dict)
    needs_a_game: bool = False
    # Whether a tie on the line goes to a toss or a ruling, so that being level proves nothing.
    ties_are_broken: bool = False


class Condition(NamedTuple):
    """`rival` finishes at `step` or lower. At step 1, that means anything but a win alone."""

    rival: int
    round: int
    table: int
    sides: int
    step: int
    at_own_table: bool = False


class Need(NamedTuple):
    """What is proven of a player's own table.

    A step is a place, but between two sides the steps are a win, a draw and a loss. Each of the
    first `enough` steps reaches the goal, and the next does on the `condition`. With `alone`, that
    is proven only of places that are not shared. From the step `fatal` on, the goal is lost.
    With several `tables` left, the one step is to win them all.
    """

    sides: int
    enough: int = 0
    alone: bool = False
    condition: Condition | None = None
    fatal: int | None = None
    tables: int = 1
    # What is reached is only a bracket's next table.
    goes_on: bool = False


class Odds(NamedTuple):
    """`by_rank` counts a tie on the line as reaching the goal, and `after_ties` as a fair toss."""

    by_rank: float
    after_ties: float


class Verdict(NamedTuple):
    status: Status
    need: Need | None = None


class Chance(NamedTuple):
    status: Status
    odds: Odds
    need: Need | None = None


class Chances(NamedTuple):
    """If `exact`, every order at every table was counted. `by_scores` if scores were made up."""

    by_player: Mapping[int, Chance]
    exact: bool
    by_scores: bool = False


THROUGH, OUT = Chance("through", Odds(1, 1)), Chance("out", Odds(0, 0))


def chance_of(verdict: Verdict, odds: Odds) -> Chance:
    if verdict.status == "open":
        return Chance("open", odds, verdict.need)
    return THROUGH if verdict.status == "through" else OUT
