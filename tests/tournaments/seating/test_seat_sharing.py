from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from tournaments.seating import PastRound, Seating, TableSizes, plan_rounds, seat_round
from tournaments.seating.layout import cut
from tournaments.seating.seat_sharing import share_seats


def repeats(*tables):
    had = Counter(pair for table in tables for pair in enumerate(table))
    return had.total() - len(had)


def tables_of(rounds):
    return [table for each in rounds for table in each.tables]


def dealt(rng, sizes, rounds):
    players = range(sum(sizes))
    return [Seating(cut(rng.sample(players, len(players)), sizes)) for _ in range(rounds)]


def partners(table, sides):
    return {frozenset(p for p, own in zip(table, sides, strict=True) if own == s) for s in sides}


@pytest.mark.parametrize(
    "sides",
    [(0,) * 2, (0,) * 4, (0,) * 6, (1, 2, 1, 2), (1, 2, 2, 2), (1, 2, 1, 2, 1), (1, 2, 3) * 2],
)
def test_a_round_has_the_fewest_repeats_that_its_locks_and_partners_allow(sides):
    rng, size = Random(1), len(sides)
    for _case in range(25):
        *history, drawn = dealt(rng, [size, size], rng.randint(2, size + 1))
        locked = rng.sample(range(2 * size), rng.randrange(3))
        [shared] = share_seats([drawn], history, locked, {size: sides})
        had = {pair for table in tables_of(history) for pair in enumerate(table)}
        for before, after in zip(drawn.tables, shared.tables, strict=True):
            held = [(seat, player) for seat, player in enumerate(before) if player in locked]
            allowed = {
                order: len(had.intersection(enumerate(order)))
                for order in permutations(before)
                if all(order[seat] == player for seat, player in held)
                and partners(order, sides) == partners(before, sides)
            }
            assert allowed[tuple(after)] == min(allowed.values())


@pytest.mark.parametrize(("sizes", "played", "left"), [([3, 3], 1, 2), ([3, 2], 1, 3), ([4], 2, 2)])
def test_a_plan_has_the_fewest_repeats_whatever_was_played(sizes, played, left):
    rng = Random(2)
    for _case in range(3 if sizes == [3, 3] else 10):
        history, plan = dealt(rng, sizes, played), dealt(rng, sizes, left)
        past, orders = tables_of(history), product(*map(permutations, tables_of(plan)))
        fewest = min(repeats(*past, *each) for each in orders)
        assert repeats(*past, *tables_of(share_seats(plan, history))) == fewest


@pytest.mark.parametrize(("size", "tables"), [(3, 7), (4, 5), (4, 100), (7, 5)])
def test_any_full_tables_give_each_player_every_seat_in_each_cycle(size, tables):
    plan = dealt(Random(3), [size] * tables, 2 * size)
    shared = share_seats(plan, [])
    assert [*map(sorted, tables_of(shared))] == [*map(sorted, tables_of(plan))]
    assert repeats(*tables_of(shared[:size])) == repeats(*tables_of(shared[size:])) == 0


def test_a_plan_keeps_its_partners_and_its_first_rounds_locks():
    plan, sides = dealt(Random(4), [4, 4, 4], 4), (1, 2, 1, 2)
    shared = share_seats(plan, [], plan[0].tables[0][:1], {4: sides})
    assert shared[0].tables[0][0] == plan[0].tables[0][0]
    for before, after in zip(tables_of(plan), tables_of(shared), strict=True):
        assert partners(after, sides) == partners(before, sides)
    assert repeats(*tables_of(shared)) < repeats(*tables_of(plan)) / 2


def test_nobody_moves_for_nothing():
    history = [PastRound([[1, 2], [3, 4]])]
    assert share_seats([Seating([[3, 1], [4, 2]])], history)[0].tables == [[3, 1], [4, 2]]


def test_twenty_riichi_players_repeat_a_wind_only_where_their_table_forces_it():
    assert repeats(*tables_of(plan_rounds(range(20), TableSizes(4, 4), 4))) == 0
    history, rng = [], Random(5)
    for _round in range(4):
        drawn = seat_round(range(20), TableSizes(4, 4), history, 5, rng.sample(range(20), 20))
        past = tables_of(history)
        for table in drawn.tables:
            assert repeats(*past, table) == min(repeats(*past, x) for x in permutations(table))
        history.append(drawn)
