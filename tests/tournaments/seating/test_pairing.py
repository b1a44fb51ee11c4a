"""Two-player Swiss against every possible pairing. The goals are restated here from the manual."""

import subprocess
import sys
from collections import Counter
from decimal import Decimal
from itertools import chain, combinations
from pathlib import Path
from random import Random

import pytest

from tests.tournaments.seating.test_brute_force import goals, pairs, seatings_like, squares
from tournaments.seating import (
    Constraints,
    PastRound,
    TableSizes,
    pairing,
    seat_at_random,
    seat_round,
)
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout
from tournaments.seating.matching import cheapest_pairs

PAIRS = TableSizes(2, 2)


def swiss(points, history=(), sizes=PAIRS, seed=0, **options):
    """Players who are level are ranked by id."""
    ranking = sorted(points, key=lambda player: (-points[player], player))
    points = {player: Decimal(each) for player, each in points.items()}
    return seat_round(ranking, sizes, history, seed, ranking, points=points, **options)


def gaps(seating, points):
    return sum((points[a] - points[b]) ** 2 for a, b in seating.tables)


def played(count, rounds, rng):
    points, history = dict.fromkeys(range(count), 0), []
    for _round in range(rounds):
        seating = swiss(points, history, seed=rng.random())
        history.append(PastRound(seating.tables, seating.byes))
        for winner in (*map(rng.choice, seating.tables), *seating.byes):
            points[winner] += 1
    return points, history


def random_field(rng):
    count = rng.randint(4, 9)
    sizes = TableSizes(2, 2, max_tables=rng.choice([None, None, None, 2]))
    draws = [
        seat_at_random(rng.sample(range(count), count - rng.randint(0, 1)), sizes, [], rng.random())
        for _round in range(rng.randint(1, 7))
    ]
    steps = sorted((rng.randint(-1, 4) for _player in range(count)), reverse=True)
    unit = rng.choice([1, 3, Decimal("0.5")])
    points = {player: step * unit for player, step in enumerate(steps)}
    fixed, locked = rng.sample(range(count), 2)
    rules = Constraints(
        apart=rng.sample(list(combinations(range(count), 2)), rng.randint(0, 4)),
        fixed_tables={fixed: 7} if rng.random() < 0.3 else {},
        locked_seats={locked: (2, rng.randint(1, 2))} if rng.random() < 0.3 else {},
    )
    return points, [PastRound(each.tables, each.byes) for each in draws], sizes, rules


@pytest.mark.parametrize("closeness_first", [False, True])
@pytest.mark.parametrize("batch", range(4))
def test_a_round_is_the_best_by_the_goals_in_order(batch, closeness_first):
    for seed in range(batch * 25, batch * 25 + 25):
        check_against_every_pairing(seed, closeness_first)


def check_against_every_pairing(seed, closeness_first):
    points, history, sizes, rules = random_field(Random(seed))
    seating = swiss(
        points, history, sizes, seed, constraints=rules, closeness_first=closeness_first
    )
    tables = [table for past in history for table in past.tables]
    games, firsts = Counter(chain(*tables)), Counter(table[0] for table in tables)
    byes = Counter(chain(*(past.byes for past in history)))
    free = points.keys() - rules.locked_seats
    queue = sorted(free, key=lambda player: (byes[player], -games[player], -player))
    due = Counter(points[player] for player in queue[: len(seating.byes)])

    def fairest_starter(table):
        for player, (_table, seat) in rules.locked_seats.items():
            if player in table:
                return player if seat == 1 else sum(table) - player
        return min(table, key=firsts.__getitem__)

    def key(each, starter):
        cost, gap = goals([each], history, rules.apart), gaps(each, points)
        meetings = cost["most"], cost["repeats"], cost["byes"], sum(map(queue.index, each.byes))
        other_points = (Counter(map(points.get, each.byes)) - due).total()
        middle = (other_points, gap, *meetings) if closeness_first else (*meetings, gap)
        starts = squares([firsts.elements(), map(starter, each.tables)])
        return cost["apart"], *middle, starts, sum((a - b) ** 2 for a, b in each.tables)

    possible = [
        each
        for each in seatings_like(seating)
        if free.issuperset(each.byes) and tuple(sorted(rules.held_to)) not in pairs([each])
    ]
    assert TableLayout(list(points), sizes, rules).admits(seating), seed
    best = min(key(each, fairest_starter) for each in possible)
    assert key(seating, fairest_starter) == best, seed
    had = {pair for table in tables for pair in enumerate(table)}
    for table in seating.tables:
        # Only to spare someone a seat that they have had does the other player start.
        spares = len(had & {*enumerate(table)}) < len(had & {*enumerate(table[::-1])})
        assert firsts[table[0]] == firsts[fairest_starter(table)] or spares, seed


