import json
import random
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

from tournaments.scoring import format_metric, format_number
from tournaments.scoring.figures import columns_of, figure, ordinal

SCRIPT = Path(__file__).parents[3] / "frontend/static/roundhouse/js/figures.js"


def shown(rank_by, *lines):
    rows = [dict(zip(rank_by, line.split(), strict=True)) for line in lines]
    columns = [column for column in columns_of(rows, rank_by) if not column.idle]
    return [" ".join(column.show(row) for column in columns) for row in rows]


@pytest.mark.parametrize(
    ("exact", "expected"),
    [
        ("15.166667 15 9.5", "15.17 15.00 9.50"),
        ("15 9 0", "15 9 0"),
        ("7.5 7", "7.5 7.0"),
        ("0.5234 0.5231 0.4", "0.5234 0.5231 0.4000"),
        ("0.666667 0.666 0.1", "0.667 0.666 0.100"),
        ("1.005 -0.001 -1.005", "1.01 0.00 -1.01"),
        ("0.000002 0.000001", "0.000002 0.000001"),
        # The first two differ at two decimals and at four, but not at the three that the rest need.
        ("0.1251 0.1249 0.102 0.101", "0.1251 0.1249 0.1020 0.1010"),
        ("0 0", "0 0"),
    ],
)
def test_a_column_has_as_few_decimals_as_tell_neighbours_apart(exact, expected):
    assert shown(["points"], *exact.split()) == expected.split()


def test_a_tie_break_gains_decimals_only_where_it_decides():
    assert shown(["points", "score"], "9 0.5234", "6 0.5231") == ["9 0.52", "6 0.52"]
    assert shown(["points", "score"], "9 0.5234", "9 0.5231") == ["9 0.5234", "9 0.5231"]


def test_a_countback_is_firsts_seconds_and_thirds_with_shares():
    lines = "2-0-0.5-0.5", "1.333333-0.25-0.583333-0", "0.666667-10.75-0-1"
    assert shown(["countback"], *lines) == ["2 0 ½", "1⅓ ¼ 0.58", "⅔ 10¾ 0"]


def test_a_later_place_is_shown_where_it_decides():
    rows = [{"countback": each} for each in ("1-1-1-0-2-0", "1-1-1-0-1-1")]
    assert [x.heading for x in columns_of(rows, ["countback"])] == ["1st", "2nd", "3rd", "5th"]


def test_a_column_of_zeros_is_left_out():
    assert shown(["wins", "countback", "score"], "1 1-0 0", "0 0-1 0") == ["1 1 0", "0 0 1"]


def test_figures_and_ranks_that_stand_alone():
    assert [*map(figure, ["15.166667", "7.5", "100", "-0.001"])] == ["15.17", "7.5", "100", "0"]
    assert " ".join(map(ordinal, [1, 2, 3, 4, 11, 22, 113])) == "1st 2nd 3rd 4th 11th 22nd 113th"


def random_table(dice):
    def number():
        return Fraction(dice.randint(-3, 3), dice.choice([1, 1, 2, 3, 200, 7000]))

    def counts():
        return tuple(Fraction(dice.choice([0, 0, 0, 0, 1, 7]), share) for _place in range(places))

    share, places = dice.choice([1, 2, 3, 4, 5, 6, 7, 8]), dice.randint(1, 6)
    rows = [
        {name: format_number(number()) for name in ("points", "mean_place")}
        | {"countback": format_metric("countback", counts())}
        for _row in range(dice.randint(0, 8))
    ]
    return rows, dice.sample(["points", "mean_place", "countback"], dice.randint(1, 3))


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_script_that_draws_frames_shows_the_same():
    dice = random.Random(1)
    tables = [random_table(dice) for _table in range(400)]
    program = f"""{SCRIPT.read_text("utf-8")}
        console.log(JSON.stringify({json.dumps(tables)}.map(([rows, by]) =>
          columnsOf(rows, by).map((each) => [each.key, each.idle, rows.map(each.show)]))));"""
    command = ["node", "--input-type=module"]
    ran = subprocess.run(command, input=program.encode(), capture_output=True, check=True)
    assert json.loads(ran.stdout) == [
        [[each.key, each.idle, [*map(each.show, rows)]] for each in columns_of(rows, by)]
        for rows, by in tables
    ]
