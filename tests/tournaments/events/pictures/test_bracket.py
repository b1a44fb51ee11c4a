"""A bracket's picture, as the API gives it."""

import re

import pytest
from django.test import Client

from tests.support.brackets import Draw
from tests.support.stages import Cup
from tournaments.api.picture_shapes import PictureOutput
from tournaments.events.pictures.current import outlooks_of
from tournaments.events.stages.rules import current_stage

pytestmark = pytest.mark.django_db


def picture(cup, stage=1, client=None):
    return (client or Client()).get(f"{cup.api_url}stages/{stage}/picture/").json()


def lines(data):
    """One for each table: a name or what feeds the seat, any score, and * for going on."""

    def seat(each):
        feed = f"{each['from_place']}@{each['from_table']}" if each["from_table"] else None
        name = "-" if each["empty"] else each["label"] or each["origin"] or feed or each["seed"]
        return f"{name}{':' + each['score'] if each['score'] else ''}{'*' * each['goes_on']}"

    return [" ".join([table["status"], *map(seat, table["seats"])]) for table in data["tables"]]


def ahead(cup, name):
    outlook = outlooks_of(current_stage(cup.event)).get(cup.id(name), ())
    return [
        (each.when, each.step["en"], [rival.label or rival.between for rival in each.rivals])
        for each in outlook
    ]


def test_it_fills_in_from_the_draw_to_the_champion():
    cup = Draw(6, public=True, third_place=True)
    cup.open()
    cup.finish(5, 4)
    data = picture(cup)
    assert lines(data) == [
        "decided P4:8 P5:9*",
        "playing P3 P6",
        "waiting P1 P5",
        "waiting P2 1@2",
        "waiting 1@3 1@4",
        "waiting 2@3 2@4",
    ]
    assert [(step["side"], step["names"]["en"]) for step in data["steps"]] == [
        ("main", "Quarter-finals"),
        ("main", "Semi-finals"),
        ("main", "Final"),
        ("third", "Third place"),
    ]
    assert (data["champion"], data) == (None, PictureOutput(data).data)
    cup.seeds_hold()
    assert picture(cup)["champion"] == cup.id("P1")


def test_a_draft_is_for_staff_alone():
    cup = Draw(4, public=True)
    cup.draw(publish=False)
    assert picture(cup)["kind"] is None
    # As a word, since a random token on the page can hold those two characters.
    assert not re.search(r"\bP1\b", Client().get(cup.url + "picture/").text)
    assert lines(picture(cup, client=cup.client))[0] == "waiting P1 P4"


@pytest.mark.parametrize(
    ("final", "last", "champion"), [((1, 2), "decided P1:9* P2:8", "P1"), ((2, 1), "P2 P1", None)]
)
def test_the_replay_is_drawn_until_it_is_not_needed(final, last, champion):
    cup = Draw(2, "double-elimination", public=True)
    cup.open()
    cup.finish(1, 2)
    cup.open()
    assert [table["if_needed"] for table in picture(cup)["tables"]] == [False, False, True]
    cup.finish(*final)
    data = picture(cup)
    assert lines(data)[-1].endswith(last)
    assert not data["tables"][-1]["if_needed"]
    assert data["champion"] == (champion and cup.id(champion))


def test_while_standings_are_hidden_it_is_the_same_whoever_won():
    def seen(*result):
        cup.finish(*result)
        return picture(cup) | {"version": 0}, ahead(cup, "P1"), ahead(cup, "P2")

    cup = Draw(2, "double-elimination", public=True, standings_hidden=True)
    cup.open()
    assert seen(1, 2) == seen(2, 1)
    cup.open()
    assert seen(1, 2) == seen(2, 1)
    assert lines(picture(cup)) == ["decided P1 P2", "decided P2 P1", "waiting 1@2 2@2"]
    assert lines(picture(cup, client=cup.client))[1] == "decided P2:9* P1:8"


def test_a_coming_bracket_names_the_groups_places_and_their_picture_outlasts_the_cut():
    cup = Cup("groups-bracket", 8, public=True, groups=4, advance_per_group=2)
    cup.round()
    first = ["waiting A1 B2", "waiting C1 D2", "waiting B1 A2", "waiting D1 C2"]
    assert lines(picture(cup, 2))[:4] == first
    groups = picture(cup)["groups"]
    places = {f"{g['name']}{p['rank']}": p["label"] for g in groups for p in g["players"]}
    cup.cut()
    named = [" ".join(places.get(word, word) for word in line.split()) for line in first]
    assert lines(picture(cup, 2))[:4] == named
    assert picture(cup)["groups"] == groups


def test_seeds_do_not_give_away_ranks_that_are_kept_back():
    cup = Cup("rotation", 4, public=True, standings_top=1)
    cup.change_stage(1, advance_top=4)
    pairs = {"smallest_table": 2, "largest_table": 2, "preferred_table": None}
    added = cup.api().post(cup.api_url + "stages/", {"format": "bracket", **pairs}, format="json")
    assert added.status_code == 201
    cup.round()
    cup.cut()
    assert lines(picture(cup, 2))[:2] == ["waiting P1 4", "waiting 2 3"]
    cup.draw()
    seats = [seat for table in picture(cup, 2)["tables"][:2] for seat in table["seats"]]
    assert {s["label"]: s["seed"] for s in seats} == {"P1": 1, "P2": None, "P3": None, "P4": None}


def test_a_player_is_told_whom_they_meet_if_they_win_and_if_they_lose():
    cup = Draw(8, "double-elimination")
    cup.open()
    assert ahead(cup, "P1") == [
        ("win", "Upper round 2", [("P4", "P5")]),
        ("loss", "Lower round 1", [("P4", "P5")]),
    ]
    cup.finish(5, 4)
    cup.finish(1, 8)
    assert ahead(cup, "P1")[:2] == [
        ("next", "Upper round 2", ["P5"]),
        ("win", "Upper final", [("P2", "P7", "P3", "P6")]),
    ]


def test_at_larger_tables_places_that_lead_the_same_way_are_told_together():
    cup = Draw(8, smallest_table=4, largest_table=4)
    cup.open()
    cup.finish(7, 6, 3, 2)
    assert ahead(cup, "P1") == [("places", "Final", ["P7", "P6"])]
    assert ahead(cup, "P2") == []
