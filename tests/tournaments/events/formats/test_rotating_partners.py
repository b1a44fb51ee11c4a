"""Rotating partners, from the desk to the standings."""

from collections import Counter
from decimal import Decimal

import pytest

from tests.support.drives import Drive
from tests.support.evening import refused
from tournaments.events.format import format_of
from tournaments.events.lookups import stage_history
from tournaments.events.rounds import lifecycle
from tournaments.events.seating.seats import move_players, swap_players
from tournaments.events.setup.advice import advise
from tournaments.events.stages.editing import update_stage
from tournaments.events.stages.rules import current_stage
from tournaments.seating import TableSizes

pytestmark = pytest.mark.django_db


def partners(drive, rounds):
    games = (game for number in range(1, rounds + 1) for game in drive.sides(number))
    return Counter(side for game in games for side in game.split(" v "))


def is_complete(drive):
    stage = current_stage(drive.event)
    return format_of(stage).is_complete(stage_history(stage))


def test_with_no_rounds_set_it_is_a_perfect_schedule_even_if_a_round_is_seated_afresh():
    drive = Drive("rotating-partners", 9)
    for number in range(1, 10):
        assert not is_complete(drive)
        drive.draw(publish=False)
        if number == 4:
            lifecycle.redraw_round(*drive.desk, number, seed=5)
        report = drive.review(number)
        assert (report["summary"], report["compromises"]) == (
            "Nobody has the same partner again.",
            [],
        )
        assert number == 9 or "A perfect schedule" in report["plan"]
        lifecycle.publish_round(*drive.desk, number)
        drive.win(number=number)
    assert is_complete(drive)
    assert len(partners(drive, 9)) == 36
    assert set(drive.column("games").values()) == {8}


def test_after_a_drop_and_an_arrival_nobody_has_a_partner_again():
    drive = Drive("rotating-partners", 8, planned_rounds=5)
    drive.round()
    drive.mark("dropped", "A")
    assert len(drive.plan(drive.round())[1]) == 3
    drive.enter("YZ")
    for _round in range(3):
        drive.round()
    assert set(partners(drive, 5).values()) == {1}


def test_whoever_sits_out_is_paid_as_the_scoring_says():
    drive = Drive("rotating-partners", 5)
    [resting] = drive.plan(drive.round())[1]
    assert sorted(drive.column().values()) == ["3", "3", "6", "9", "9"]
    assert drive.column()[resting] == "6"


def test_the_report_names_partners_and_opponents_and_claims_no_minimum_that_it_cannot_prove():
    drive = Drive("rotating-partners", 8, planned_rounds=2)
    drive.seat("ACBD", "EGFH")
    drive.win()
    drive.seat("AEBF", "CDGH")
    assert drive.review(2) | {"plan": ""} == {
        "quality": "best_found",
        "repeats": 2,
        "summary": "2 partnerships are repeated.",
        "compromises": [
            "A and B are partners again at table 1.",
            "E and F are partners again at table 1.",
        ],
        "plan": "",
    }
    swap_players(*drive.desk, 2, drive.id("E"), drive.id("C"))
    again = "A and C are opponents at table 1, which makes 2 times."
    assert again in drive.review(2)["compromises"]


def test_changing_partners_at_one_table_is_a_change_to_the_plan():
    drive = Drive("rotating-partners", 8)
    first, second, *_others = drive.plan(drive.draw(publish=False))[0][1]
    swap_players(*drive.desk, 1, drive.id(first), drive.id(second))
    assert "differs from the plan" in drive.review(1)["plan"]


def test_tables_are_of_four():
    drive = Drive("rotating-partners", 8)
    with refused("bad_table_sizes"):
        drive.draw(sizes=TableSizes(2, 4))
    drive.draw(publish=False)
    move_players(*drive.desk, 1, [drive.id("A")], "bye")
    with refused("bad_table_sizes"):
        lifecycle.publish_round(*drive.desk, 1)


def test_each_group_has_its_own_perfect_schedule():
    drive = Drive("rotating-partners", 8, groups=2)
    assert "A perfect schedule" in drive.review(drive.round())["plan"]
    drive.round()
    drive.round()
    assert (len(partners(drive, 3)), is_complete(drive)) == (12, True)
    with refused("bad_setting"):
        update_stage(*drive.desk, 1, {"ghosts": 1})


def test_the_plan_on_paper_has_a_card_for_each_player():
    drive = Drive("rotating-partners", 5)
    page = drive.browser().get(f"{drive.url}desk/rounds/{drive.draw()}/plan/").text
    assert (page.count("<caption>"), page.count('colspan="3"')) == (5, 5)


@pytest.mark.parametrize(("players", "rounds"), [(8, 7), (14, 5)])
def test_the_cards_printed_at_the_start_hold_to_the_end(players, rounds):
    drive = Drive("rotating-partners", players, planned_rounds=rounds)
    page = drive.browser().get(f"{drive.url}desk/rounds/{drive.round()}/plan/")
    for _round in range(1, rounds):
        drive.draw("results_missing")
    for number, tables, _byes in page.context["planned"]:
        assert dict(tables) == drive.plan(number)[0]


@pytest.mark.parametrize("partners", [True, False])
def test_changing_partners_are_suggested_for_partnership_games_only(partners):
    asked = {"players": 12, "smallest_table": 3, "largest_table": 5, "goal": "ranking"}
    advice = advise(**asked, hours=Decimal(6), game_minutes=15, partners=partners)
    names = [each.ready_made for each in advice.suggestions]
    if partners:
        assert names == ["rotating-partners", "progressive"]
        assert advice.suggestions[0].settings["planned_rounds"] == 11
    else:
        assert names
        assert not {*names} & {"rotating-partners", "progressive"}


@pytest.mark.parametrize(
    ("players", "settings", "said"),
    [
        (3, {}, "A table needs 4 players. Checked in: 3."),
        (10, {}, "2 tables of 4. 2 players have byes, by turn."),
        (11, {"ghosts": 1}, "11 checked in: 3 tables of 4."),
    ],
)
def test_the_desk_says_what_the_draw_will_be(players, settings, said):
    drive = Drive("rotating-partners", players, **settings)
    assert said in " ".join(drive.browser().get(f"{drive.url}desk/").text.split())
