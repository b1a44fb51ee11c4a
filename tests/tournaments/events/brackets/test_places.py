import pytest

from tests.support.brackets import Draw
from tests.support.evening import refused
from tests.support.stages import Cup
from tournaments.events.brackets.places import change_seeds
from tournaments.events.cuts.advancing import redo_cut
from tournaments.events.format import format_of
from tournaments.events.rounds.lifecycle import redraw_round
from tournaments.events.stages.editing import add_stage

pytestmark = pytest.mark.django_db


def ids(cup, *numbers):
    return [cup.id(f"P{number}") for number in numbers]


def test_seeds_are_checked_and_the_unseeded_follow():
    cup, other = Draw(3), Draw(2)
    cup.send("PUT", "stages/1/seeds/", "duplicate_player", players=ids(cup, 1, 1))
    cup.send("PUT", "stages/1/seeds/", "no_player", players=ids(other, 1))
    cup.send("PUT", "stages/1/seeds/", players=ids(cup, 3))
    assert format_of(cup.event.stages.get()).bracket() is None
    cup.open()
    assert cup.plan(1)[1] == ["P3"]


def test_a_typed_seed_moves_the_others_down():
    cup = Draw(4)
    with refused("same_seed"):
        change_seeds(*cup.desk, 1, dict.fromkeys(ids(cup, 3, 4), 1), ())
    change_seeds(*cup.desk, 1, {cup.id("P4"): 1}, ())
    assert cup.open() == ["4-3", "1-2"]


def test_only_those_checked_in_at_the_draw_have_places():
    cup = Draw(4)
    cup.mark("registered", "P2")
    cup.draw(publish=False)
    cup.mark("playing", "P2")
    cup.send("POST", "rounds/1/publish/", "stragglers")
    redraw_round(*cup.desk, 1)
    assert cup.plan(1) == ({1: ["P1", "P4"], 2: ["P2", "P3"]}, [])


def test_places_swap_before_the_draw_in_the_draft_and_in_play():
    cup = Draw(6)
    cup.send("POST", "stages/1/swap/", players=ids(cup, 5, 6))
    cup.draw(publish=False)
    cup.send("POST", "rounds/1/swap/", players=ids(cup, 1, 4))
    redraw_round(*cup.desk, 1)
    assert cup.plan(1) == ({1: ["P1", "P6"], 2: ["P3", "P5"]}, ["P2", "P4"])
    cup.send("POST", "rounds/1/publish/")
    cup.send("POST", "stages/1/swap/", "changes_tables", players=ids(cup, 2, 3))
    cup.send("POST", "stages/1/swap/", players=ids(cup, 2, 3), confirm=["changes_tables"])
    assert cup.plan(1) == ({1: ["P1", "P6"], 2: ["P2", "P5"]}, ["P3", "P4"])
    cup.finish(1, 6)
    cup.send("PUT", "stages/1/seeds/", "undoes_results", players=ids(cup, 1, 2, 3, 4, 5, 6))


def test_a_late_arrival_waits_to_be_given_a_place_and_takes_away_a_bye():
    cup = Draw(6)
    cup.open()
    cup.finish(4, 5)
    cup.enter(["P7"])
    assert cup.ranks()[7] is None
    assert "not in the bracket" in cup.browser().get(cup.url + "desk/").text
    cup.send("POST", "stages/1/places/", player=cup.id("P7"))
    cup.send("POST", "stages/1/places/", "has_place", player=cup.id("P7"))
    assert cup.plan(1)[1] == ["P1"]
    assert cup.open() == ["2-7", "1-4"]
    cup.enter(["P8"])
    cup.send("POST", "stages/1/places/", "changes_tables", player=cup.id("P8"))


def test_whoever_drops_is_passed_over_and_may_return_until_that_has_had_an_effect():
    cup = Draw(8)
    cup.open()
    for winner in range(1, 5):
        cup.finish(winner, 9 - winner)
    cup.mark("dropped", "P4")
    assert (cup.tables("ready"), cup.ranks()[4]) == (["2-3"], 4)
    cup.mark("playing", "P4")
    assert cup.tables("ready") == ["1-4", "2-3"]
    cup.mark("dropped", "P4")
    cup.open()
    cup.finish(2, 3)
    assert cup.open() == ["1-2"]
    cup.mark("playing", "P4")
    assert cup.tables("open") == ["1-2"]
    cup.send("POST", "stages/1/places/", player=cup.id("P4"), confirm=["changes_tables"])
    assert cup.open() == ["1-4"]


def test_a_forfeit_is_one_loss_and_a_double_forfeit_puts_both_out():
    cup = Draw(4, "double-elimination")
    cup.open()
    cup.finish(1, 4, forfeits=[1])
    cup.finish(2, 3, forfeits=[2, 3])
    assert cup.open() == ["4-1"]
    assert cup.ranks() == {1: 1, 4: 1, 2: 3, 3: 3}


@pytest.fixture
def after_a_cut():
    cup = Cup("random", 6, smallest_table=2, largest_table=2)
    add_stage(*cup.desk, {"format": "bracket"})
    cup.change_stage(1, advance_top=4)
    cup.round()
    cup.cut()
    return cup


@pytest.mark.parametrize("is_drawn", [False, True])
def test_an_alternate_takes_the_leavers_place(after_a_cut, is_drawn):
    cup = after_a_cut
    if is_drawn:
        cup.draw()
    cup.replace("P2")
    if not is_drawn:
        cup.draw()
    assert cup.plan(2)[0] == {1: ["P1", "P4"], 2: ["P5", "P3"]}


def test_the_bracket_follows_a_cut_that_is_made_again(after_a_cut):
    cup = after_a_cut
    cup.draw()
    cup.score(1, {"P6": 200})
    redo_cut(*cup.desk, 2)
    assert cup.plan(2)[0] == {1: ["P6", "P3"], 2: ["P1", "P2"]}
