import pytest
from django.test import Client

from tests.support.brackets import Draw
from tournaments.events.audit import sentence

pytestmark = pytest.mark.django_db
TIED = {"confirm": ["tied_table"]}


@pytest.fixture
def cup():
    cup = Draw(4)
    cup.open()
    cup.finish(2, 3)
    cup.finish(1, 4, scores=(5, 5), expect="tied_table")
    assert cup.finish(1, 4, scores=(5, 5), **TIED)["tied"]
    return cup


def decide(cup, decision, expect=None, **more):
    path = "rounds/1/tables/1/result/decision/"
    return cup.send("POST", path, expect, decision=decision, **more)


def own_page(cup, name):
    return cup.phone_browser(name).get(cup.url + "me/").text


def test_a_tied_table_sends_nobody_on_and_its_players_are_told(cup):
    refusal = cup.send("POST", "rounds/", "bracket_waiting")
    assert refusal["details"] == ["Round 1, table 1 is tied, and must be decided."]
    assert cup.ranks() == {1: 1, 2: 1, 4: 1, 3: 4}
    assert "Your table is tied" in own_page(cup, "P4")
    assert "Table 1 is tied" in cup.browser().get(cup.url + "desk/").text


def test_the_higher_seed_wins_and_the_scores_stay(cup):
    decide(cup, "seed", "stale_revision", revision=0)
    table = decide(cup, "seed", revision=1)
    assert [(seat["score"], seat["place"]) for seat in table["seats"]] == [("5", 1), ("5", 2)]
    assert cup.tables("ready") == ["1-2"]
    assert "decided for the higher seed" in own_page(cup, "P4")
    assert "no more games" in own_page(cup, "P4")
    decide(cup, "seed", "no_tie")
    assert cup.finish(4, 1)["decision"] == ""


def test_a_replay_opens_the_table_again_even_in_a_closed_round(cup):
    cup.send("POST", "rounds/1/close/")
    assert decide(cup, "replay")["status"] == "open"
    assert "to be played again" in own_page(cup, "P1")
    assert cup.report("P4", 1, [1, 2], revision=2).status == "pending"


def test_a_ruling_needs_a_player_and_a_reason(cup):
    decide(cup, "ruling", "reason_missing", players=[cup.id("P4")])
    decide(cup, "ruling", "tie_places", reason="Play-off")
    decide(cup, "ruling", "wrong_seats", players=[cup.id("P2")], reason="Play-off")
    decide(cup, "ruling", players=[cup.id("P4")], reason="Play-off")
    assert cup.open() == ["4-2"]
    ruling = cup.event.audit_entries.get(action="decided_by_ruling")
    assert sentence(ruling) == "Round 1, table 1: ruled a tie as P4, P1: Play-off"


def test_equal_scores_with_places_are_decided(cup):
    seats = [{"player": "P1", "score": 1, "place": 2}, {"player": "P4", "score": 1, "place": 1}]
    cup.send("PUT", "rounds/1/tables/1/result/", seats=seats)
    assert cup.open() == ["4-2"]


def test_at_a_larger_table_only_the_tie_on_the_line_is_broken():
    cup = Draw(10, smallest_table=5, largest_table=6)
    cup.send("PATCH", "stages/1/", advance_per_table=3)
    first, _second = cup.open()
    players = [*map(int, first.split("-"))]
    cup.finish(*players, scores=(9, 9, 5, 5, 1), **TIED)
    assert [seat["place"] for seat in decide(cup, "seed")["seats"]] == [1, 1, 3, 4, 5]


def test_hidden_standings_hide_how_a_tie_was_decided(cup):
    cup.set(public=True, standings_hidden=True)
    decide(cup, "seed")
    table = Client().get(cup.api_url + "rounds/1/").json()["tables"][0]
    assert (table["status"], table["decision"]) == ("accepted", "")
