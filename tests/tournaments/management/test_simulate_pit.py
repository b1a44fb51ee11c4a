import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tournaments.management.commands.simulate import Command


def simulate(arguments):
    out = StringIO()
    call_command(Command(), "pit", *arguments.split(), "--json", stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_each_game_prints_its_start_its_hands_and_its_end():
    options = "--players 4 --bots easy,normal --option hands=2 --option deck=classic"
    lines = simulate(f"{options} --games 2 --seed 3")
    assert [line["type"] for line in lines] == ["start", "hand", "hand", "end"] * 2
    assert lines[0] == {"type": "start", "tables": [[0, 1, 2, 3]]}
    assert [*lines[1]] == [
        "type",
        "table",
        "winner",
        "commodity",
        "corner",
        "bull",
        "bear",
        "trades",
    ]
    assert lines[3]["totals"][lines[3]["winner"]] == max(lines[3]["totals"])
    assert simulate(f"{options} --seed 4") == lines[4:] != lines[:4]


def test_switching_spreads_the_players_over_tables_and_prints_the_moves():
    lines = simulate("--players 9 --option switching=true --option target=400")
    assert [len(table) for table in lines[0]["tables"]] == [5, 4]
    moves = next(line["moves"] for line in lines if line["type"] == "switch")
    assert sorted((move["from"], move["to"]) for move in moves) == [(0, 1), (1, 0)]
    assert lines[-1]["totals"][lines[-1]["winner"]] >= 400


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players 2", "3 to 8 players"),
        ("--players 9", "switching=true"),
        ("--players 8 --option deck=classic", "3 to 7 players"),
        ("--players 4 --option target=lots", "target"),
        ("--players 4 --option interrupt=true", "interrupt"),
        ("--players 9 --option switching=maybe", "true or false"),
        ("--players 2 --option switching=true", "2 players cannot sit"),
    ],
)
def test_refusals_are_one_clear_message(arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(arguments)
