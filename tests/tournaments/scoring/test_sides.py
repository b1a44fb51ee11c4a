import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from tournaments.errors import Refused
from tournaments.scoring import (
    METRIC_NAMES,
    PRESET_NAMES,
    Bye,
    Competitor,
    Line,
    PlayedTable,
    Scoreboard,
    as_partners,
    compute_standings,
    decide_places,
    one_line_a_side,
    preset,
    walkovers,
)
from tournaments.seating.sides import SHAPES

ANA, BO, CY, DI = range(4)
METRICS = tuple(name for name in METRIC_NAMES if ":" not in name)


def table(*scores, sides=(1, 2, 1, 2), first=0):
    """A score of "F" is a forfeit."""
    return [
        Line(seat, None if x in (None, "F") else Decimal(x), forfeit=x == "F", side=side)
        for seat, (x, side) in enumerate(zip(scores, sides, strict=True), first)
    ]


def standings(*tables, scoring="club", byes=()):
    rules = replace(preset(scoring), rank_by=METRICS, min_games=0)
    players = {line.entrant for lines in tables for line in lines} | {b.entrant for b in byes}
    played = [PlayedTable(number, lines) for number, lines in enumerate(tables, 1)]
    rows = compute_standings([Competitor(pk, str(pk)) for pk in players], played, byes, rules)
    return {row.id: row.metrics for row in rows}


def test_each_partner_has_the_sides_place_and_a_whole_win():
    lines = table(1020, 480, 1020, 480)
    rows = standings(lines)

    assert decide_places(lines, preset("club")) == [1, 2, 1, 2]
    assert rows[ANA] == rows[CY]
    expected = {
        "points": 9,
        "wins": 1,
        "countback": (1, 0),
        "score_difference": 540,
        "score_share": Fraction(1020, 1500),
        "opponents_beaten": 1,
        "strength_of_schedule": 3,
        "head_to_head": 0,
        "buchholz": 6,
        "sonneborn_berger": 6,
        "opponents_win_rate": Fraction(1, 3),
        "game_win_rate": Fraction(1020, 1500),
    }
    assert {name: rows[ANA][name] for name in expected} == expected
    assert (rows[BO]["mean_place"], rows[BO]["opponents_beaten"]) == (2, 0)


@pytest.mark.parametrize("name", PRESET_NAMES)
@pytest.mark.parametrize("scores", [(7, 3, 5), (4, 4, 1), (2, "F", 6), ("F", "F", 3), (5, None, 1)])
def test_three_pairs_score_as_three_players_do(name, scores):
    pairs = standings(table(*scores, *scores, sides=(1, 2, 3) * 2), scoring=name)
    alone = standings(table(*scores, sides=[None] * 3), scoring=name)

    # These add something up for each opponent, of whom there are twice as many.
    for metric in set(METRICS) - {m for m in METRICS if m.startswith(("buch", "sonne", "head"))}:
        assert [pairs[n][metric] for n in range(6)] == [alone[n % 3][metric] for n in range(6)]


def test_one_against_the_rest_has_three_opponents_and_they_have_one():
    rows = standings(table(1, 0, 0, 0, sides=(1, 2, 2, 2)))

    assert (rows[ANA]["buchholz"], rows[BO]["buchholz"]) == (9, 9)
    assert (rows[ANA]["points"], rows[DI]["points"], rows[DI]["opponents_beaten"]) == (9, 3, 0)


def test_places_that_count_seats_are_renumbered_over_the_sides():
    lines = [
        replace(x, place=place) for x, place in zip(table(*[None] * 4), (3, 1, 3, 1), strict=True)
    ]

    assert decide_places(lines, preset("club")) == [2, 1, 2, 1]


def test_a_partner_left_blank_has_the_sides_figures():
    lines = table(5, None, None, 7)
    lines[CY] = replace(lines[CY], winner=True)

    assert [(x.score, x.winner) for x in as_partners(lines)] == [(5, True), (7, False)] * 2
    assert decide_places(lines, preset("club")) == [1, 2, 1, 2]


def test_partners_who_differ_are_refused_by_name():
    with pytest.raises(Refused, match="Ana and Cy are partners, so give them the same score"):
        as_partners(table(5, 1, 0, 1), dict(enumerate(["Ana", "Bo", "Cy", "Di"])))
    with pytest.raises(Refused, match="on one side"):
        decide_places(table(1, 1, sides=(1, 1)), preset("club"))


def test_a_side_forfeits_only_when_all_of_it_does():
    assert walkovers(table(None, "F", None, "F")) == {ANA, CY}
    assert walkovers(table("F", 3, 5, 3)) == set()
    assert [side.entrant for side in one_line_a_side(table("F", 3, 5, 3))] == [CY, BO]

    rows = standings(table("F", 3, 5, 3))
    assert [rows[pk]["points"] for pk in range(4)] == [0, 3, 9, 3]
    assert [rows[pk]["wins"] for pk in range(4)] == [0, 0, 1, 0]


def test_a_bye_is_worth_a_win_at_a_table_of_that_many_sides():
    rules = replace(preset("club"), bye_points="win")
    played = [PlayedTable(1, table(2, 1, 2, 1))]

    (row,) = compute_standings([Competitor(9, "Ed")], played, [Bye(1, 9)], rules)

    assert row.points == 9


@pytest.mark.parametrize("shape", SHAPES)
def test_standings_that_are_kept_up_match_a_full_count(shape):
    rng, rules = random.Random(shape), replace(preset("club"), rank_by=METRICS)
    players = {pk: Competitor(pk, str(pk)) for pk in range(14)}
    board, tables = Scoreboard(rules, [Bye(1, 0)]), {}
    board.update({}, players)
    for _ in range(15):
        sides = SHAPES[shape].sides_at(SHAPES[shape].seats or rng.randint(3, 6))
        scores = {side: Decimal(rng.randint(0, 3)) for side in sides}
        lines = [
            Line(pk, scores[side], forfeit=rng.random() < 0.15, side=side)
            for pk, side in zip(rng.sample(range(14), len(sides)), sides, strict=True)
        ]
        pk = rng.randint(1, 6)
        tables[pk] = PlayedTable(pk, lines) if rng.random() < 0.8 else None
        counted = [each for _pk, each in sorted(tables.items()) if each]

        kept = board.update({pk: tables[pk]}, {}).rows()

        assert kept == compute_standings(players.values(), counted, [Bye(1, 0)], rules)
