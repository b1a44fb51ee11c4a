"""A cross-table's data, as the API gives it."""

import pytest
from django.test import Client

from tests.support.stages import Cup
from tournaments.api.picture_shapes import PictureOutput
from tournaments.common import limits

pytestmark = pytest.mark.django_db


def round_robin(players=4, **settings):
    return Cup("round-robin", players, public=True, planned_rounds=None, **settings)


def picture(cup, client=None):
    return (client or Client()).get(f"{cup.api_url}stages/1/picture/").json()


def players(data):
    return [(p["label"], p["rank"], p["points"]) for p in data["groups"][0]["players"]]


def scores(data):
    seats = (seat for each in data["rounds"] for t in each["tables"] for seat in t["seats"])
    return sorted(seat["score"] or "" for seat in seats)


def test_it_has_published_tables_and_those_who_came_in_order_of_rank():
    cup = round_robin()
    cup.enter(["Absent"], checked_in=False)
    cup.round(scores={"P3": 120})
    cup.mark("dropped", "P2")
    cup.draw(publish=False)
    data = picture(cup, cup.api())
    assert players(data) == [("P3", 1, "120"), ("P1", 2, "99"), ("P2", 3, "98"), ("P4", 4, "96")]
    assert [p["label"] for p in data["groups"][0]["players"] if p["dropped"]] == ["P2"]
    assert scores(data) == ["120", "96", "98", "99"]
    assert data | {"champion": None} == PictureOutput(data).data


def test_a_report_shows_only_once_it_is_confirmed():
    cup = round_robin(2)
    cup.draw()
    cup.report("P1", 1, [5, 3])
    data = picture(cup)
    assert (data["rounds"][0]["tables"][0]["status"], scores(data)) == ("playing", ["", ""])


def test_neither_figures_nor_order_tell_what_is_kept_back():
    cup = round_robin(standings_top=1)
    cup.round(scores={"P3": 120, "P4": 110})
    unranked = [(name, None, None) for name in ("P1", "P2", "P3", "P4")]
    assert players(picture(cup)) == [("P3", 1, "120"), *unranked[:2], unranked[3]]
    cup.set(standings_hidden=True)
    assert (players(picture(cup)), scores(picture(cup))) == (unranked, [""] * 4)
    assert '"120"' not in Client().get(cup.url + "screen/").text
    assert '"120"' in cup.browser().get(cup.url + "picture/").text


def test_past_its_limit_the_page_says_where_to_look(monkeypatch):
    monkeypatch.setattr(limits, "CROSS_TABLE_PLAYERS", 3)
    cup = round_robin()
    cup.round()
    assert picture(cup)["kind"] is None
    assert "A cross-table holds up to 3 players." in Client().get(cup.url + "picture/").text
