"""A forfeit earns nothing and is last, and the only seat left has a walkover."""

from decimal import Decimal
from fractions import Fraction

import pytest

from tournaments.errors import Refused
from tournaments.scoring import (
    METRIC_NAMES,
    PRESET_NAMES,
    Competitor,
    Line,
    PlayedTable,
    Scoring,
    compute_standings,
    compute_team_standings,
    decide_places,
    parse_scoring,
    preset,
)

F = "forfeit"
EVERY_METRIC = parse_scoring(preset("club").to_data() | {"rank_by": list(METRIC_NAMES)})


def lines(*scores, first=1):
    return [
        Line(n, forfeit=True) if score == F else Line(n, None if score is None else Decimal(score))
        for n, score in enumerate(scores, first)
    ]


def rows(scoring, *tables):
    players = [Competitor(line.entrant, str(line.entrant)) for table in tables for line in table]
    ranked = compute_standings(players, [PlayedTable(1, table) for table in tables], [], scoring)
    return {row.id: row for row in ranked}


@pytest.mark.parametrize(
    ("scores", "places"),
    [
        ((3, F, 9, 9), [3, None, 1, 1]),
        ((F, None), [None, 1]),
        ((F, F, 0, F), [None, None, 1, None]),
        ((F, F), [None, None]),
        ((5, None, F), [1, None, None]),
    ],
)
def test_places(scores, places):
    assert decide_places(lines(*scores), Scoring()) == places


def test_a_forfeit_overrides_its_figures_and_the_rest_move_up():
    table = [Line(1, Decimal(99), 1, True, forfeit=True), Line(2, place=2), Line(3, place=3)]
    assert decide_places(table, Scoring()) == [None, 1, 2]


def test_two_who_are_left_still_need_a_result():
    with pytest.raises(Refused, match="Enter a score or a place"):
        decide_places(lines(None, None, F), Scoring())


def test_the_others_are_scored_as_at_a_full_table():
    found = rows(preset("club"), lines(10, 6, None, F))
    assert [found[n].points for n in (1, 2, 3, 4)] == [11, 7, 0, 0]
    assert (found[3].rank, found[4].rank) == (3, 4)
    assert found[3].metrics["countback"] == (0, 0, 1, 0)
    assert found[4].metrics["countback"] == (0, 0, 0, 1)
    assert found[1].metrics["score_difference"] == 4


@pytest.mark.parametrize(
    ("name", "points"), [("club", 9), ("win-draw", 3), ("riichi", 15), ("total-score", 0)]
)
def test_a_walkover_is_a_win_with_no_score(name, points):
    found = rows(preset(name), [Line(1, Decimal(50)), Line(2, Decimal(70), forfeit=True)])
    assert (found[1].points, found[2].points) == (points, 0)


def test_every_metric_of_a_walkover():
    goals = {"goals": Decimal(3)}
    scoring = parse_scoring(EVERY_METRIC.to_data() | {"rank_by": [*METRIC_NAMES, "column:goals"]})
    found = rows(scoring, [Line(1, Decimal(5), extras=goals), Line(2, extras=goals, forfeit=True)])
    assert {name: value for name, value in found[1].metrics.items() if value} == {
        "points": 9,
        "wins": 1,
        "countback": (1, 0),
        "mean_place": 1,
        "opponents_beaten": 1,
        "extended_strength_of_schedule": 9,
        "game_win_rate": 1,
    }
    assert {name: value for name, value in found[2].metrics.items() if value} == {
        "countback": (0, 1),
        "mean_place": 2,
        "buchholz": 9,
        "opponents_win_rate": 1,
        "opponents_game_win_rate": 1,
        "strength_of_schedule": 9,
    }


def test_nobody_wins_or_draws_a_double_forfeit():
    for row in rows(EVERY_METRIC, lines(F, F)).values():
        earned = {name: value for name, value in row.metrics.items() if value}
        assert (earned, row.games) == ({"countback": (0, 1), "mean_place": 2}, 1)


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_a_double_forfeit_earns_no_points_by_any_preset(name):
    assert [row.points for row in rows(preset(name), lines(F, F)).values()] == [0, 0]


def test_teams_that_both_forfeit_have_beaten_nobody():
    teams = [Competitor(7, "Red"), Competitor(8, "Blue")]
    tables = [PlayedTable(1, lines(F, F))]
    found = compute_team_standings(teams, {1: 7, 2: 8}, tables, [], EVERY_METRIC)
    assert [row.metrics["opponents_beaten"] for row in found] == [0, 0]


def test_a_forfeit_does_not_make_a_share_of_the_table_easier():
    found = rows(preset("catan"), lines(6, 6, 6, F), lines(6, 6, 6, 6, first=5))
    assert found[1].metrics["score_share"] == found[5].metrics["score_share"] == Fraction(1, 4)
