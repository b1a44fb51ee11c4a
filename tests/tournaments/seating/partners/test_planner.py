"""Plans of rotating partners, counted here without any of the planner's own counting."""

import csv
from collections import Counter, defaultdict
from dataclasses import replace
from io import StringIO
from itertools import combinations
from random import Random

import pytest
from django.core.management import call_command

from scripts.whist_starters import find
from tournaments.seating import Constraints, PastRound, Seating, TableSizes
from tournaments.seating.draws import Draw
from tournaments.seating.partners.planner import plan_chart, plan_partners
from tournaments.seating.partners.review import review_partners
from tournaments.seating.partners.whist import starters


def draw(players, rounds, tables=None, **more):
    players = range(1, players + 1) if isinstance(players, int) else players
    return Draw(list(players), TableSizes(4, 4, None, tables), 1, rounds_left=rounds, **more)


def plan(*args, **more):
    return list(plan_partners(draw(*args, **more)).plan)


def counted(rounds):
    partners, opponents = Counter(), Counter()
    for a, b, c, d in (table for each in rounds for table in each.tables):
        partners.update(map(frozenset, ((a, c), (b, d))))
        opponents.update(map(frozenset, ((a, b), (b, c), (c, d), (d, a))))
    return partners, opponents


def assert_perfect(rounds, players, times=1):
    pairs = [frozenset(each) for each in combinations(range(1, players + 1), 2)]
    assert counted(rounds) == (dict.fromkeys(pairs, times), dict.fromkeys(pairs, 2 * times))


def assert_rests_are_even(rounds, players):
    rests = Counter(dict.fromkeys(players, 0))
    for each in rounds:
        assert sorted(each.players) == sorted(players)
        rests.update(each.byes)
        assert max(rests.values()) - min(rests.values()) <= 1


@pytest.mark.parametrize("players", [n for n in range(4, 42) if n % 4 < 2])
def test_every_4n_and_4n_plus_1_up_to_41_has_a_perfect_schedule(players):
    rounds = plan(players, players - 1 + players % 4)
    assert_perfect(rounds, players)
    assert_rests_are_even(rounds, range(1, players + 1))


@pytest.mark.parametrize("players", [n for n in range(10, 42) if n % 8 in (2, 3, 7)])
def test_most_other_numbers_have_opponents_once_or_twice(players):
    rounds = plan(players, players)
    partners, opponents = counted(rounds)
    assert ({*partners.values()}, {*opponents.values()}) == ({1}, {1, 2})
    assert len(opponents) == players * (players - 1) // 2
    assert_rests_are_even(rounds, range(1, players + 1))


@pytest.mark.parametrize("players", [8, 9, 10, 11, 12, 13])
def test_the_script_finds_the_stored_starters(players):
    assert [list(table) for table in find(players).tables] == starters()[players].tables


def test_the_seat_command_prints_a_perfect_schedule():
    out, err, tables = StringIO(), StringIO(), defaultdict(list)
    call_command("seat", "--players=8", "--partners", stdout=out, stderr=err)
    for row in csv.DictReader(out.getvalue().splitlines()):
        tables[row["round"], row["table"]].append(int(row["player"]))
    assert_perfect([PastRound(tables.values())], 8)
    assert "A perfect schedule" in err.getvalue()


def test_twice_the_rounds_are_two_perfect_schedules():
    rounds = plan(9, 18)
    assert_perfect(rounds[:9], 9)
    assert_perfect(rounds, 9, times=2)


@pytest.mark.parametrize(("players", "played"), [(8, 1), (13, 2), (16, 6), (41, 2)])
def test_a_perfect_schedule_is_taken_up_again_with_no_plan_and_seats_shared_out(players, played):
    whole = players - 1 + players % 4
    past = [PastRound(each.tables, each.byes) for each in plan_chart(draw(players, whole)).plan]
    assert_perfect(past[:played] + plan(players, whole - played, history=past[:played]), players)


