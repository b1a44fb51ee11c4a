"""Two-player Swiss, drawn from an event's own standings."""

import pytest

from tests.support.stages import Cup

PAIRS = {"smallest_table": 2, "largest_table": 2, "planned_rounds": 3}


def tables(cup, number):
    return [sorted(table) for table in cup.plan(number)[0].values()]


@pytest.mark.parametrize("lead", ["points", "wins", "countback", "mean_place"])
def test_winners_meet_winners_whatever_the_stage_ranks_by_first(db, lead):
    cup = Cup("swiss", 8, **PAIRS)
    cup.score_by(place_points=[1, -1], rank_by=[lead])
    cup.seat_in_order(2)
    cup.score(1)
    played = tables(cup, cup.draw())
    assert [{int(name[1:]) % 2 for name in table} for table in played] == [{1}, {1}, {0}, {0}]


def test_a_late_entrant_plays_at_once_and_the_lowest_of_the_rest_has_the_bye(db):
    cup = Cup("swiss", 6, **PAIRS)
    cup.round()
    cup.enter(["P7"])
    assert cup.plan(cup.draw("byes"))[1] == ["P6"]


def test_swiss_feeds_a_seeded_bracket_with_third_place(db):
    cup = Cup("swiss-bracket", 8, planned_rounds=3, advance_top=4, third_place=True)
    for _round in range(3):
        cup.round()
    cup.cut()
    assert tables(cup, cup.round()) == [["P1", "P4"], ["P2", "P3"]]
    assert sorted(tables(cup, cup.round())) == [["P1", "P2"], ["P3", "P4"]]
    assert cup.order() == [f"P{number}" for number in range(1, 9)]
