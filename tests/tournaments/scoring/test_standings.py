"""Each key, metric and preset on events small enough to work out by hand."""

import gc
from decimal import Decimal
from random import Random

import pytest

from tournaments.errors import Refused
from tournaments.scoring import (
    METRIC_NAMES,
    Bye,
    Competitor,
    Line,
    PlayedTable,
    compute_standings,
    compute_team_standings,
    format_metric,
    format_number,
    parse_scoring,
    preset,
)


def table(number, **scores):
    """Players are letters."""
    lines = [Line(ord(name), None if s is None else Decimal(s)) for name, s in scores.items()]
    return PlayedTable(number, lines)


def bye(number, name):
    return Bye(number, ord(name))


def player(name, **details):
    return Competitor(ord(name), name, **details)


def standings(tables, byes=(), players=(), **keys):
    ids = {line.entrant for each in tables for line in each.lines} | {b.entrant for b in byes}
    everyone = {each: player(chr(each)) for each in ids} | {each.id: each for each in players}
    return compute_standings(list(everyone.values()), tables, byes, parse_scoring(keys))


def points(rows):
    return " ".join(f"{row.name}={format_number(row.points)}" for row in rows)


def values(rows, metric):
    return " ".join(f"{row.name}={format_metric(metric, row.metrics[metric])}" for row in rows)


def ranks(rows):
    return [(row.name, row.rank) for row in rows]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "a=4.5 b=4.5 c=1 d=0"),
        ({"ties": "high"}, "a=6 b=6 c=1 d=0"),
        ({"ties": "low"}, "a=3 b=3 c=1 d=0"),
        ({"draw_points": 2}, "a=2 b=2 c=1 d=0"),
        ({"lowest_wins": True}, "d=6 c=3 a=0.5 b=0.5"),
        ({"score_weight": "0.5", "score_offset": 4}, "a=7 b=7 c=1.5 d=-1.5"),
        ({"score_weight": 1, "score_cap": "5.5"}, "a=10 b=10 c=6 d=1"),
        ({"place_points": {3: [1], 4: [8, 4]}}, "a=6 b=6 c=0 d=0"),
    ],
)
def test_game_points(keys, expected):
    rows = standings([table(1, a=9, b=9, c=5, d=1)], **{"place_points": [6, 3, 1], **keys})
    assert points(rows) == expected


def test_unplaced_seats_play_for_no_points_and_tie_for_last():
    rows = standings(
        [table(1, a=5, b=None, c=None)], place_points=[3, 2, 1], rank_by=["points", "countback"]
    )
    assert points(rows) == "a=3 b=0 c=0"
    assert values(rows, "countback") == "a=1-0-0 b=0-0.5-0.5 c=0-0.5-0.5"
    assert (rows[1].games, rows[1].rounds[0].place) == (1, None)


def test_a_size_without_points_is_refused():
    with pytest.raises(Refused, match="table of 2"):
        standings([table(1, a=1, b=0)], place_points={3: [1]})
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("rule", "worth"), [("1.5", "1.5"), ("win", "10"), ("average", "6"), ("own", "2")]
)
def test_bye_points(rule, worth):
    rows = standings(
        [table(1, a=3, b=2, c=1), table(2, a=2, b=1)],
        [bye(2, "c")],
        place_points={2: [8, 4], 3: [10, 5, 2]},
        bye_points=rule,
    )
    [row] = [row for row in rows if row.name == "c"]
    assert [(format_number(r.points), r.bye) for r in row.rounds] == [("2", False), (worth, True)]
    assert row.games == 1


@pytest.mark.parametrize(("rule", "worth"), [("win", 9), ("average", 0), ("own", 0)])
def test_a_bye_before_any_result(rule, worth):
    keys = preset("club").to_data() | {"bye_points": rule, "rank_by": METRIC_NAMES}
    assert points(standings([], [bye(1, "a")], **keys)) == f"a={worth}"


def test_a_bye_can_count_as_an_average_game():
    tables = [table(1, a=10, b=4), table(2, a=2, b=6)]
    keys = {"bye_as_average": True, "rank_by": ["wins", "countback", "score", "mean_place"]}
    rows = standings(tables, [bye(3, "a")], **keys)
    assert [values(rows, metric) for metric in keys["rank_by"]] == [
        "a=1.5 b=1",
        "a=1.5-1.5 b=1-1",
        "a=18 b=10",
        "a=1.5 b=1.5",
    ]


THREE_ROUNDS = [table(1, a=1, b=4), table(2, a=7, b=4), table(3, a=5, b=4)]