@pytest.mark.parametrize(
    ("players", "rounds", "tables"), [(6, 7, None), (7, 10, None), (14, 14, None), (14, 9, 2)]
)
def test_other_numbers_repeat_no_partner_and_sit_out_evenly(players, rounds, tables):
    found = plan(players, rounds, tables)
    assert (len(found), max(counted(found)[0].values())) == (rounds, 1)
    assert_rests_are_even(found, range(1, players + 1))


@pytest.mark.parametrize(("players", "rounds"), [(16, 5), (32, 10), (302, 12)])
def test_fewer_rounds_repeat_no_opponent_either(players, rounds):
    partners, opponents = counted(plan(players, rounds))
    assert {*partners.values(), *opponents.values()} == {1}


def test_partners_repeat_only_once_the_new_ones_have_run_out():
    found = plan_partners(draw(6, 10))
    assert max(counted(found.plan[:7])[0].values()) == 1
    assert len(counted(found.plan[:8])[0]) == 15
    assert found.verdict == {"quality": "proven_minimum", "repeats": 5, "unavoidable": 5}


def test_a_seed_gives_one_plan_and_another_seed_another():
    asked = draw(22, 4)
    assert plan_partners(asked) == plan_partners(asked) != plan_partners(replace(asked, seed=2))


@pytest.mark.parametrize("now", [range(2, 13), range(1, 14)])
def test_after_a_drop_or_an_arrival_the_rest_is_planned_round_the_history(now):
    first = plan(12, 11)
    rest = plan(now, 7, history=first[:4], planned=first[4:])
    assert max(counted(first[:4] + rest)[0].values()) == 1
    assert_rests_are_even(rest, now)


def test_a_latecomer_joins_the_back_of_the_queue_to_sit_out():
    past = plan(6, 4)
    rest = plan(7, 6, history=past)
    assert 7 not in {*rest[0].byes, *rest[1].byes}
    assert sum(7 in each.byes for each in rest) == 2
    assert not review_partners(rest, past).out_of_turn


def test_a_plan_stays_until_a_change_by_hand_spoils_it():
    first = plan(22, 5)
    assert plan(22, 4, history=first[:1], planned=first[1:]) == first[1:]
    rest = plan(22, 4, history=first[2:3], planned=first[1:])
    assert max(counted(first[2:3] + rest)[0].values()) == 1


def test_rules_locks_and_fixed_tables_hold():
    rules = Constraints(
        apart=[(1, 2), (3, 4, 5)],
        fixed_tables={6: 2, 7: 9},
        locked_seats={8: (1, 4), 9: (1, 2)},
        locked_byes=[10],
    )
    found = plan(18, 5, constraints=rules)
    assert (found[0].tables[0][1::2], 10 in found[0].byes) == ((9, 8), True)
    for each in found:
        for number, table in zip(each.numbers, each.tables, strict=True):
            assert not rules.together(table)
            assert all(rules.fixed_tables.get(player, number) == number for player in table)
    assert max(counted(found)[0].values()) == 1
    assert_rests_are_even(found, range(1, 19))


def test_one_fixed_table_leaves_a_schedule_perfect():
    found = plan(12, 11, constraints=Constraints(fixed_tables={5: 3}))
    assert_perfect(found, 12)
    assert all(5 in each.tables[2] for each in found)


@pytest.mark.parametrize("seed", range(12))
def test_the_proven_least_is_never_more_than_trying_every_seating_finds(seed):
    dice, players = Random(seed), list(range(4 + seed % 3))
    lines = [dice.sample(players, len(players)) for _round in range(2 + seed)]
    past = [PastRound([line[:4]], line[4:]) for line in lines]
    reviews = [
        review_partners([Seating([table], [p for p in players if p not in table])], past)
        for a, b, c, d in combinations(players, 4)
        for table in ((a, b, c, d), (a, c, b, d), (a, b, d, c))
    ]
    assert reviews[0].unavoidable <= min(each.repeats for each in reviews)
