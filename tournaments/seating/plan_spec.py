"""The rounds to be planned, and the standard that a plan for them is held to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tournaments.seating.bounds import unavoidable_most_meetings, unavoidable_repeats
from tournaments.seating.constraints import Constraints
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout
from tournaments.seating.records import Seating
from tournaments.seating.score import Score, score
from tournaments.seating.search.aims import Rotation

Plan = list[Seating]

_MOST_PLAYERS_AT_ONCE = 160


@dataclass(frozen=True)
class PlanSpec:
    """A layout for each round to come. They differ only in that locks bind the first."""

    layouts: Sequence[TableLayout]
    past: History

    @property
    def constraints(self) -> Constraints:
        return self.layouts[0].constraints

    @property
    def is_small(self) -> bool:
        """Whether the search can afford a matrix of all the pairs."""
        return len(self.past.players) <= _MOST_PLAYERS_AT_ONCE

    @cached_property
    def unavoidable(self) -> int:
        return unavoidable_repeats(self.past, [layout.split for layout in self.layouts])

    @cached_property
    def aims(self) -> Rotation:
        floor = unavoidable_most_meetings(self.past, self.layouts[0].split, len(self.layouts))
        return Rotation(self.past, self.constraints, max(floor, 2 if self.unavoidable else 1))

    def score(self, plan: Plan) -> Score:
        return score(plan, self.past, self.constraints)

    def is_clear(self, score: Score) -> bool:
        return score.clashes == (0, self.aims.fewest_most_meetings, self.unavoidable)

    def is_ideal(self, score: Score) -> bool:
        return self.is_clear(score) and score.byes == score.short_tables == (0, 0)

    def rest(self, played: Plan) -> "PlanSpec":
        return PlanSpec(self.layouts[len(played) :], self.past.after(played))
