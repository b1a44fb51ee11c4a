"""The allotment, against trying every way of seating everyone."""

from itertools import combinations, product
from random import Random

import pytest

from tournaments.seating.allotment import Offer, Problem, allot, programs, solving


def any_problem(dice, people=6, tables=3):
    offers = []
    for table in range(tables):
        fewest = dice.randint(1, 4)
        seated = [100 + 10 * table + each for each in range(dice.randint(0, min(fewest, 2)))]
        offers.append(Offer(fewest, fewest + dice.randint(0, 2), tuple(seated)))
    games, choices = [dice.randrange(tables) for _ in offers], {}
    for player in range(people):
        liked = dice.sample(range(tables), dice.randint(1, tables))
        choices[player] = {t: liked.index(game) for t, game in enumerate(games) if game in liked}
    everyone = sorted([*choices, *(each for offer in offers for each in offer.seated)])
    met = {pair: dice.randint(1, 9) for pair in combinations(everyone, 2) if dice.random() < 0.4}
    return Problem(offers, choices, met)


def merit(problem, plan):
    """None if it breaks a rule. Less is better."""
    seated = company = 0
    for index, offer in enumerate(problem.tables):
        new = [player for player, table in plan.items() if table == index]
        here = sorted([*new, *offer.seated])
        if new and not offer.fewest <= len(here) <= offer.most:
            return None
        seated += len(here) if len(here) >= offer.fewest else 0
        company += sum(problem.met.get(pair, 0) for pair in combinations(here, 2) if pair[0] in new)
    return -seated, sum(problem.choices[player][table] for player, table in plan.items()), company


def brute_force(problem):
    options = [[None, *tables] for tables in problem.choices.values()]
    plans = ({p: t for p, t in enumerate(each) if t is not None} for each in product(*options))
    return min(filter(None, (merit(problem, plan) for plan in plans)))


def test_a_small_night_is_the_best_by_all_three_aims():
    for seed in range(80):
        problem = any_problem(Random(seed))
        found = allot(problem, seed)
        assert (merit(problem, found.plan), found.proven) == (brute_force(problem), 3), seed


def test_varying_company_never_costs_a_chair_or_a_choice(monkeypatch):
    monkeypatch.setattr(programs, "_MOST_PAIRS", -1)
    for seed in range(80, 120):
        problem = any_problem(Random(seed))
        found, best = allot(problem, seed), brute_force(problem)
        assert merit(problem, found.plan)[:2] == best[:2], seed
        assert found.proven == (2 if merit(problem, found.plan)[2] else 3)


def test_a_large_night_parts_last_weeks_tables():
    met = {
        pair: 1 for first in range(0, 40, 4) for pair in combinations(range(first, first + 4), 2)
    }
    problem = Problem([Offer(4, 4)] * 10, {p: dict.fromkeys(range(10), 0) for p in range(40)}, met)
    assert merit(problem, allot(problem).plan) == (-40, 0, 0)


def test_one_more_chair_outweighs_everyones_first_choice():
    choices = {0: {0: 0, 1: 9}, 1: {0: 0, 1: 9}, 2: {1: 0}}
    assert allot(Problem([Offer(2, 2), Offer(3, 3)], choices)).plan == {0: 1, 1: 1, 2: 1}


@pytest.mark.parametrize("seed", range(3))
def test_with_no_time_it_still_seats_people_by_the_rules_and_claims_nothing(monkeypatch, seed):
    monkeypatch.setattr(solving, "_SECONDS", 0)
    problem = any_problem(Random(seed), people=40, tables=12)
    found = allot(problem)
    assert merit(problem, found.plan)[0] <= -20
    assert found.proven == 0
