"""Each two meet once, or twice, whoever comes and goes."""

from collections import Counter
from itertools import combinations
from math import ceil
from random import Random

import pytest

from tests.support.evening import refused
from tournaments.seating import Constraints, PastRound, plan_round_robin, round_robin_rounds


def meetings(rounds):
    return Counter(tuple(sorted(table)) for each in rounds for table in each.tables)


def owed(players, history, legs):
    met = meetings(history)
    return +Counter({pair: legs - met[pair] for pair in combinations(sorted(players), 2)})


def fewest_rounds(games, tables):
    """Nobody plays twice in a round, and a round has only so many tables."""
    each = Counter(player for pair in games.elements() for player in pair)
    return max(*each.values(), ceil(games.total() / min(tables, len(each) // 2)))


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("count", [2, 3, 6, 7, 20, 33])
def test_an_undisturbed_field_takes_the_usual_rounds(count, legs):
    plan = plan_round_robin(range(count), legs=legs)
    assert len(plan) == legs * round_robin_rounds(count)
    assert meetings(plan) == owed(range(count), [], legs)
    assert meetings(plan[: len(plan) // legs]) == owed(range(count), [], 1)
    # So in the return game, the other one goes first.
    assert max(Counter(tuple(at) for each in plan for at in each.tables).values()) == 1


@pytest.mark.parametrize("seed", range(60))
def test_drops_breaks_and_late_entries_cause_no_rematch_and_waste_no_round(seed):
    rng = Random(seed)
    legs, tables = rng.choice([1, 1, 2]), rng.choice([None, None, 2, 3])
    here, away = list(range(rng.randint(3, 10))), []
    history, rest = [], ()
    while games := owed(here, history, legs):
        plan = plan_round_robin(here, history, seed, legs=legs, max_tables=tables, previous=rest)
        assert meetings(plan) == games
        assert len(plan) <= fewest_rounds(games, tables or len(here)) + 1
        for each in plan:
            assert sorted(each.players) == sorted(here)
            assert 0 < len(each.tables) <= (tables or len(here))
        now, *rest = plan
        if len(now.tables) != tables:
            assert not games.keys() & set(combinations(sorted(now.byes), 2))
        history.append(PastRound(now.tables))
        what = rng.random() if len(history) < 10 else 1
        if what < 0.2 and len(here) > 2:
            away.append(here.pop(rng.randrange(len(here))))
        elif what < 0.3 and away:
            here.append(away.pop())
        elif what < 0.45:
            here.append(len(here) + len(away))
    with refused("all_met"):
        plan_round_robin(here, history, legs=legs)


def test_a_plan_that_is_followed_stays_as_it_was():
    first, *rest = plan_round_robin(range(9), seed=1)
    again = plan_round_robin(range(9), [PastRound(first.tables)], seed=2, previous=rest)
    assert [meetings([each]) for each in again] == [meetings([each]) for each in rest]


def test_those_who_share_a_fixed_table_take_turns_at_it():
    rules = Constraints(apart=[[4, 5]], fixed_tables={0: 7, 1: 7, 2: 7})
    plan = plan_round_robin(range(6), constraints=rules)
    assert meetings(plan) == owed(range(6), [PastRound([[4, 5]])], 1)
    for each in plan:
        for number, table in zip(each.numbers, each.tables, strict=True):
            assert (number == 7) == (min(table) < 3)
    assert len(plan) == 12


def test_locks_hold_in_the_first_round():
    locks = {0: (3, 2), 1: (3, 1), 2: (1, 2)}
    plan = plan_round_robin(range(7), constraints=Constraints(locked_seats=locks, locked_byes=[6]))
    tables = dict(zip(plan[0].numbers, plan[0].tables, strict=True))
    assert (tables[3], tables[1][1], plan[0].byes) == ([1, 0], 2, [6])
    assert (meetings(plan), len(plan)) == (owed(range(7), [], 1), 7)


@pytest.mark.parametrize(
    "rules", [Constraints(locked_seats={0: (1, 1), 1: (1, 2)}), Constraints(locked_byes=[2])]
)
def test_locks_that_leave_only_a_rematch_are_refused(rules):
    with refused("contradiction"):
        plan_round_robin(range(3), [PastRound([[0, 1]])], constraints=rules)


def test_a_very_large_field_is_seated_a_round_at_a_time():
    history = []
    for joined in (0, 0, 1, 2, 2):
        [now] = plan_round_robin(range(joined, 200 + 2 * joined), history)
        history.append(PastRound(now.tables))
        assert len(now.byes) <= 2
    assert max(meetings(history).values()) == 1
