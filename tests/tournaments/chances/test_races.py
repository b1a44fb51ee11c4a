"""Claims and chances, held to the real standings of small events played out by brute force."""

import os
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from tests.support.chances import (
    any_result,
    every_order,
    goal_for,
    played,
    random_race,
    reaching,
    seat_at_random,
)
from tournaments.chances.finishes import Finish, endings
from tournaments.chances.races import race_chances
from tournaments.chances.records import Condition, Guess, Need, OpenTable, Race
from tournaments.scoring import (
    METRIC_NAMES,
    PRESET_NAMES,
    Competitor,
    decide_places,
    one_line_a_side,
    parse_scoring,
    preset,
)

DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))
SEED = os.environ.get("FUZZ_SEED", "0")
POINTS = {"place_points": [4, 2, 1, 0]}
VARIANTS = {
    "best two": {"best_of": 2},
    "mean": {"total": "mean", "min_games": 3},
    "best mean": {"total": "mean", "best_of": 2, "bye_points": "own"},
    "ties high": {"ties": "high", "bye_points": "win"},
    "ties low": {"ties": "low", "draw_points": 3, "bye_points": 1},
    "below nothing": {"place_points": [3, 1, -1, -3], "lowest_wins": True},
    "byes made up": {"bye_as_average": True, "rank_by": ["wins", "countback", "score"]},
    "place first": {"rank_by": ["mean_place", "opponents_beaten", "toss"]},
}
VARIANTS |= {name: {"rank_by": ["points", name]} for name in METRIC_NAMES if name != "points"}
SCORINGS = {name: preset(name) for name in PRESET_NAMES}
SCORINGS |= {name: parse_scoring(POINTS | keys) for name, keys in VARIANTS.items()}
SHAPES = [
    {"sizes": [8], "size": 4, "rounds": 3, "left": 2},
    {"sizes": [9], "size": 4, "rounds": 3, "left": 1},
    {"sizes": [7], "size": 2, "rounds": 3, "left": 3},
    {"sizes": [4], "size": 2, "rounds": 4, "left": 4},
    {"sizes": [6], "size": 3, "rounds": 4, "left": 3},
    {"sizes": [9], "size": 4, "rounds": 3, "left": 2, "pairs": True},
    {"sizes": [4, 4, 4], "size": 2, "rounds": 3, "left": 4},
    {"sizes": [4, 3, 3], "size": 4, "rounds": 3, "left": 1},
    {"sizes": [5, 4], "size": 2, "rounds": 3, "left": 3, "low": True},
]


def a_race(dice, scoring, shape, **more):
    if not _can_score(scoring, shape["size"]):
        shape = SHAPES[0]
    race = random_race(dice, scoring, **shape, **more)
    each, groups = dice.randint(1, 2 if race.group_of else 4), len(shape["sizes"])
    total = each * groups + dice.randint(1, 2) if race.group_of and dice.random() < 0.7 else 0
    return race, goal_for(race, each, total, ties_are_broken=bool(total) or dice.random() < 0.5)


def _can_score(scoring, size):
    return not isinstance(scoring.place_points, dict) or {2, size} <= {*scoring.place_points}


def finish_of(race, player, table, result):
    places = decide_places(result.lines, race.scoring, lowest_wins=result.lowest_wins)
    place_of = {line.entrant: place for line, place in zip(result.lines, places, strict=True)}
    of_sides = [place_of[line.entrant] for line in one_line_a_side(result.lines)]
    place = place_of[player]
    return Finish(len(table.sides), place or 0, of_sides.count(place) if place else 1)


def promised(race, player, need, results):
    """What the need says of this ending: True, False, or None if it says nothing."""
    ends = list(zip(race.open, results, strict=False))
    own = [finish_of(race, player, *end) for end in ends if player in end[0].players]
    if need.tables > 1:
        return (need.enough and all(x.place == x.shared == 1 for x in own)) or None
    [finish] = own
    if need.fatal and finish.place and finish.step >= need.fatal:
        return False
    if need.alone and finish.shared > 1 and finish.sides > 2:
        return None
    if (condition := need.condition) and finish.step == need.enough + 1:
        [end] = (x for x in ends if (x[0].round, x[0].number) == condition[1:3])
        rival = finish_of(race, condition.rival, *end)
        has_won = rival.place == rival.shared == 1
        return (rival.step >= condition.step and not has_won) or None
    return finish.step <= need.enough or None


def check_claims(race, goal, found, results, seen, byes=()):
    if (reached := reaching(race, goal, results, byes)) is None:
        return
    sure, possible = reached
    for player, chance in found.by_player.items():
        claim = {"through": True, "out": False}.get(chance.status)
        if chance.need:
            claim = promised(race, player, chance.need, results)
        if claim is not None:
            seen[chance.status, claim] += 1
            assert player in sure if claim else player not in possible, (player, chance, results)


@pytest.mark.parametrize("name", SCORINGS)
def test_no_result_breaks_a_claim(name):
    dice, seen = Random(f"{SEED} {name}"), Counter()
    for _race in range(3 * DEPTH):
        race, goal = a_race(dice, SCORINGS[name], dice.choice(SHAPES))
        found = race_chances(race, goal)
        for _ending in range(12 if DEPTH == 1 else 60):
            results = [any_result(dice, x, scores=dice.random() < 0.7) for x in race.open]
            check_claims(race, goal, found, results, seen)
    assert seen or SCORINGS[name].score_weight


