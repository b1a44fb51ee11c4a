"""Progressive movement, from results to the next round."""

import pytest

from tests.support.archives import bring, picture
from tests.support.drives import Drive
from tournaments.events.entrants.entering import set_status
from tournaments.events.entrants.waiting_list import places_left
from tournaments.events.rounds import lifecycle
from tournaments.events.setup.settings import finish_event
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files.results import read_results
from tournaments.models import Player
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db


@pytest.fixture
def bunco():
    drive = Drive("head-table", 12, planned_rounds=2)
    drive.seat("ACBD", "EGFH", "IKJL")
    return drive


def foretold(drive, number=1):
    moves = drive.api().get(f"{drive.api_url}rounds/{number}/next-tables/").json()
    return {move["label"]: (move["table"], move["partner"]) for move in moves}


def drawn(drive, number=2):
    tables, byes = drive.plan(number)
    seated = {name: (n, at[seat ^ 2]) for n, at in tables.items() for seat, name in enumerate(at)}
    return seated | dict.fromkeys(byes, (None, None))


def test_each_move_is_told_as_soon_as_it_is_known_and_the_draw_bears_it_out(bunco):
    assert foretold(bunco) == {}
    bunco.win(1)
    assert foretold(bunco) == {"A": (1, None), "B": (1, None), "C": (3, None), "D": (3, None)}
    bunco.win(2)
    assert (foretold(bunco)["A"], foretold(bunco)["G"]) == ((1, "E"), (2, None))
    bunco.win(3)
    told = foretold(bunco)
    assert bunco.sides(bunco.draw()) == ["AE v BF", "GI v HJ", "CK v DL"]
    assert (drawn(bunco), bunco.review(2)["compromises"]) == (told, [])
    bunco.win(number=2)
    assert foretold(bunco, 1) == foretold(bunco, 2) == {}


def test_a_tie_and_a_missing_result_are_named_and_a_correction_asks_for_a_new_draw(bunco):
    bunco.win(1)
    bunco.win(2, scores=(5, 5))
    bunco.draw("results_missing", publish=False)
    assert bunco.review(2)["compromises"] == [
        "Table 2 had no winner last round, so seats 1 and 3 move as winners.",
        "Table 3 had no result last round, so seats 1 and 3 move as winners.",
    ]
    bunco.win(2, 3, scores=(1, 2))
    [line] = bunco.review(2)["compromises"]
    assert line.endswith("Seat the round afresh to follow the results.")
    lifecycle.redraw_round(*bunco.desk, 2)
    assert bunco.sides(2) == ["AG v BH", "EK v FL", "CI v DJ"]
    assert bunco.review(2)["compromises"] == []


@pytest.mark.parametrize("settings", [{}, {"groups": 2}])
def test_with_byes_and_in_groups_the_draw_is_what_was_foretold(settings):
    drive = Drive("progressive", 19, **settings)
    drive.round()
    for number in (1, 2):
        told = foretold(drive, number)
        assert drawn(drive, drive.round()) == told


def test_a_ghost_fills_a_chair_only_while_one_is_empty_and_reaches_no_league():
    drive = Drive("progressive", 7, ghosts=1, public=True)
    assert "Ghost 1" in drawn(drive, drive.round())
    assert drive.column("rank")["Ghost 1"] is None
    move = foretold(drive)["Ghost 1"]
    drive.enter("Z")
    assert drawn(drive, drive.round())["Z"] == move
    assert "Ghost 1" not in drawn(drive, 2)
    set_status(*drive.desk, [drive.id("A")], "dropped")
    assert "Ghost 1" in drawn(drive, drive.round())
    finish_event(*drive.desk)
    assert drive.event.entrants.count() == 9
    assert not Player.objects.filter(name__startswith="Ghost").exists()
    assert {name for name, *_figures in picture(drive.club)["ratings"]} == {*"ABCDEFGZ"}


def test_a_fixed_table_keeps_its_number_while_its_player_has_a_bye():
    drive = Drive("progressive", 11)
    drive.event.entrants.filter(name="A").update(fixed_table=9)
    drive.round()
    for number in range(1, 5):
        told = foretold(drive, number)
        assert drawn(drive, drive.round()) == told
        assert told["A"][0] in (9, None)


def test_a_ghost_is_not_counted_as_a_player_and_keeps_nobody_waiting():
    drive = Drive("progressive", 7, ghosts=1, capacity=8)
    drive.round()
    desk = drive.browser()
    assert places_left(drive.event) == 1
    assert "7 checked in" in desk.get(drive.url + "desk/players/").text
    assert "0 of 7" in desk.get(drive.url + "desk/").text
    assert desk.get(drive.url + "print/cards/").text.count("Scan for your table") == 7


def test_an_archive_carries_on_with_the_same_movement_and_ghost():
    drive, elsewhere = Drive("head-table", 11, ghosts=1), Drive("progressive", 4)
    drive.round()
    told = foretold(drive)
    archive = drive.browser().get(drive.url + "archive/").content
    elsewhere.event = bring(archive, elsewhere.club).event
    elsewhere.desk = elsewhere.event, elsewhere.owner
    assert drawn(elsewhere, elsewhere.draw()) == told
    assert not Player.objects.filter(name__startswith="Ghost").exists()


def test_a_ghost_is_still_a_ghost_after_a_results_file():
    drive = Drive("progressive", 7, ghosts=1)
    drive.round()
    results = read_results(drive.browser().get(drive.url + "export/results.csv").content)
    source = EventImport(results, preset("club"), {"name": "Again"})
    again = import_results(drive.club, drive.owner, source).event
    assert [*again.entrants.filter(player=None).values_list("bot", "ranked")] == [("ghost", False)]
    assert not Player.objects.filter(name__startswith="Ghost").exists()


def test_two_ghosts_never_share_a_table_and_too_few_leave_it_to_byes():
    drive = Drive("head-table", 10, ghosts=2)
    for _round in range(4):
        seats = drawn(drive, drive.round())
        assert seats["Ghost 1"][0] != seats["Ghost 2"][0]
    drive.mark("dropped", "A")
    seats = drawn(drive, drive.round())
    assert (len(seats), [*seats.values()].count((None, None))) == (9, 1)