def test_among_equal_gaps_in_points_an_even_share_of_starts_comes_before_rank():
    # By rank, 0-2 and 1-3 would be nearer. But 0 and 2 have both started twice.
    history = [PastRound([[0, 1], [2, 3]]), PastRound([[0, 4], [2, 5]])]
    seating = swiss({0: 3, 1: 3, 2: 0, 3: 0}, history)
    assert sorted(map(sorted, seating.tables)) == [[0, 3], [1, 2]]


def test_the_leaders_have_the_first_table_and_the_lowest_without_a_bye_sits_out():
    seating = swiss({0: 0, 1: 1, 2: 2, 3: 5, 4: 6}, [PastRound([], [0])])
    assert ([*map(sorted, seating.tables)], seating.byes) == ([[3, 4], [0, 2]], [1])


def test_of_two_who_have_started_equally_the_one_who_went_second_more_starts():
    history = [PastRound([[0, 9], [1, 8]]), PastRound([[7, 1]], [0])]
    assert {tuple(swiss({0: 1, 1: 1}, history, seed=s).tables[0]) for s in range(8)} == {(1, 0)}


def test_two_who_share_a_fixed_table_meet_there_unless_one_has_the_bye():
    rules = Constraints(fixed_tables={0: 5, 4: 5})
    points = {player: 9 - player for player in range(6)}
    assert sorted(swiss(points, constraints=rules).tables[-1]) == [0, 4]
    del points[5]
    seating = swiss(points, constraints=rules)
    assert (sorted(seating.tables[-1]), seating.numbers[-1], seating.byes) == ([0, 1], 5, [4])


def test_points_that_are_very_fine_or_very_large_still_pair_neighbours():
    points = {0: "999999999999.999999", 1: "999999999998", 2: "0.000001", 3: "-5"}
    seating = swiss({player: Decimal(each) for player, each in points.items()})
    assert [*map(sorted, seating.tables)] == [[0, 1], [2, 3]]


def test_a_shortage_of_tables_benches_the_lowest():
    seating = swiss({player: -player for player in range(100)}, sizes=TableSizes(2, 2, None, 5))
    assert seating.byes == list(range(10, 100))


def test_weighing_only_neighbours_loses_nothing_in_an_ordinary_event(monkeypatch):
    points, history = played(101, 6, Random(1))
    exact = swiss(points, history)
    monkeypatch.setattr(pairing, "_PAIRS_WEIGHED", 1500)
    near = swiss(points, history)
    assert (gaps(near, points), near.byes) == (gaps(exact, points), exact.byes)
    assert len(set(pairs([*history, near]))) == 7 * 50


def test_a_team_that_fills_the_top_of_a_large_field_is_still_kept_apart(monkeypatch):
    monkeypatch.setattr(pairing, "_PAIRS_WEIGHED", 1200)
    rules = Constraints(apart=[range(50)])
    seating = swiss({player: -player for player in range(100)}, constraints=rules)
    assert not any(map(rules.together, seating.tables))


@pytest.mark.parametrize("seed", range(20))
def test_without_points_it_leaves_the_fewest_rematches(seed):
    rng, count = Random(seed), 7 + seed % 2
    met = [pair for pair in combinations(range(count), 2) if rng.random() < 0.65]
    past = History(range(count), [PastRound([pair]) for pair in met])
    layout = TableLayout(range(count), PAIRS, Constraints())
    matched = pairing.pair_round(layout, past, range(count), {})
    fewest = min(len(set(pairs([each])).intersection(met)) for each in seatings_like(matched))
    assert len(set(pairs([matched])).intersection(met)) == fewest


def test_costs_beyond_the_range_of_the_weights_give_way_to_earlier_ones():
    huge = [2**50] * 4
    costs = {(0, 1): [1, 0, 0, 0, 0], (2, 3): [0] * 5, (0, 2): [0, *huge], (1, 3): [0, *huge]}
    assert cheapest_pairs(4, costs) == [(0, 2), (1, 3)]


def test_the_library_is_not_loaded_until_a_round_is_paired():
    code = "import sys, tournaments.seating; print('rustworkx' in sys.modules)"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"False"
