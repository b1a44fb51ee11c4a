from collections import Counter
from itertools import chain, combinations

import pytest

from tests.support.evening import refused
from tournaments.seating import TableSizes
from tournaments.seating.fixtures.planner import League, games_in, plan_fixtures


def planned(count, size, smallest=None, **more):
    league = League([[*range(count)]], TableSizes(smallest or size, size), **more)
    rounds = plan_fixtures(league, seed=1)
    assert all(max(games_in([tables]).values()) == 1 for tables in rounds)
    return rounds


def meetings(rounds, count):
    met = Counter(pair for table in chain(*rounds) for pair in combinations(sorted(table), 2))
    return {met[pair] for pair in combinations(range(count), 2)}


@pytest.mark.parametrize(
    ("count", "size", "games", "met"),
    [
        (4, 4, 3, {3}),
        (6, 4, 4, {2, 3}),
        (7, 3, 3, {1}),
        (7, 4, 4, {2}),
        (8, 4, 7, {3}),
        (10, 4, 6, {2}),
        (13, 4, 4, {1}),
        (15, 3, 7, {1}),
        (50, 4, 8, {0, 1}),
    ],
)
def test_everyone_plays_as_often_and_meets_evenly(count, size, games, met):
    rounds = planned(count, size)
    assert games_in(rounds) == dict.fromkeys(range(count), games)
    assert meetings(rounds, count) == met


def test_games_that_do_not_fill_the_tables_need_short_ones():
    with refused("uneven_games") as caught:
        planned(7, 4, games=5)
    assert "Have 8 games each" in caught.value.message
    rounds = planned(7, 4, smallest=3, games=5)
    assert Counter(map(len, chain(*rounds))) == {4: 8, 3: 1}
    assert {*games_in(rounds).values()} == {5}


def test_those_who_are_kept_apart_never_meet():
    assert not any({0, 1} <= {*table} for table in chain(*planned(9, 3, apart=[[0, 1]])))


def test_a_newcomer_displaces_others_so_that_nobody_has_an_extra_game():
    drawn = planned(7, 4)
    later = [(index, 0) for index in range(2, 7)]
    rounds = planned(8, 4, drawn=drawn, open_rounds=range(2, 7), movable=later)
    assert games_in(rounds) == dict.fromkeys(range(8), 4)
    assert rounds[:2] == drawn[:2]


def test_with_nothing_to_move_extra_games_are_shared_out():
    games = games_in(planned(8, 4, drawn=planned(7, 4)))
    assert games.pop(7) == 4
    assert {*games.values()} == {5, 6}
