import pickle
from random import Random

import pytest

from tournaments.errors import Refused
from tournaments.seating import (
    Constraints,
    PastRound,
    TableSizes,
    check_constraints,
    fewest_byes,
    plan_rounds,
    review_seating,
    seat_at_random,
    seat_round,
    seat_snake,
    seat_up_and_down,
    split_players,
)

NAMES = dict(enumerate(["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]))

WAYS = {
    "plan": lambda players, sizes, history, rules: plan_rounds(
        players, sizes, 2, history, constraints=rules
    ),
    "rotation": lambda players, sizes, history, rules: [
        seat_round(players, sizes, history, 1, constraints=rules)
    ],
    "swiss": lambda players, sizes, history, rules: [
        seat_round(players, sizes, history, 1, players, constraints=rules)
    ],
    "closeness": lambda players, sizes, history, rules: [
        seat_round(players, sizes, history, 1, players, closeness_first=True, constraints=rules)
    ],
    "random": lambda players, sizes, history, rules: [
        seat_at_random(players, sizes, history, 1, constraints=rules)
    ],
    "ladder": lambda players, sizes, history, rules: [
        seat_up_and_down(
            players, sizes, history[-1].tables if history else [], history, 1, constraints=rules
        )
    ],
    "snake": lambda players, sizes, history, rules: [seat_snake(players, sizes, constraints=rules)],
}
every_way = pytest.mark.parametrize("seat", WAYS.values(), ids=WAYS)


def places(seating):
    return {
        player: (number, seat)
        for number, table in zip(seating.numbers, seating.tables, strict=True)
        for seat, player in enumerate(table, 1)
    }


def satisfiable_event(seed):
    """The constraints are read off a seating, so some seating meets them all."""
    rng = Random(seed)
    smallest = rng.randint(2, 5)
    sizes = TableSizes(smallest, smallest + rng.randint(0, 1), max_tables=rng.choice([None, 99, 4]))
    count = rng.randint(150, 250) if seed % 6 == 0 else rng.randint(8, 30)
    earlier = seat_at_random(range(count), sizes, [], seed)
    players = rng.sample(range(count + 3), count)
    witness = seat_at_random(players, sizes, [], seed)
    where = {player: (table * 3, seat) for player, (table, seat) in places(witness).items()}
    rules = Constraints(
        apart=[[rng.choice(table) for table in witness.tables[:3]], [-1, players[0]]],
        fixed_tables={-1: 1} | {each: where[each][0] for each in rng.sample(sorted(where), 3)},
        locked_seats={each: where[each] for each in rng.sample(sorted(where), 3)},
    )
    return players, sizes, [PastRound(earlier.tables, earlier.byes)], rules


@every_way
@pytest.mark.parametrize("seed", range(8))
def test_constraints_hold_through_drops_and_late_entries(seat, seed):
    players, sizes, history, rules = satisfiable_event(seed)
    plan = seat(players, sizes, history, rules)
    split = split_players(len(players) - fewest_byes(len(players), sizes), sizes)
    assert places(plan[0]).items() >= rules.locked_seats.items()
    for seating in plan:
        assert sorted(seating.players) == sorted(players)
        assert sorted(map(len, seating.tables), reverse=True) == split
        assert list(seating.numbers) == sorted(set(seating.numbers))
        review = review_seating(seating, history, rules)
        assert (review.misplaced, review.together) == ([], [])


@every_way
def test_a_far_fixed_table_replaces_the_last_number(seat):
    seating = seat(range(20), TableSizes(4, 4), [], Constraints(fixed_tables={7: 12}))[0]
    assert seating.numbers == (1, 2, 3, 4, 12)
    assert 7 in seating.tables[-1]


@every_way
def test_a_fixed_table_outweighs_keeping_apart_and_the_review_says_so(seat):
    rules = Constraints(apart=[[0, 1]], fixed_tables={0: 2, 1: 2})
    seating = seat(range(8), TableSizes(4, 4), [], rules)[0]
    [(a, b, table)] = review_seating(seating, [], rules).together
    assert ({a, b}, table) == ({0, 1}, 1)


@every_way
def test_a_locked_player_never_gets_the_bye(seat):
    rules = Constraints(locked_seats={0: (1, 2), 1: (1, 1), 3: (1, 4), 4: (1, 3)})
    seating = seat(range(5), TableSizes(4, 4), [PastRound([[0, 1, 3, 4]], [2])], rules)[0]
    assert (seating.tables, seating.byes) == ([[1, 0, 4, 3]], [2])


def test_a_player_with_a_fixed_table_takes_a_turn_at_byes():
    plan = plan_rounds(range(5), TableSizes(2, 2), 5, constraints=Constraints(fixed_tables={0: 2}))
    assert sorted(player for seating in plan for player in seating.byes) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("fixed", "locked", "message"),
    [
        ({}, {0: (2, 1), 1: (2, 1)}, "Ana and Bo are both locked to seat 1 at table 2."),
        ({0: 1}, {0: (2, 1)}, "Ana is locked at table 2 but has table 1 fixed."),
        ({}, {9: (1, 4)}, "Player 9 is locked to seat 4, but table 1 seats 3."),
        ({}, {0: (1, 0)}, "Ana is locked to seat 0, but table 1 seats 3."),
        ({0: 0}, {}, "There is no table 0 for Ana: tables are numbered from 1."),
        (
            {0: 1, 1: 1, 2: 1},
            {3: (1, 1)},
            "Table 1 seats 3, but more are held to it: Ana, Bo, Cy, Di.",
        ),
        (
            {0: 1, 1: 2, 2: 5},
            {},
            "Players are held to more tables than the 2 in use: "
            "table 1 for Ana; table 2 for Bo; table 5 for Cy.",
        ),
    ],
)
def test_contradictions_are_named_before_anyone_plays(fixed, locked, message):
    with pytest.raises(Refused) as refusal:
        check_constraints(Constraints((), fixed, locked, NAMES), TableSizes(2, 3, max_tables=2))
    assert (refusal.value.code, refusal.value.message) == ("contradiction", message)


@every_way
@pytest.mark.parametrize(
    ("count", "fixed", "locked", "message"),
    [
        (4, {0: 1, 1: 2, 2: 3}, {}, "than the 2 in use: table 1 for Ana; table 2 for Bo; table 3"),
        (4, {}, {0: (1, 3)}, "Ana is locked to seat 3, but table 1 seats 2"),
        (5, {}, {0: (1, 3), 1: (2, 3)}, "1 of that size: table 1 for Ana; table 2 for Bo"),
    ],
)
def test_some_contradictions_depend_on_who_plays(seat, count, fixed, locked, message):
    rules, sizes = Constraints((), fixed, locked, NAMES), TableSizes(2, 3)
    check_constraints(rules, sizes)
    with pytest.raises(Refused, match=message) as refusal:
        seat(range(count), sizes, [], rules)
    assert refusal.value.code == "contradiction"


def test_what_crosses_to_a_child_process_can_be_pickled():
    players, sizes, history, rules = satisfiable_event(1)
    seating = seat_round(players, sizes, history, 1, constraints=rules)
    crossing = (rules, seating, review_seating(seating, history, rules))
    assert pickle.loads(pickle.dumps(crossing)) == crossing
