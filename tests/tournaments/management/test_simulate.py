import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tournaments.management.commands.simulate import Command

SHORT = "--option goal_cash=70 --option goal_cities=2 --option preset=fast"


def simulate(arguments):
    out = StringIO()
    call_command(Command(), *arguments.split(), stdout=out)
    return out.getvalue().splitlines()


def games(arguments):
    lines = [json.loads(line) for line in simulate(f"empire-builder {SHORT} {arguments} --json")]
    return [line | {"slowest_turn_s": line["slowest_turn_s"] > 0} for line in lines]


def test_each_game_prints_one_line_of_json():
    first, second = games("--players 2 --games 2 --seed 5 --bots easy")
    assert first.keys() >= {"type", "winner", "rounds", "cash", "major_cities", "slowest_turn_s"}
    assert (first["type"], first["slowest_turn_s"], len(first["cash"])) == ("end", True, 2)
    assert first["cash"][first["winner"]] == max(first["cash"])
    assert games("--players 2 --seed 6 --bots easy,hard") == [second] != [first]


def test_without_json_the_lines_are_for_people():
    (line,) = simulate(f"empire-builder --players 2 --bots easy,easy {SHORT}")
    assert line.startswith("end: seed 0, winner ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess --players 2", "invalid choice"),
        ("empire-builder --players 7", "2 to 6 players"),
        ("empire-builder --players -1", "No game is for -1 players"),
        ("empire-builder --players 2 --games 0", "at least 1"),
        ("empire-builder --players 2 --bots easy,expert", "no 'expert' bot"),
        ("empire-builder --players 2 --bots easy,easy,easy", "3 bots for 2 players"),
        ("empire-builder --players 2 --option loans", "KEY=VALUE"),
        ("empire-builder --players 2 --option rent=lots", "rent"),
        ("empire-builder --players 2 --option colour=red", "colour"),
    ],
)
def test_refusals_are_one_clear_message(arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(arguments)
