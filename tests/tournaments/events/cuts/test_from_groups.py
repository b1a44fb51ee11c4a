"""Who goes on from a stage in groups, and how everyone is placed afterwards."""

import pytest

from tests.support.evening import refused
from tests.support.groups import Groups
from tests.support.stages import players
from tournaments.events.cuts import advancing
from tournaments.events.stages.editing import add_stage
from tournaments.events.standings.current import current_standings
from tournaments.events.standings.placing import placing
from tournaments.leagues.sources import placings_of

pytestmark = pytest.mark.django_db

FINAL = {"smallest_table": 2, "largest_table": 6}


def test_the_best_of_each_group_go_on_and_the_rest_are_placed_across_groups():
    cup = Groups(8)
    cup.set_groups([1, 2, 3, 4], [5, 6, 7, 8])
    cup.then(2, **FINAL)
    cup.rounds(3, {"P4": 1})
    assert cup.numbers(cup.preview().alternates) == [3, 7, 8, 4]
    cup.cut()
    assert cup.field() == players(1, 5, 2, 6)
    cup.round()
    assert cup.ranks() == "1:P1 2:P2 3:P5 4:P6 5:P3 6:P7 7:P8 8:P4"
    assert "Rank 4 in group B." in placing(current_standings(cup.event), cup.id("P8")).reasons


def test_those_of_different_groups_who_share_a_rank_are_listed_by_name():
    cup = Groups(4)
    cup.set_groups([1, 4], [2, 3])
    cup.then(1, **FINAL)
    cup.rounds(1, {"P3": 1, "P4": 1})
    cup.cut()
    assert cup.ranks() == "1:P1 2:P2 3:P3 3:P4"


def test_the_ties_of_several_groups_can_be_tossed_at_once(monkeypatch):
    monkeypatch.setattr("tournaments.events.cuts.qualifiers._NAMED_IN_A_TIE", 1)
    cup = Groups(6, groups=3)
    cup.set_groups([1, 2], [3, 4], [5, 6])
    cup.then(1, **FINAL)
    cup.rounds(1, dict.fromkeys(players(1, 2, 3, 4), 5))
    page = cup.browser().get(cup.url + "desk/cut/1/").text
    assert "Toss for all 2 ties" in page
    assert "2 players are level, with room for 1." in page
    for chosen, toss in (((1, 3), False), ((1, 5), True)):
        with refused("no_tie"):
            advancing.settle_tie(*cup.desk, 1, cup.ids(*chosen), toss=toss, reason="Fair play")
    cup.browser().post(cup.url + "do/settle-tie/", {"stage": 1, "toss": cup.ids(1, 3)})
    assert (cup.preview().ties, len(cup.preview().through)) == ([], 3)


def test_the_best_of_the_rest_are_compared_per_game_where_groups_differ_in_size():
    cup = Groups(7)
    cup.set_groups([1, 5, 6, 7], [2, 3, 4])
    cup.then(1, top=4, **FINAL)
    cup.rounds(3)
    assert int(cup.column()["P5"]) > int(cup.column()["P3"])
    assert cup.numbers(cup.preview().through) == [1, 2, 3, 4]


def test_those_level_per_game_tie_for_the_last_place():
    cup = Groups(7)
    cup.set_groups([1, 3, 5, 7], [2, 4, 6])
    cup.then(1, top=3, **FINAL)
    cup.rounds(3, {"P4": 97})
    [tie] = cup.preview().ties
    assert (cup.numbers(tie.players), tie.places, tie.group) == ([3, 4], 1, None)
    advancing.settle_tie(*cup.desk, 1, cup.ids(4), toss=False, reason="Play-off")
    cup.cut()
    assert cup.field() == players(1, 2, 4)


def test_a_ruling_on_a_groups_line_shows_in_its_table():
    cup = Groups(6)
    cup.then(1)
    cup.rounds(3, {"P4": 99})
    assert cup.ranks().startswith("A1:P1 A1:P4 A3:P5")
    [tie] = cup.preview().ties
    assert (cup.numbers(tie.players), tie.group, tie.for_order) == ([1, 4], "A", False)
    with refused("tie_on_cut"):
        cup.cut()
    advancing.settle_tie(*cup.desk, 1, cup.ids(4), toss=False, reason="Fair play")
    assert cup.ranks().startswith("A1:P4 A2:P1 A3:P5")
    assert "settled the tie" in placing(current_standings(cup.event), cup.id("P1")).reasons[0]
    advancing.unsettle_ties(*cup.desk, 1)
    assert cup.ranks().startswith("A1:P1 A1:P4 A3:P5")


@pytest.mark.parametrize(("settings", "ties"), [(FINAL, 0), ({}, 1)])
def test_a_tie_above_the_line_is_settled_only_if_it_decides_the_draw(settings, ties):
    cup = Groups(6)
    cup.then(2, **settings)
    cup.rounds(3, {"P4": 99})
    found = [(cup.numbers(tie.players), tie.for_order) for tie in cup.preview().ties]
    assert found == [([1, 4], True)] * ties
    if ties:
        assert "Or tick who is ahead" in cup.browser().get(cup.url + "desk/cut/1/").text
        advancing.settle_tie(*cup.desk, 1, cup.ids(4), toss=False, reason="Play-off")
        cup.cut()
        assert cup.tables(cup.draw()) == [[3, 4], [1, 2]]


def test_a_place_that_is_given_up_stays_in_its_group():
    cup = Groups(8)
    cup.set_groups([1, 2, 3, 4], [5, 6, 7, 8])
    cup.then(2)
    cup.rounds(3)
    cup.mark("dropped", "P6")
    assert cup.numbers(cup.preview().passed_over) == [6]
    cup.cut()
    assert cup.replace("P5") == "P8"
    assert cup.changes() == []
    assert cup.tables(cup.draw()) == [[1, 8], [2, 7]]


def test_a_correction_after_the_cut_waits_for_the_organiser():
    cup = Groups(4)
    cup.then(1)
    cup.round()
    cup.cut()
    cup.draw()
    cup.score(1, {"P4": 120})
    assert cup.changes() == ["Final: P4 would now qualify.", "Final: P1 would no longer qualify."]
    advancing.redo_cut(*cup.desk, 2)
    assert cup.tables(2) == [[2, 4]]


def test_a_later_stage_can_be_in_groups_too():
    cup = Groups(6, groups=None, ready_made="swiss", public=True)
    add_stage(*cup.desk, {"format": "round_robin", "groups": 2})
    cup.change_stage(1, advance_top=4)
    cup.round()
    cup.cut()
    cup.round()
    assert cup.ranks() == "A1:P1 A2:P4 B1:P2 B2:P3 5:P5 6:P6"
    assert "Earlier stages" in cup.browser().get(cup.url).text
    assert placing(current_standings(cup.event), cup.id("P3")).out_of == 2
    assert cup.preview().ties == []
    assert [row["rank"] for row in current_standings(cup.event).rows.across_groups()] == [
        *range(1, 7)
    ]


def test_a_league_places_the_groups_winners_first():
    cup = Groups(4)
    cup.set_groups([1, 2], [3, 4])
    cup.round()
    name = dict(cup.event.entrants.values_list("player_id", "name"))
    placed = {name[each.player_id]: each.place for each in placings_of(cup.event, name)}
    assert placed == {"P1": 1, "P3": 2, "P2": 3, "P4": 4}
