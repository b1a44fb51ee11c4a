"""What goes into seating and what comes out. Players are ids, and tables are in seat order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

Quality = Literal["no_repeats", "proven_minimum", "best_found"]
Progress = Callable[[float], object]


@dataclass(frozen=True)
class PastRound:
    tables: Sequence[Sequence[int]]
    byes: Sequence[int] = ()


@dataclass(frozen=True)
class Seating:
    """`numbers` gives each table's number, ascending. They count from 1 unless given."""

    tables: Sequence[Sequence[int]]
    byes: Sequence[int] = ()
    numbers: Sequence[int] = ()

    def __post_init__(self) -> None:
        numbers = tuple(self.numbers or range(1, len(self.tables) + 1))
        if len(numbers) != len(self.tables):
            raise ValueError("Each table needs one number.")
        object.__setattr__(self, "numbers", numbers)

    @property
    def players(self) -> list[int]:
        return [player for group in (*self.tables, self.byes) for player in group]


@dataclass(frozen=True)
class Rematch:
    """`table` is an index from 0. `meetings` includes this one, so it is at least 2."""

    a: int
    b: int
    table: int
    meetings: int


@dataclass(frozen=True)
class Review:
    """The compromises in one round.

    `repeats` is the number of rematches, and no seating of these players at tables of these sizes
    has fewer than `unavoidable`. `repeat_byes` and `repeat_short` are the players who get another
    bye or short table while someone who has had fewer is spared, and `repeat_first` go first while
    someone at their table has done so less. `together` holds (a, b, table index) for pairs who
    should be apart, and `misplaced` are away from their fixed table. `most_meetings` is the most
    that any two of these players will have met after this round.
    """

    quality: Quality
    repeats: int
    unavoidable: int
    rematches: list[Rematch]
    repeat_byes: list[int]
    repeat_short: list[int]
    together: list[tuple[int, int, int]] = field(default_factory=list)
    misplaced: list[int] = field(default_factory=list)
    most_meetings: int = 0
    repeat_first: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class PlanReview:
    """The plan adds `repeats`, and no plan of its shape adds fewer than `unavoidable`."""

    quality: Quality
    repeats: int
    unavoidable: int
    most_meetings: int
    rounds: list[Review]
