"""Fixed pairs on the desk's pages and on paper."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from tests.support.pairs import FOUR_PAIRS, Doubles
from tournaments.events.entrants.pairs import update_member
from tournaments.events.seating.seats import set_seating

pytestmark = pytest.mark.django_db


def words(reply):
    return " ".join(strip_tags(reply.text).split())


def test_paper_has_each_person_under_their_own_name():
    doubles = Doubles("Zoe & Bo", "Kings: Cy & Abe", "Emil & Farah")
    number = doubles.draw(by_hand=True, publish=False)
    set_seating(
        *doubles.desk, number, [[doubles.id("Zoe"), doubles.id("Cy")]], [doubles.id("Emil")]
    )
    desk, paper = doubles.browser(), doubles.url + "print/"
    listed = words(desk.get(paper + "by-name/"))
    assert (
        "Abe with Cy, against Zoe and Bo Table 1, seat 2 Bo with Zoe, against Cy and Abe" in listed
    )
    assert "Farah with Emil Bye Zoe with Bo" in listed
    assert "Zoe with Bo, against Cy and Abe" in words(desk.get(paper + "slips/"))
    assert re.findall(r"<h2>(\w+)</h2>", desk.get(paper + "cards/").text) == [
        *("Abe", "Bo", "Cy", "Emil", "Farah", "Zoe")
    ]


def test_either_name_finds_the_table_but_a_name_behind_a_nickname_only_for_staff(client):
    doubles = Doubles(*FOUR_PAIRS)
    update_member(*doubles.desk, doubles.member("Hana").pk, {"nickname": "Joker"})
    doubles.seat_in_order(2)

    def found(browser, name):
        return re.findall(r'id="table-(\d+)"', browser.get(f"{doubles.url}rounds/1/?q={name}").text)

    assert [found(client, name) for name in ("dee", "joker", "hana")] == [["1"], ["2"], []]
    assert found(doubles.browser(), "hana") == ["2"]


def test_checking_in_all_leaves_out_those_without_a_partner():
    doubles = Doubles()
    desk = doubles.browser()
    reply = desk.post(doubles.url + "do/add-players/", {"names": "Ana & Bo\nCy"}, follow=True)
    assert "Added 1 pair. Added 1 person who needs a partner." in reply.text
    desk.post(doubles.url + "do/check-in-all/")
    assert [doubles.entrant(name).status for name in ("Ana", "Cy")] == ["playing", "registered"]


def test_the_desk_calls_pairs_pairs():
    doubles = Doubles(*FOUR_PAIRS[:3])
    desk = doubles.browser()
    before = words(desk.get(doubles.url + "desk/"))
    assert "Check pairs in, then seat them" in before
    assert "3 pairs do not divide into tables of 2. It would work with 1 standby pair," in before
    doubles.add(FOUR_PAIRS[3])
    doubles.draw()
    for page in ("desk/", "desk/players/", "desk/rounds/1/", "print/slips/", "print/standings/"):
        assert not re.search(r">\s*Players?\s*<", desk.get(doubles.url + page).text), page


def test_no_page_has_a_query_for_each_pair():
    def counts(size):
        doubles = Doubles(*(f"Pair {n}: A{n} & B{n}" for n in range(size)))
        doubles.play_a_round()
        desk, found = doubles.browser(), []
        pages = ("", "desk/", "desk/players/", "print/cards/", "export/results.csv")
        for path in (*(doubles.url + page for page in pages), doubles.api_url + "players/"):
            with CaptureQueriesContext(connection) as queries:
                assert desk.get(path).status_code == 200
            found.append(len(queries))
        return found

    assert counts(4) == counts(12)


def test_a_suggestion_counts_pairs_and_creates_the_event_in_pairs():
    api = Doubles().api()
    asked = {"players": 13, "smallest_table": 2, "largest_table": 2, "hours": 4, "game_minutes": 30}
    advice = api.get("/api/v1/formats/advice/", asked | {"pairs": True}).json()
    best = advice["suggestions"][0]
    assert advice["note"].startswith("That is 6 pairs")
    assert (best["ready_made"], best["rounds"]) == ("round-robin", 5)
    assert api.post("/api/v1/events/", {"name": "Cup", **best["settings"]}, "json").json()["pairs"]
    both = api.get("/api/v1/formats/advice/", asked | {"pairs": True, "partners": True}).json()
    assert both["suggestions"] == []
