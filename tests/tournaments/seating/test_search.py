from random import Random

import numpy as np
import pytest

from tournaments.seating import Constraints, TableSizes
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout
from tournaments.seating.rounds import deal
from tournaments.seating.search.aims import Rotation
from tournaments.seating.search.board import Board


@pytest.mark.parametrize(
    ("count", "sizes"),
    [(11, TableSizes(3, 3)), (10, TableSizes(3, 4)), (13, TableSizes(4, 4, 4, 2))],
)
def test_swaps_keep_a_plan_legal_and_are_priced_as_a_recount_finds(count, sizes):
    rng = Random(count)
    layout = TableLayout(range(count), sizes, Constraints([[0, 1, 2]], {3: 2, 4: 2, 5: 1}))
    past = History(layout.players, [deal(layout, History(layout.players), rng)])
    board = Board([deal(layout, past, rng) for _round in range(3)], [layout] * 3)
    # With the cap out of reach, meetings are priced by repeats alone.
    aims = Rotation(past, layout.constraints, fewest_most_meetings=9)
    goals = aims.goals(board)
    for _step in range(100):
        swaps = board.swaps(np.flatnonzero(board.grid != board.empty))
        mover, seat, table = rng.choice(np.argwhere(board.legal(swaps)).tolist())
        prices = [goal.changes(swaps)[mover, seat, table] for goal in goals]
        before = [goal.cost() for goal in goals]
        one = (swaps.rounds[mover], swaps.seats[mover], swaps.tables[mover])
        other = (swaps.rounds[mover], seat, table)
        board.swap(one, other)
        for goal in goals:
            goal.swapped(one, other)
        after = [goal.cost() for goal in aims.goals(board)]
        assert [goal.cost() for goal in goals] == after
        assert np.sign(prices).tolist() == [
            (new > old) - (new < old) for old, new in zip(before, after, strict=True)
        ]
        assert all(map(layout.admits, board.plan()))
