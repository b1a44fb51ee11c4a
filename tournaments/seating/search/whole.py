"""Search all the tables of all the rounds at once, which suits a field of club size."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tournaments.seating.layout import TableLayout
from tournaments.seating.records import Seating
from tournaments.seating.search.aims import Aims
from tournaments.seating.search.board import Board, Flags
from tournaments.seating.search.effort import Effort
from tournaments.seating.search.goals import Goal, Meetings
from tournaments.seating.search.tabu import Tabu

_WORK_TO_START = 500
_PATIENCE_PER_SEAT = 12


def improve_whole(
    plan: Sequence[Seating],
    layouts: Sequence[TableLayout],
    aims: Aims,
    rng: Random,
    effort: Effort,
    patience: int,
    unavoidable: int = 0,
) -> list[Seating]:
    """A plan that is no worse. `unavoidable` repeats are not worth searching against."""
    board = Board(plan, layouts, aims.keeps_shape)
    effort.spend(_WORK_TO_START + board.grid.size * layouts[0].full + board.empty**2 // 4)
    patience = min(patience, _PATIENCE_PER_SEAT * board.grid.size)
    goals = aims.goals(board)
    tabu = Tabu(board, goals, rng)
    meetings = next((goal for goal in goals if isinstance(goal, Meetings)), None)
    if meetings and aims.avoids_rematches:
        pressing = goals[: goals.index(meetings) + 1]

        def clashes() -> Flags | None:
            settled = meetings.repeats <= unavoidable and meetings.most <= meetings.cap
            return _blamed(pressing[:-1] if settled else pressing)

        tabu.run(clashes, patience, effort.part(0.7))
        if meetings.most > meetings.cap:
            # The lower maximum was out of reach, so stop trading repeats for it.
            meetings.cap = meetings.most
            meetings.recount()
            tabu.run(clashes, patience, effort.part(0.5))
        lesser = goals[len(pressing) :]
    else:
        lesser = goals
    tabu.run(lambda: _blamed(lesser), patience // 4, effort)
    return board.plan()


def _blamed(goals: Sequence[Goal]) -> Flags | None:
    if not goals:
        return None
    blamed: Flags = goals[0].blamed()
    for goal in goals[1:]:
        blamed = np.logical_or(blamed, goal.blamed())
    return blamed if blamed.any() else None
