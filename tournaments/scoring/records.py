"""What goes into standings and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from tournaments.scoring.exact import total

# Only `countback` is a tuple: firsts, seconds and so on.
MetricValue = Fraction | tuple[Fraction, ...]
Outcome = Literal["won", "lost", "drawn"]
NoRankReason = Literal["unranked", "min_games"]


class GameScore(NamedTuple):
    """One seat's part in one game of a series. Until it is checked, it may have no outcome."""

    score: Decimal | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """One seat's part of a result, as it was entered. A `forfeit` overrides the rest.

    `games` are those of a series that were entered one by one. Scoring goes by the totals alone.
    A line is `in_series` if its result took more than one game to win.
    Lines with the same `side` are partners. A `faction` is only a label.
    """

    entrant: int
    score: Decimal | None = None
    place: int | None = None
    winner: bool = False
    extras: Mapping[str, Decimal] = field(default_factory=dict)
    forfeit: bool = False
    games: tuple[GameScore, ...] = ()
    side: int | None = None
    faction: str = ""
    in_series: bool = False


@dataclass(frozen=True, slots=True)
class PlayedTable:
    """`weight` multiplies the table's points, and its part in a mean and in `opponents_beaten`.

    With `lowest_wins`, its game is won by the lowest score, whatever the scoring says.
    """

    round: int
    lines: Sequence[Line]
    weight: Fraction | int = 1
    lowest_wins: bool = False
    games_to_win: int = 1


@dataclass(frozen=True, slots=True)
class PlacedField:
    """A whole event as one result of a season, with its own points. Places run 1, 2, 2, 4.

    They run over the `sides`, which are given by player for those who had a partner.
    """

    round: int
    places: Mapping[int, int]
    points: Sequence[Decimal]
    weight: Fraction | int = 1
    sides: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Bye:
    round: int
    entrant: int


@dataclass(frozen=True, slots=True)
class Competitor:
    """An entrant or a team. `penalty` comes off the points, so a bonus is negative.

    Opening totals stand for games played before the records begin. They are never dropped.
    """

    id: int
    name: str
    ranked: bool = True
    toss: int = 0
    penalty: Decimal = Decimal(0)
    opening_points: Decimal = Decimal(0)
    opening_games: int = 0


@dataclass(frozen=True, slots=True)
class RoundPoints:
    """What one seat or bye earned. It is not `counted` if `best_of` leaves its round out."""

    round: int
    points: Fraction
    place: int | None
    bye: bool
    counted: bool
    weight: Fraction | int = 1
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    """`behind_on` is the first metric on which this row is worse than the ranked row above."""

    id: int
    name: str
    rank: int | None
    points: Fraction
    games: int
    metrics: dict[str, MetricValue]
    penalty: Fraction
    rounds: Sequence[RoundPoints]
    behind_on: str | None
    no_rank_reason: NoRankReason | None


class Term(NamedTuple):
    """One meeting or, with no `opponents`, one bye. `counts` is None if it is left out."""

    round: int
    opponents: tuple[int, ...]
    figure: Fraction
    counts: Fraction | None
    half_wins: int = 0


class Working(NamedTuple):
    """How a metric comes about. If it `is_over_opponents`, each term's figure is an opponent's."""

    metric: str
    terms: list[Term]
    divisor: Fraction | None
    is_over_opponents: bool

    @property
    def total(self) -> Fraction:
        return total([term.counts for term in self.terms if term.counts])

    @property
    def value(self) -> Fraction:
        return self.total / self.divisor if self.divisor else self.total
