from itertools import chain

import pytest

from tournaments.seating import (
    Constraints,
    PastRound,
    TableSizes,
    seat_at_random,
    seat_round,
    seat_snake,
    seat_up_and_down,
)

PAIRS, FOURS = TableSizes(2, 2), TableSizes(4, 4)
FINISH = [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


def groups(seating):
    return [sorted(table) for table in seating.tables]


def ladder(players, sizes=FOURS, finish=FINISH, earlier=(), byes=(), **rules):
    history = [*earlier, PastRound(finish, byes)]
    return seat_up_and_down(players, sizes, finish, history, 1, constraints=Constraints(**rules))


def test_winners_move_up_and_last_places_down():
    assert groups(ladder(range(12))) == [[0, 1, 2, 4], [3, 5, 6, 8], [7, 9, 10, 11]]


def test_at_tables_of_two_only_the_ends_of_the_ladder_stay():
    assert groups(ladder(range(6), PAIRS, [[0, 1], [2, 3], [4, 5]])) == [[0, 2], [1, 4], [3, 5]]


def test_a_drop_leaves_a_short_table_on_the_ladder():
    seating = ladder([each for each in range(12) if each != 1], TableSizes(3, 4))
    assert groups(seating) == [[0, 2, 4], [3, 5, 6, 8], [7, 9, 10, 11]]


def test_the_ladder_closes_up_when_a_table_goes():
    assert groups(ladder([0, 3, 4, 5, 7, 8, 9, 11])) == [[0, 3, 4, 5], [7, 8, 9, 11]]


def test_late_entrants_join_at_the_bottom():
    assert groups(ladder(range(16))) == [*groups(ladder(range(12))), [12, 13, 14, 15]]


def test_a_bye_returns_to_the_same_rung_and_passes_to_the_lowest():
    earlier = [PastRound([[0, 1, 2, 12], [4, 5, 6, 7], [8, 9, 10, 11]], [3])]
    seating = ladder(range(13), earlier=earlier, byes=[12])
    assert (groups(seating), seating.byes) == ([[0, 1, 2, 4], [3, 5, 8, 12], [6, 7, 9, 10]], [11])


def test_a_winner_with_a_fixed_table_stays_there():
    seating = ladder(range(12), fixed_tables={8: 3})
    assert groups(seating)[0] == [0, 1, 2, 4]
    assert groups(seating)[2] == [7, 8, 10, 11]


def test_the_first_round_of_a_ladder_is_drawn():
    one, other = (seat_up_and_down(range(12), FOURS, [], [], seed) for seed in (1, 2))
    assert sorted(one.players) == list(range(12))
    assert groups(one) != groups(other)


@pytest.mark.parametrize(
    ("count", "sizes", "tables", "byes"),
    [
        (12, FOURS, [[1, 6, 7, 12], [2, 5, 8, 11], [3, 4, 9, 10]], []),
        (10, TableSizes(3, 4), [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]], []),
        (10, FOURS, [[3, 6, 7, 10], [4, 5, 8, 9]], [1, 2]),
        (8, PAIRS, [[1, 8], [2, 7], [3, 6], [4, 5]], []),
    ],
)
def test_a_snake(count, sizes, tables, byes):
    seating = seat_snake(range(1, count + 1), sizes)
    assert (seating.tables, seating.byes) == (tables, byes)


@pytest.mark.parametrize(
    ("rules", "tables"),
    [
        (Constraints([[1, 12], [1, 2], [3, 5]]), [[1, 6, 7, 11], [2, 5, 8, 12], [3, 4, 9, 10]]),
        (Constraints(fixed_tables={1: 3}), [[2, 5, 8, 11], [3, 4, 9, 10], [1, 6, 7, 12]]),
        (Constraints(fixed_tables={6: 1, 12: 2}), [[1, 6, 7, 11], [2, 5, 8, 12], [3, 4, 9, 10]]),
    ],
)
def test_a_snake_bends_by_the_smallest_change_of_seeds(rules, tables):
    seating = seat_snake(range(1, 13), FOURS, constraints=rules)
    assert seating.tables == tables


@pytest.mark.parametrize("count", [24, 400])
def test_swiss_leaders_with_different_fixed_tables_part_but_stay_near_the_top(count):
    rules = Constraints(fixed_tables={0: 6, 1: 4})
    seating = seat_round(range(count), FOURS, [], 1, range(count), constraints=rules)
    assert sorted(chain(seating.tables[5], seating.tables[3])) == list(range(8))


def test_closeness_first_accepts_a_rematch():
    history = [PastRound([[0, 1], [2, 3]])]
    seating = seat_round(range(4), PAIRS, history, 1, range(4), closeness_first=True)
    assert groups(seating) == [[0, 1], [2, 3]]


def test_a_blind_draw_takes_no_notice_of_rematches():
    history = [PastRound([[0, 1], [2, 3]])]
    draws = (seat_at_random(range(4), PAIRS, history, seed) for seed in range(30))
    assert {min(groups(seating))[1] for seating in draws} == {1, 2, 3}


def test_a_blind_draw_shares_the_byes():
    history = []
    for _round in range(5):
        seating = seat_at_random(range(10), FOURS, history, 1)
        history.append(PastRound(seating.tables, seating.byes))
    assert sorted(chain(*(past.byes for past in history))) == list(range(10))
