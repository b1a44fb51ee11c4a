import csv
from collections import Counter, defaultdict
from io import StringIO
from itertools import combinations

import pytest
from django.core.management import CommandError, call_command

from tournaments.management.commands.seat import Command


def seat(arguments):
    out, err = StringIO(), StringIO()
    call_command(Command(), *arguments.split(), stdout=out, stderr=err)
    return list(csv.DictReader(out.getvalue().splitlines())), err.getvalue().strip()


def test_sixteen_players_each_meet_once_in_five_rounds():
    rows, verdict = seat("--players 16 --table-size 4 --rounds 5")
    tables = defaultdict(list)
    for row in rows:
        tables[row["round"], row["table"]].append(int(row["player"]))
    pairs = [pair for table in tables.values() for pair in combinations(sorted(table), 2)]
    assert sorted(pairs) == list(combinations(range(1, 17), 2))
    assert verdict == "No repeats."


def test_the_seed_decides_the_plan():
    first, again, other = (seat(f"--players 9 --table-size 3 --rounds 2 --seed {s}") for s in "112")
    assert first == again != other


def test_repeats_are_owned_up_to():
    _rows, verdict = seat("--players 12 --table-size 4 --rounds 2")
    assert verdict == "Repeat meetings: 3, the proven minimum."


def test_byes_are_rows_of_their_own_and_go_round():
    rows, _verdict = seat("--players 15 --table-size 4 --rounds 5 --byes")
    byes = Counter(int(row["player"]) for row in rows if (row["table"], row["seat"]) == ("bye", ""))
    assert byes == dict.fromkeys(range(1, 16), 1)


def test_a_count_that_does_not_divide_is_met_with_options():
    with pytest.raises(CommandError) as error:
        seat("--players 7 --table-size 4-5 --rounds 2")
    assert str(error.value).splitlines() == [
        "7 players do not divide into tables of 4-5.",
        "  --byes              Have 2 sit out each round.",
        "  --table-size 3-5    Allow tables of 3 to 5.",
        "  --players 8         Find 1 more to play.",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players 3 --table-size 4 --rounds 1 --byes", "--table-size 3-4"),
        ("--players 8 --table-size four --rounds 1", "--table-size takes a number"),
        ("--players 8 --table-size 4 --rounds 0", "--rounds"),
        ("--players 10000 --table-size 4 --rounds 21", "--rounds"),
        ("--players 10001 --table-size 4 --rounds 1", "--players"),
    ],
)
def test_what_cannot_be_seated_is_refused(arguments, message):
    with pytest.raises(CommandError, match=message):
        seat(arguments)
