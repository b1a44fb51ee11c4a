"""Missing results, players who are away at a cut, locked byes, and heats that change."""

import pytest

from tests.support.evening import refused
from tests.support.stages import Cup, players
from tests.tournaments.events.formats.test_formats import step
from tournaments.errors import NeedsConfirming
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, seats
from tournaments.events.setup.settings import finish_event
from tournaments.events.standings.current import current_standings
from tournaments.events.timetable import scheduling
from tournaments.live.frames import frame_bodies

INCOMPLETE = "1 table has no accepted result"


def frames(cup):
    return frame_bodies(cup.event, current_standings(cup.event))


def page(cup, path):
    return " ".join(cup.browser().get(cup.url + path).text.split())


def test_a_missing_result_is_mentioned_until_it_is_entered(db):
    cup = Cup("rotation-final", 8, planned_rounds=2)
    cup.draw()
    cup.record(1, [4, 3, 2, 1])
    assert INCOMPLETE not in page(cup, "") + page(cup, "desk/")
    lifecycle.close_round(*cup.desk, 1, ["results_missing"])
    cup.round()
    assert INCOMPLETE in page(cup, "desk/cut/1/")
    with refused("results_missing", NeedsConfirming):
        cup.cut()
    cup.cut("results_missing")
    cup.round()
    with refused("results_missing", NeedsConfirming) as caught:
        finish_event(*cup.desk)
    assert caught.value.details == ("Round 1, table 2",)
    finish_event(*cup.desk, ["results_missing"])
    paths = ("", "desk/", "print/standings/")
    assert [INCOMPLETE in page(cup, path) for path in paths] == [True] * 3
    assert "The standings are final" not in page(cup, "desk/")
    assert frames(cup)["standings"]["missing_results"] == 1
    cup.record(2, [4, 3, 2, 1])
    assert [INCOMPLETE in page(cup, path) for path in paths] == [False] * 3
    assert "The standings are final" in page(cup, "desk/")
    assert frames(cup)["standings"]["missing_results"] == 0


def test_a_cut_checks_nobody_in(db):
    cup = Cup("rotation-final", 8)
    cup.round()
    cup.mark("sitting_out", "P2", "P5", "P6")
    assert "Going on, but not checked in: P2." in page(cup, "desk/cut/1/")
    cup.cut()
    assert (cup.field(), cup.entrant("P2").status) == (players(1, 2, 3, 4), "sitting_out")
    with refused("stragglers", NeedsConfirming) as caught:
        cup.draw()
    assert caught.value.details == ("P2 qualified, but is marked “sitting out” and has no seat.",)
    assert (cup.replace("P2"), cup.entrant("P5").status) == ("P5", "sitting_out")
    assert (cup.replace("P5", "P6"), cup.entrant("P6").status) == ("P6", "playing")


@pytest.mark.parametrize("ready_made", ["rotation", "swiss", "random", "up-and-down", "knockout"])
def test_a_locked_bye_stays_when_the_round_is_seated_afresh(db, ready_made):
    cup = Cup(ready_made, 9, planned_rounds=3)
    cup.draw(publish=False)
    seats.move_players(*cup.desk, 1, [cup.id("P5")], "bye")
    constraints.lock_seats(*cup.desk, 1, [cup.id("P5")], True)
    for seed in range(2):
        lifecycle.redraw_round(*cup.desk, 1, seed=seed)
        assert (cup.plan()[1], len(cup.seated())) == (["P5"], 8)
    assert 'P5 <span class="tag">locked' in page(cup, "desk/")
    constraints.lock_seats(*cup.desk, 1, [cup.id("P5")], False)
    lifecycle.redraw_round(*cup.desk, 1)
    assert cup.plan()[1] == []


@pytest.fixture
def heats(db):
    """Everyone has signed up for all three."""
    cup = Cup("heats-final", 8, planned_rounds=3)
    for heat in (1, 2, 3):
        scheduling.enter_heat(*cup.desk, heat, [*map(cup.id, players(*range(1, 9)))], True)
    return cup


def test_a_heat_past_the_planned_number_is_off_until_it_is_planned_again(heats):
    heats.change_stage(1, planned_rounds=2)
    with refused("no_heat"):
        scheduling.enter_own_heat(heats.event, heats.phone("P1"), 3, True)
    assert "Heat 3" not in heats.phone_browser("P1").get(heats.url + "me/").text
    heats.change_stage(1, planned_rounds=3)
    heats.draw(heat=3)
    assert len(heats.seated()) == 8


def test_a_cancelled_heat_takes_no_sign_ups_and_is_not_waited_for(heats):
    scheduling.schedule_round(*heats.desk, 1, 1, {"cancelled": True})
    with refused("heat_cancelled"):
        scheduling.enter_own_heat(heats.event, heats.phone("P1"), 1, True)
    with refused("heat_cancelled"):
        heats.draw(heat=1)
    assert "Cancelled" in heats.phone_browser("P1").get(heats.url + "me/").text
    heats.round()
    with refused("heat_seated"):
        scheduling.schedule_round(*heats.desk, 1, 2, {"cancelled": True})
    heats.round()
    assert step(heats) == "finish"
    heats.cut()


def test_a_heat_seated_first_goes_by_its_own_number(heats):
    heats.draw(heat=2, publish=False)
    assert "Publish heat 2" in page(heats, "desk/")
    lifecycle.publish_round(*heats.desk, 1)
    heats.score(1)
    own = f"players/{heats.id('P1')}/"
    for path in ("", "rounds/1/", own, "desk/", "desk/rounds/1/tables/1/", "print/slips/"):
        text = page(heats, path)
        assert ("Heat 2" in text, "Round 1" in text) == (True, False), path
    assert frames(heats)["seating"]["heat"] == 2
