from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from tournaments.errors import Refused
from tournaments.scoring import (
    METRIC_NAMES,
    Bye,
    Competitor,
    Line,
    PlayedTable,
    Scoreboard,
    format_number,
    has_working,
    parse_scoring,
    preset,
    read_scoring,
    write_scoring,
)

WORKED = tuple(filter(has_working, METRIC_NAMES))


def match(number, one, other, won=(2, 0), drawn=0):
    extras = {"drawn_games": Decimal(drawn)}
    seats = zip((one, other), won, strict=True)
    return PlayedTable(number, [Line(pk, Decimal(games), extras=extras) for pk, games in seats])


def figures(name, tables, byes=()):
    """Those of player 0. Everyone has a penalty, which no tie-break is to notice."""
    board = Scoreboard(replace(preset(name), rank_by=WORKED), byes)
    players = {x.entrant for table in tables for x in table.lines}
    everyone = {pk: Competitor(pk, str(pk), penalty=Decimal(1)) for pk in players}
    metrics = board.update(dict(enumerate(tables)), everyone).by_id[0].metrics
    assert {each.metric: each.value for each in board.workings(0)} == metrics
    return metrics


def schedule(wins, rounds):
    """Player 0 meets an opponent with each number of wins, and beats only one who has none."""
    tables = []
    for opponent, count in enumerate(wins, 1):
        tables.append(match(opponent, 0, opponent, (1, 2) if count else (2, 0)))
        others = [number for number in range(1, rounds + 1) if number != opponent]
        for index, number in enumerate(others, 1):
            won = (2, 0) if index < count else (0, 2)
            tables.append(match(number, opponent, 100 * opponent + number, won))
    return tables


@pytest.mark.parametrize(
    ("wins", "byes"), [((4, 4, 3, 3, 0), []), ((4, 4, 3, 3), [Bye(5, 0)])], ids=["met", "bye"]
)
def test_opponents_on_4_4_3_3_and_0(wins, byes):
    found = figures("carcassonne", schedule(wins, 5), byes)
    assert [found[f"buchholz{kind}"] for kind in ("", "_cut", "_median")] == [14, 14, 10]


def test_opponents_on_12_6_3_and_0_with_a_floor_of_a_third():
    found = figures("magic", schedule((4, 2, 1, 0), 4))
    assert format_number(found["opponents_win_rate"]) == "0.541667"
    assert found["buchholz_cut"] == 21


def test_sonneborn_berger_counts_the_beaten_whole_and_the_tied_half():
    tables = [match(1, 0, 1), match(2, 0, 2, (1, 1)), match(3, 3, 0), match(2, 1, 3)]
    assert figures("magic", tables)["sonneborn_berger"] == 3 + Fraction(1, 2)


def test_game_win_rate_has_draws_and_byes_but_no_floor():
    tables = [match(1, 0, 1, (1, 0), drawn=1), match(2, 0, 2, (1, 2))]
    found = figures("magic", tables, [Bye(3, 0)])
    assert found["game_win_rate"] == Fraction(3 * 4 + 1, 3 * 7)
    # The first opponent's 1/6 is raised to the floor.
    assert found["opponents_game_win_rate"] == (Fraction(1, 3) + Fraction(2, 3)) / 2
    assert figures("magic", [match(1, 1, 0)])["game_win_rate"] == 0


def test_a_walkover_is_two_games_and_a_result_without_scores_is_one():
    walkover = PlayedTable(1, [Line(0), Line(1, forfeit=True)])
    placed = PlayedTable(2, [Line(0, place=2), Line(2, place=1)])
    assert figures("magic", [walkover, placed])["game_win_rate"] == Fraction(2, 3)


def test_commander_pods():
    pod = PlayedTable(1, [Line(pk, winner=pk == 1) for pk in range(4)])
    assert figures("commander", [pod])["opponents_win_rate"] == Fraction(7, 15)


@pytest.mark.parametrize("given", ["1/3", " 2 / 6", "0.33", 0.2, 1])
def test_a_floor_is_exact_through_files_and_storage(given):
    scoring = parse_scoring({"rate_floor": given})
    assert scoring.rate_floor == Fraction(str(given).replace(" ", ""))
    assert read_scoring(write_scoring(scoring)) == parse_scoring(scoring.to_data()) == scoring


@pytest.mark.parametrize("given", ["1/0", "0/0", "4/3", 33, -0.1, "third", "1/3/3", True, [1, 3]])
def test_a_bad_floor_is_refused(given):
    with pytest.raises(Refused, match="rate_floor"):
        parse_scoring({"rate_floor": given})
