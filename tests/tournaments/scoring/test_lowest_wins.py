"""A table whose game is won by the lowest score, under scoring that says nothing of it."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from tournaments.scoring import (
    PRESET_NAMES,
    Competitor,
    Line,
    PlayedTable,
    compute_standings,
    parse_scoring,
    preset,
)

PLAYERS = [Competitor(1, "Ana"), Competitor(2, "Bo"), Competitor(3, "Cy")]


def table(number, *scores, low):
    lines = [Line(n, Decimal(score)) for n, score in enumerate(scores, 1)]
    return PlayedTable(number, lines, lowest_wins=low)


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_every_preset_puts_the_lowest_first(name):
    rows = compute_standings(PLAYERS, [table(1, 9, 4, 6, low=True)], [], preset(name))
    assert rows[0].name == "Bo"
    assert {row.name: row.rounds[0].place for row in rows} == {"Bo": 1, "Cy": 2, "Ana": 3}


@pytest.mark.parametrize("metric", ["score", "score_difference", "score_share", "share_of_winner"])
def test_a_stage_of_such_games_is_ranked_as_if_its_scoring_said_so(metric):
    scoring = parse_scoring({"rank_by": [metric]})
    by_game = compute_standings(PLAYERS, [table(1, 68, 4, 8, low=True)], [], scoring)
    said = replace(scoring, lowest_wins=True)
    assert by_game == compute_standings(PLAYERS, [table(1, 68, 4, 8, low=False)], [], said)
    assert [row.name for row in by_game] == ["Bo", "Cy", "Ana"]


@pytest.mark.parametrize(
    ("metric", "values"),
    [
        ("score", [9, 6, 1]),
        ("score_difference", [Fraction(11, 2), 1, Fraction(-13, 2)]),
        ("score_share", [Fraction(13, 14), Fraction(5, 7), Fraction(5, 14)]),
        ("share_of_winner", [2, Fraction(5, 4), Fraction(10, 9)]),
    ],
)
def test_among_other_games_its_scores_are_turned_round(metric, values):
    tables = [table(1, 10, 10, 10, low=False), table(2, 9, 1, 4, low=True)]
    rows = compute_standings(PLAYERS, tables, [], parse_scoring({"rank_by": [metric]}))
    assert [row.name for row in rows] == ["Bo", "Cy", "Ana"]
    assert [row.metrics[metric] for row in rows] == values


@pytest.mark.parametrize("keys", [{"score_weight": 1}, {"score_weight": -1}])
def test_a_higher_score_never_earns_more_points(keys):
    rows = compute_standings(PLAYERS, [table(1, 68, 4, 8, low=True)], [], parse_scoring(keys))
    assert [(row.name, row.points) for row in rows] == [("Bo", -4), ("Cy", -8), ("Ana", -68)]
