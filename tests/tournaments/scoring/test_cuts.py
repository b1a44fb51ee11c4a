import random

import pytest

from tournaments.scoring.cuts import Tie, make_cut


@pytest.mark.parametrize(
    ("ranking", "options", "through", "ties"),
    [
        ([[1], [2], [3]], {}, [1, 2], []),
        ([[1, 2], [3, 4]], {}, [1, 2], []),
        ([[1], [2, 3], [4]], {}, [1], [Tie((2, 3), 1)]),
        ([[1], [2, 3], [4]], {"absent": [2]}, [1, 3], []),
        ([[1], [2, 3], [4]], {"settled": [[[3], [2]]]}, [1, 3], []),
        ([[1], [2, 3, 4]], {"settled": [[[3], [2]]]}, [1], [Tie((2, 3, 4), 1)]),
        ([[1], [2, 3, 4]], {"settled": [[[3], [2]]], "absent": [4]}, [1, 3], []),
        ([[1], [2, 3, 4]], {"settled": [[[3], [2, 4]]], "absent": [1]}, [3], [Tie((2, 4), 1)]),
        ([[1], [2], [3]], {"settled": [[[3], [2]]]}, [1, 2], []),
        ([[1]], {}, [1], []),
    ],
)
def test_the_top_two(ranking, options, through, ties):
    cut = make_cut(ranking, top=2, **options)
    assert (cut.through, cut.ties) == (through, ties)


def test_byes_lead_then_table_winners_then_the_best_of_the_rest():
    tables = {1: [[4], [2], [6]], 2: [[3], [5], [7]]}
    cut = make_cut([[3], [4], [5], [2], [6], [7], [1]], top=4, per_table=1, tables=tables, byes=[1])
    assert (cut.through, cut.alternates) == ([1, 3, 4, 5], [2, 6, 7])


def test_an_absent_winners_place_stays_at_their_table():
    tables = {1: [[1], [4]], 2: [[2], [3]]}
    cut = make_cut([[1], [2], [3], [4]], per_table=1, tables=tables, absent=[1])
    assert (cut.through, cut.passed_over) == ([2, 4], [1])


@pytest.mark.parametrize("seed", range(40))
def test_nobody_goes_on_ahead_of_a_better_player_who_is_there(seed):
    dice = random.Random(seed)
    level = {player: dice.randrange(6) for player in range(12)}
    ranking = [[p for p in level if level[p] == tier] for tier in range(6)]
    top, absent = dice.randint(1, 8), dice.sample(sorted(level), 3)
    cut = make_cut(ranking, top=top, absent=absent)
    assert len(cut.through) + sum(tie.places for tie in cut.ties) == top
    assert sorted(cut.through + cut.alternates + absent) == sorted(level)
    assert all(level[on] < level[off] for on in cut.through for off in cut.alternates)
