"""The lines of `simulate pit`, checked against the rules by a reader that knows only the lines."""

from collections import Counter

import pytest

from games.pit.cards import DECKS
from games.pit.simulation import simulate
from tests.games.pit.scenes import refused

VALUES = {commodity.name: commodity.value for deck in DECKS.values() for commodity in deck}


def lines_of(players, seed=0, **options):
    return [*simulate(options, ["easy"] * players, seed, clock=None)]


def audit(lines):
    """The totals that the lines add up to, asserting on the way that each move was earned."""
    start, *middle, _ = lines
    tables, totals, wins = [set(seats) for seats in start["tables"]], Counter(), Counter()
    for line in middle:
        if line["type"] == "hand":
            assert {line["winner"], line["bull"], line["bear"]} - {None} <= tables[line["table"]]
            totals[line["winner"]] += VALUES[line["commodity"]] * (1 + (line["corner"] == "double"))
            wins[line["winner"]] += 1
            for holder in (line["bull"], line["bear"]):
                if holder not in (None, line["winner"]):
                    totals[holder] -= 20
            continue
        assert any(wins[move["player"]] >= 2 for move in line["moves"])
        assert sorted(move["from"] for move in line["moves"]) == [*range(len(tables))]
        for move in line["moves"]:
            leading = max(totals[player] for player in tables[move["from"]])
            assert wins[move["player"]] >= 2 or totals[move["player"]] == leading
        for move in line["moves"]:
            tables[move["from"]].remove(move["player"])
            tables[move["to"]].add(move["player"])
            del wins[move["player"]]
    return [totals[player] for player in range(sum(map(len, tables)))]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (3, {}),
        (6, {"bull_and_bear": True, "silent": True}),
        (9, {"switching": True}),
        (20, {"switching": True, "bull_and_bear": True}),
        (17, {"switching": True, "interrupt": True, "deck": "classic"}),
        (30, {"switching": True, "switch_gap_minutes": 3, "table_max": 5}),
    ],
)
def test_the_lines_add_up_to_one_winner(players, options):
    lines = lines_of(players, **options)
    end = lines[-1]
    assert (end["totals"], end["timed_out"]) == (audit(lines), 0)
    assert [player for player, total in enumerate(end["totals"]) if total >= 500] == [end["winner"]]
    assert any(line["type"] == "switch" for line in lines) == ("switching" in options)


@pytest.mark.parametrize(("players", "many"), [(4, False), (9, True)])
def test_a_seed_fixes_the_game_and_void_hands_have_no_line(players, many):
    options = {"switching": many, "hands": 7, "hand_minutes": 0.4}
    lines = lines_of(players, **options)
    assert lines == lines_of(players, **options) != lines_of(players, seed=1, **options)
    assert sum(line["type"] == "hand" for line in lines) == 7
    assert lines[-1]["timed_out"] > 0


def test_an_event_can_end_by_the_clock():
    end = lines_of(9, switching=True, minutes=4)[-1]
    assert 4 <= end["minutes"] < 6
    assert end["totals"][end["winner"]] == max(end["totals"])


@pytest.mark.parametrize("many", [False, True])
def test_hands_too_short_to_finish_are_refused_and_not_dealt_for_ever(many):
    with refused("stalled"):
        lines_of(8, switching=many, hand_minutes=0.001)