@pytest.mark.parametrize("name", ["club", "most-wins", "best mean", "below nothing", "ties high"])
def test_no_seating_of_the_rounds_to_come_breaks_a_claim(name):
    dice, seen = Random(f"{SEED} {name}"), Counter()
    for _race in range(3 * DEPTH):
        race = random_race(dice, SCORINGS[name], sizes=[7], size=4, rounds=8, left=1)
        players = [each.id for each in race.competitors]
        guess = Guess(*seat_at_random(dice, players, 4, 9))
        race = replace(race, undrawn=dict.fromkeys(players, 1), guesses=[guess], largest_table=4)
        goal = goal_for(race, dice.randint(1, 5))
        found = race_chances(race, goal)
        assert not found.exact
        for _ending in range(15):
            here = dice.sample(players, dice.randint(3, 7))
            tables, byes = seat_at_random(dice, here, dice.choice([2, 3, 4]), 9)
            results = [any_result(dice, table) for table in (*race.open, *tables)]
            check_claims(race, goal, found, results, seen, byes)
    assert seen


@pytest.mark.parametrize("name", SCORINGS)
def test_exact_chances_are_those_of_the_real_standings(name):
    dice = Random(f"{SEED} {name}")
    for _race in range(2 * DEPTH):
        shape = dice.choice(SHAPES)
        shape = shape | {
            "left": 1 if shape["size"] == 4 else min(shape["left"], 6 // shape["size"])
        }
        race, goal = a_race(dice, SCORINGS[name], shape, scores=False)
        outcomes = [reaching(race, goal, results) for results in every_order(race)]
        if None in outcomes:
            goal = replace(goal, total=0)
            outcomes = [reaching(race, goal, results) for results in every_order(race)]
        found = race_chances(race, goal)
        assert found.exact
        for player, chance in found.by_player.items():
            share = sum(player in possible for _sure, possible in outcomes) / len(outcomes)
            assert chance.odds.by_rank == pytest.approx(share), (player, race)


def on_points(points, tables, **keys):
    """Player 1 has the first of `points`, and so on."""
    players = [Competitor(pk, f"P{pk}", penalty=-each) for pk, each in enumerate(points, 1)]
    seated = [OpenTable(1, n, tuple((x,) for x in each)) for n, each in enumerate(tables, 1)]
    return Race(parse_scoring(POINTS | keys), players, [], seated)


def test_with_no_tie_breaks_every_true_claim_is_made():
    dice = Random(SEED)
    for _race in range(3 * DEPTH):
        race = on_points([dice.randint(0, 7) for _each in range(5)], [(1, 2, 3), (4, 5)])
        goal = goal_for(race, dice.randint(1, 3), ties_are_broken=True)

        def results(table):
            places = {tuple(dice.choices([0, 1, 2, 3], k=len(table.sides))) for _ in range(600)}
            ranked = {tuple(x and sorted({*own, 0}).index(x) for x in own) for own in places}
            assert len(ranked) == len(endings((1,) * len(table.sides)))
            for own in ranked:
                absent = [x for x, place in zip(table.players, own, strict=True) if not place]
                yield played(table, [{"place": place} for place in own], absent)

        first, second = (list(results(table)) for table in race.open)
        ends = [reaching(race, goal, [a, b]) for a in first for b in second]
        for player, chance in race_chances(race, goal).by_player.items():
            assert (chance.status == "through") == all(player in sure for sure, _may in ends)
            assert (chance.status == "out") == all(player not in may for _sure, may in ends)


def test_third_is_enough_if_a_rival_does_not_win():
    race = on_points([10, 30, 0, 0, 7.5, 0, 0, 0], [(1, 2, 3, 4), (5, 6, 7, 8)])
    found = race_chances(race, goal_for(race, 2, ties_are_broken=True)).by_player
    assert [found[player].status for player in (1, 2, 3)] == ["open", "through", "out"]
    assert found[1].need == Need(4, 2, alone=True, condition=Condition(5, 1, 2, 4, 1))
    assert found[5].need == Need(4, 0, alone=True, condition=Condition(1, 1, 1, 4, 3), fatal=2)
    assert found[5].odds.by_rank == pytest.approx(1 / 4 * 1 / 2)


def test_only_one_at_each_table_can_win_however_many_tables_there_are():
    tables = [range(first, first + 4) for first in range(2, 402, 4)]
    race = on_points([3.5] + [0] * 400, tables)
    statuses = [race_chances(race, goal_for(race, top)).by_player[1].status for top in (100, 101)]
    assert statuses == ["open", "through"]


def test_a_tie_on_the_line_is_a_rank_reached_but_a_toss_to_come():
    race = on_points([5, 5, 0], [])
    found = race_chances(race, goal_for(race, 1, ties_are_broken=True)).by_player[1]
    assert (found.status, found.odds) == ("open", (1, 0.5))


def test_a_simulation_is_seeded_and_close():
    race = on_points([0] * 40, [range(first, first + 4) for first in range(1, 41, 4)])
    found = race_chances(race, goal_for(race, 10))
    assert not found.exact
    assert found == race_chances(race, goal_for(race, 10))
    assert all(
        each.odds.by_rank == pytest.approx(0.25, abs=0.02) for each in found.by_player.values()
    )


@pytest.mark.parametrize(("lowest_wins", "leader"), [(False, 1), (True, 2)])
def test_scores_so_far_weigh_in_where_scores_decide(lowest_wins, leader):
    keys = {"place_points": [0], "rank_by": ["score"], "lowest_wins": lowest_wins}
    race = on_points([0] * 4, [(1, 2, 3, 4)], **keys)
    before = played(
        replace(race.open[0], round=0), [{"score": Decimal(x)} for x in (90, 10, 45, 55)]
    )
    race = replace(race, played=[before])
    found = race_chances(race, goal_for(race, 1))
    assert found.by_scores
    assert {each.status for each in found.by_player.values()} == {"open"}
    assert 0.5 < found.by_player[leader].odds.by_rank < 1
