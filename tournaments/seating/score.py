"""How good a plan is, as one value that compares by the goals in their order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.seating.constraints import Constraints
from tournaments.seating.history import History, at_short_tables
from tournaments.seating.records import Seating


@dataclass(frozen=True, order=True)
class Score:
    """Lower is better. The hard constraints are taken as met, and seat order is settled later.

    A share is how much more uneven it is than it need be: in the end, then summed over the rounds.
    """

    together: int
    most_meetings: int
    repeats: int
    byes: tuple[int, int]
    short_tables: tuple[int, int]

    @property
    def clashes(self) -> tuple[int, int, int]:
        """The goals about who meets whom."""
        return self.together, self.most_meetings, self.repeats


def score(plan: Sequence[Seating], past: History, constraints: Constraints) -> Score:
    after = past.after(plan)
    tables = [table for seating in plan for table in seating.tables] if constraints.apart else []
    byes = _unevenness([seating.byes for seating in plan], past.byes, past.players)
    short = _unevenness([at_short_tables(each) for each in plan], past.short_tables, past.players)
    return Score(
        together=sum(len(constraints.together(table)) for table in tables),
        most_meetings=after.most_meetings,
        repeats=after.repeats - past.repeats,
        byes=byes,
        short_tables=short,
    )


def _unevenness(
    turns: Sequence[Sequence[int]], had: Counter[int], players: Sequence[int]
) -> tuple[int, int]:
    """A turn costs the turns that its player has had, less what it would in the fairest order."""
    if not any(turns):
        return 0, 0
    had, fairest = had.copy(), sorted(had[player] for player in players)
    excess = on_the_way = 0
    for chosen in turns:
        excess += sum(had[player] for player in chosen) - sum(fairest[: len(chosen)])
        on_the_way += excess
        had.update(chosen)
        fairest = sorted(count + (at < len(chosen)) for at, count in enumerate(fairest))
    return excess, on_the_way