def test_best_of_drops_rounds_from_points_only():
    rows = standings(THREE_ROUNDS, score_weight=1, best_of=2, rank_by=["points", "score"])
    assert (points(rows), values(rows, "score")) == ("a=12 b=8", "a=13 b=12")
    assert [[entry.counted for entry in row.rounds] for row in rows] == [
        [False, True, True],
        [True, True, False],
    ]


def test_penalties_come_off_after_the_mean():
    players = [player("a", penalty=Decimal("2.5")), player("b", penalty=Decimal(-1))]
    rows = standings(THREE_ROUNDS, players=players, score_weight=1, best_of=2, total="mean")
    assert points(rows) == "b=5 a=3.5"


# c misses the second round, whose table is therefore short.
UNEVEN = [table(1, a=6, b=3, c=3), table(2, a=2, b=8)]


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("wins", "a=1 b=1 c=0"),
        ("countback", "a=1-1-0 b=1-0.5-0.5 c=0-0.5-0.5"),
        ("mean_place", "a=1.5 b=1.75 c=2.5"),
        ("score", "b=11 a=8 c=3"),
        ("score_difference", "b=4.5 c=-1.5 a=-3"),
        ("score_share", "b=0.783333 a=0.633333 c=0.25"),
        ("share_of_winner", "b=1.5 a=1.25 c=0.5"),
        ("opponents_beaten", "a=0.666667 b=0.5 c=0.25"),
        ("strength_of_schedule", "c=2.75 b=2.333333 a=2"),
        ("extended_strength_of_schedule", "a=2.472222 b=2.25 c=2.166667"),
        ("head_to_head", "a=2 b=1.5 c=0.5"),
    ],
)
def test_metric(metric, expected):
    assert values(standings(UNEVEN, place_points=[4, 2], rank_by=[metric]), metric) == expected


@pytest.mark.parametrize("metric", ["score", "score_difference", "score_share", "share_of_winner"])
def test_score_metrics_rank_low_first_when_lowest_wins(metric):
    rows = standings([table(1, a=9, b=2, c=5)], lowest_wins=True, rank_by=[metric])
    assert ranks(rows) == [("b", 1), ("c", 2), ("a", 3)]


@pytest.mark.parametrize("metric", ["score_share", "share_of_winner"])
def test_shares_of_nothing_are_zero(metric):
    assert values(standings([table(1, a=0, b=-5)], rank_by=[metric]), metric) == "a=0 b=0"


def test_no_games_ranks_last_on_mean_place():
    rows = standings([table(1, b=2, c=1)], players=[player("a")], rank_by=["mean_place"])
    assert values(rows, "mean_place") == "b=1 c=2 a=0"


def test_schedule_strength_counts_byes_but_not_penalties_or_best_of():
    rows = standings(
        [table(1, a=1, b=0)],
        [bye(2, "a")],
        [player("a", penalty=Decimal(9))],
        place_points=[3, 0],
        bye_points=1,
        best_of=1,
        rank_by=["strength_of_schedule"],
    )
    assert values(rows, "strength_of_schedule") == "b=2 a=0"


def test_head_to_head_looks_only_at_those_who_are_level():
    tables = [table(1, b=1, a=0), table(2, a=1, c=0)]
    rows = standings(tables, rank_by=["wins", "head_to_head"])
    assert values(rows, "head_to_head") == "b=1 a=0 c=0"
    assert [row.behind_on for row in rows] == [None, "head_to_head", "wins"]


def test_extra_numbers_then_the_toss():
    lines = [Line(ord(name), place=1) for name in "ab"]
    lines.append(Line(ord("c"), place=1, extras={"roads": Decimal("0.5")}))
    tables = [PlayedTable(1, lines), PlayedTable(2, lines)]
    rows = standings(tables, players=[player("b", toss=7)], rank_by=["column:roads", "toss"])
    assert values(rows, "column:roads") == "c=1 b=0 a=0"
    assert [row.behind_on for row in rows] == [None, "column:roads", "toss"]


def test_shared_ranks_list_by_name_and_leave_a_gap():
    rows = standings([table(1, d=9, C=5, b=5, a=1)], score_weight=1)
    assert ranks(rows) == [("d", 1), ("b", 2), ("C", 2), ("a", 4)]
    assert [row.behind_on for row in rows] == [None, "points", None, "points"]


def test_too_few_games_lists_below_without_a_rank():
    rows = standings([table(1, a=1, b=2, c=99), table(2, a=1, b=2)], score_weight=1, min_games=2)
    assert ranks(rows) == [("b", 1), ("a", 2), ("c", None)]
    assert rows[2].no_rank_reason == "min_games"


