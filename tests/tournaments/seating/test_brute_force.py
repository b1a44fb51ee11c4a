"""Small fields, where every seating can be tried. The goals are restated here from the manual."""

from collections import Counter
from itertools import chain, combinations, product
from random import Random

import pytest

from tournaments.seating import (
    Constraints,
    PastRound,
    Seating,
    TableSizes,
    plan_rounds,
    review_plan,
    review_seating,
    seat_at_random,
    seat_round,
)


def partitions(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for company in combinations(players[1:], size - 1):
            left = [player for player in players[1:] if player not in company]
            yield from ([(players[0], *company), *more] for more in partitions(left, rest))


def seatings_like(seating):
    players, sizes = sorted(seating.players), [len(table) for table in seating.tables]
    return [
        Seating(tables, byes)
        for byes in combinations(players, len(seating.byes))
        for tables in partitions([player for player in players if player not in byes], sizes)
    ]


def pairs(rounds):
    return [pair for each in rounds for t in each.tables for pair in combinations(sorted(t), 2)]


def at_short(round_):
    full = max(map(len, round_.tables))
    return [player for table in round_.tables if len(table) < full for player in table]


def squares(turns):
    return sum(times**2 for times in Counter(chain(*turns)).values())


def goals(plan, history, apart=()):
    met = Counter(pairs([*history, *plan]))
    return {
        "apart": sum(pair in apart for pair in pairs(plan)),
        "most": max(met.values()),
        "repeats": met.total() - len(met),
        "byes": squares(each.byes for each in (*history, *plan)),
        "short": squares(map(at_short, (*history, *plan))),
    }


def distance(seating):
    """Players are ranked by id, counting only those who are seated."""
    place = {player: at for at, player in enumerate(sorted(chain(*seating.tables)))}
    return sum((place[a] - place[b]) ** 2 for a, b in pairs([seating]))


def small_event(seed, shapes):
    rng = Random(seed)
    count, smallest, largest = shapes[seed % len(shapes)]
    sizes = TableSizes(smallest, largest)
    draws = [
        seat_at_random(range(count), sizes, [], rng.random()) for _ in range(rng.randint(1, 4))
    ]
    apart = rng.sample(list(combinations(range(count), 2)), rng.randint(0, 2))
    return range(count), sizes, [PastRound(each.tables, each.byes) for each in draws], apart


SHAPES = [(8, 2, 2), (7, 2, 2), (8, 4, 4), (7, 3, 3), (8, 2, 3), (7, 3, 4), (9, 3, 3), (9, 4, 4)]


@pytest.mark.parametrize("seed", range(24))
def test_a_round_is_the_best_by_the_goals_in_order(seed):
    players, sizes, history, apart = small_event(seed, SHAPES)
    seating = seat_round(players, sizes, history, seed, constraints=Constraints(apart))
    best = min(tuple(goals([each], history, apart).values()) for each in seatings_like(seating))
    assert tuple(goals([seating], history, apart).values()) == best


@pytest.mark.parametrize("closeness_first", [False, True])
@pytest.mark.parametrize("seed", range(16))
def test_a_swiss_round_is_the_best_by_the_goals_in_order(seed, closeness_first):
    players, sizes, history, _apart = small_event(seed, SHAPES)

    def key(seating):
        cost = goals([seating], history)
        if closeness_first:
            return distance(seating), cost["most"], cost["repeats"], cost["byes"], cost["short"]
        lowest_bye = [-player for player in seating.byes]
        return cost["most"], cost["repeats"], cost["byes"], lowest_bye, distance(seating)

    seating = seat_round(players, sizes, history, seed, players, closeness_first=closeness_first)
    assert key(seating) == min(map(key, seatings_like(seating)))


@pytest.mark.parametrize("seed", range(10))
def test_a_plan_is_the_best_by_the_goals_in_order_and_its_label_is_honest(seed):
    shapes = [(6, 2, 2), (5, 2, 2), (6, 3, 3), (5, 2, 3), (7, 3, 4)]
    players, sizes, history, apart = small_event(seed, shapes)
    history = history[: seed % 3]
    plan = plan_rounds(players, sizes, 2, history, seed, constraints=Constraints(apart))
    costs = [goals(each, history, apart) for each in product(seatings_like(plan[0]), repeat=2)]
    assert tuple(goals(plan, history, apart).values()) == min(tuple(c.values()) for c in costs)
    before = len(pairs(history)) - len(set(pairs(history)))
    review = review_plan(plan, history)
    assert review.unavoidable <= min(cost["repeats"] for cost in costs) - before <= review.repeats


@pytest.mark.parametrize("seed", range(40))
def test_the_bound_on_a_hand_made_plan_never_exceeds_the_true_minimum(seed):
    rng = Random(seed)

    def by_hand(players):
        order = rng.sample(players, len(players))
        first, second = rng.choice([(2, 2), (3, 2), (4, 0), (5, 0), (3, 0), (4, 1)])
        tables = [table for table in (order[:first], order[first : first + second]) if table]
        return Seating(tables, order[first + second :])

    history = [by_hand(range(7)) for _round in range(rng.randint(0, 3))]
    plan = [by_hand(range(5)) for _round in range(rng.randint(1, 3))]
    met = set(pairs(history))
    options = [[set(pairs([each])) for each in seatings_like(seating)] for seating in plan]
    most_new = max(len(set().union(*choice) - met) for choice in product(*options))
    review = review_plan(plan, history)
    assert review.unavoidable <= len(pairs(plan)) - most_new <= review.repeats


def test_seat_balance_never_outweighs_a_rematch():
    # Only rematches would give every table someone who has not gone first.
    history = [PastRound([pair]) for pair in ([0, 1], [2, 3], [0, 3], [2, 1])]
    seating = seat_round(range(4), TableSizes(2, 2), history, 1)
    assert sorted(map(sorted, seating.tables)) == [[0, 2], [1, 3]]


def test_a_rematch_outweighs_a_second_bye_and_the_review_says_so():
    history = [PastRound([[0, 1]], [2]), PastRound([[1, 2]]), PastRound([], [1])]
    review = review_seating(seat_round(range(3), TableSizes(2, 2), history, 1), history)
    assert (review.repeats, review.repeat_byes) == (0, [1])


@pytest.mark.parametrize("seed", range(6))
def test_first_seats_are_as_even_as_the_tables_allow(seed):
    players, sizes, history, _apart = small_event(seed, [(6, 3, 3), (5, 2, 2), (7, 3, 4)])
    plan = plan_rounds(players, sizes, 3, history, seed)
    earlier = [table[0] for past in history for table in past.tables]
    tables = [table for seating in plan for table in seating.tables]
    best = min(squares([earlier, firsts]) for firsts in product(*tables))
    assert squares([earlier, [table[0] for table in tables]]) == best


@pytest.mark.parametrize("seed", range(3))
def test_swiss_pairs_find_the_one_way_to_avoid_a_rematch(seed):
    # Only neighbours in a chain are strangers, so a wrong pair at one end strands the other end.
    line = Random(seed).sample(range(60), 60)
    strangers = {frozenset(line[at : at + 2]) for at in range(59)}
    met = [pair for pair in combinations(range(60), 2) if frozenset(pair) not in strangers]
    seating = seat_round(range(60), TableSizes(2, 2), [PastRound(met)], seed, range(60))
    assert set(map(frozenset, seating.tables)) == {
        frozenset(line[at : at + 2]) for at in range(0, 60, 2)
    }
