"""Points that a table shares out by its scores."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from tournaments.scoring import (
    Bye,
    Competitor,
    Line,
    PlayedTable,
    compute_standings,
    parse_scoring,
    preset,
)

SQUARES = preset("sum-of-squares")
F = "forfeit"


def earned(scoring, *scores, sides=None, low=False):
    lines = [
        Line(n, None if x in (None, F) else Decimal(x), forfeit=x == F, side=sides and sides[n])
        for n, x in enumerate(scores)
    ]
    players = [Competitor(line.entrant, "") for line in lines]
    rows = compute_standings(players, [PlayedTable(1, lines, lowest_wins=low)], [], scoring)
    return [row.points for row in sorted(rows, key=lambda row: row.id)]


def test_sum_of_squares_is_exact():
    points = earned(SQUARES, 12, 10, 7, 3, 2, 0, 0)
    assert [round(float(x), 2) for x in points] == [47.06, 32.68, 16.01, 2.94, 1.31, 0, 0]
    assert (points[0], sum(points)) == (Fraction(14400, 306), 100)


def test_riichi_with_oka():
    assert earned(preset("riichi-oka"), 45_000, 27_000, 18_000, 10_000) == [50, 2, -17, -35]


@pytest.mark.parametrize("name", ["riichi", "riichi-oka"])
def test_a_riichi_table_with_the_right_total_earns_nothing_in_all(name):
    scoring = preset(name)
    assert sum(earned(scoring, scoring.table_total - 60_000, 20_000, 20_000, 20_000)) == 0


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ((18, 16, 0), [100, 0, 0]),
        ((17, 17, 0), [50, 50, 0]),
        ((20, 19, 20), [50, 0, 50]),
        ((0, 0, 0, 0), [25, 25, 25, 25]),
        ((3, -3, 1), [90, 0, 10]),
        ((0, 0, None, F), [50, 50, 0, 0]),
        ((5, F), [100, 0]),
        ((F, F), [0, 0]),
    ],
)
def test_who_shares_the_points(scores, points):
    assert earned(SQUARES, *scores) == points


def test_shares_add_to_other_points_and_go_by_capped_scores():
    keys = {"place_points": [1], "share_points": 10, "score_cap": "1.5", "solo_at": 9}
    assert earned(parse_scoring(keys), 8, "0.5") == [8.5, 2.5]
    assert earned(parse_scoring(keys), 9, 8) == [11, 0]


def test_each_partner_earns_the_sides_share():
    assert earned(SQUARES, 3, 1, 3, 1, sides=[1, 2, 1, 2]) == [90, 10, 90, 10]
    assert earned(SQUARES, 3, 1, 1, F, sides=[1, 2, 2, 2]) == [90, 10, 10, 0]


def test_nobody_is_paid_for_losing_a_game_that_is_won_low():
    assert earned(SQUARES, 3, 1, low=True) == [-90, -10]


def test_a_bye_that_is_worth_a_win_takes_all_the_shares():
    scoring = replace(SQUARES, bye_points="win")
    [row] = compute_standings([Competitor(1, "Ana")], [], [Bye(1, 1)], scoring)
    assert row.points == 100