def test_an_unranked_organiser_leaves_no_gap():
    players = [player("c", ranked=False)]
    rows = standings([table(1, a=4, b=3, c=2, d=1)], players=players, score_weight=1)
    assert ranks(rows) == [("a", 1), ("b", 2), ("d", 3), ("c", None)]
    assert rows[3].no_rank_reason == "unranked"


def test_equal_totals_summed_in_different_orders_tie():
    tables = [table(1, a="0.1", b="0.3"), table(2, a="0.2", b="0.2"), table(3, a="0.3", b="0.1")]
    rows = standings(tables, score_weight=1, rank_by=["points", "score_share", "share_of_winner"])
    assert ranks(rows) == [("a", 1), ("b", 1)]


def test_three_thirds_of_a_win_equal_one_win():
    tables = [table(number, a=1, b=1, c=1) for number in (1, 2, 3)] + [table(1, d=1, e=0)]
    assert [row.rank for row in standings(tables, rank_by=["wins"])] == [1, 1, 1, 1, 5]


def test_a_team_holds_all_its_seats_and_only_its_own_penalty():
    teams = [Competitor(ord("c"), "Red", penalty=Decimal(1)), Competitor(2, "Blue")]
    # c has no team, and shares an id with one.
    team_of = {ord("a"): ord("c"), ord("b"): ord("c"), ord("d"): 2, ord("e"): 2}
    keys = {"score_weight": 1, "bye_points": 2, "rank_by": ["points", "opponents_beaten"]}
    rows = compute_team_standings(
        teams, team_of, [table(1, a=8, b=4, c=6, d=1)], [bye(1, "e")], parse_scoring(keys)
    )
    assert points(rows) == "Red=11 Blue=3"
    assert values(rows, "opponents_beaten") == "Red=0.75 Blue=0"
    assert [row.games for row in rows] == [2, 1]


def test_a_team_keeps_or_drops_whole_rounds():
    tables = [table(1, a=9, b=0), table(2, a=5, b=5)]
    scoring = parse_scoring({"score_weight": 1, "best_of": 1})
    team_of = {ord("a"): 1, ord("b"): 1}
    rows = compute_team_standings([Competitor(1, "Red")], team_of, tables, [], scoring)
    assert points(rows) == "Red=10"


@pytest.mark.parametrize(
    ("name", "scores", "expected"),
    [
        ("club", [9, 5, 5, 1], ["11 1-0-0-0 5.333333", "5.5 0-0.5-0.5-0 0"]),
        ("most-wins", [10, 5, 1], ["1 1000 1", "0 100 0.5"]),
        ("catan", [12, 6, 4], ["1 10 0.5", "0 6 0.3"]),
        ("five-three-two-one", [3, 2, 1], ["5 1", "2.5 2"]),
        ("five-three-two-one", [4, 3, 2, 1], ["5 1", "3 2"]),
        ("riichi", [45_300, 29_700, 25_000, 20_000], ["30.3", "4.7"]),
        ("win-draw", [2, 2], ["1 1", "1 1"]),
        ("total-score", [71, 64], ["71 1", "64 0"]),
        ("opponents-beaten", [3, 2, 1], ["1", "0.5"]),
    ],
)
def test_the_top_two_under_each_preset(name, scores, expected):
    played = table(1, **dict(zip("abcd", scores, strict=False)))
    rows = standings([played], **preset(name).to_data())
    shown = [" ".join(format_metric(*item) for item in row.metrics.items()) for row in rows]
    assert shown[:2] == expected


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_input_never_matters(seed):
    rng = Random(seed)
    tables, byes = [], []
    for number in range(1, 5):
        names = rng.sample("abcdefghij", 10)
        byes.append(bye(number, names[0]))
        for seated in (names[1:5], names[5:8], names[8:]):
            scores = {name: Decimal(rng.randint(-2, 6)) / 4 for name in seated}
            tables.append(table(number, **scores))
    keys = preset("club").to_data() | {
        "rank_by": rng.sample(METRIC_NAMES, len(METRIC_NAMES)),
        "bye_points": rng.choice(["win", "average", "own"]),
        "bye_as_average": rng.choice([True, False]),
        "best_of": rng.choice([None, 2]),
    }
    backwards = [PlayedTable(each.round, each.lines[::-1]) for each in reversed(tables)]
    assert standings(backwards, byes[::-1], **keys) == standings(tables, byes, **keys)
