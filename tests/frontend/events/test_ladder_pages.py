"""A ladder from its players' phones, the desk, the public page and the projector."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from frontend.events.ladder.drawing import draw_rungs
from tests.frontend.events.test_phone_news import Phone, Server
from tests.support.html_forms import OpenForm
from tests.support.ladder import Climbers
from tournaments.events.ladder.showing import ShownLadder
from tournaments.live.frames import read_frames

pytestmark = pytest.mark.django_db


def words(client, url):
    reply = client.get(url, follow=True)
    assert reply.status_code == 200
    return " ".join(strip_tags(reply.text[reply.text.index("<main") :]).split())


def press(client, club, name, **fields):
    headers = {"X-Requested-With": "roundhouse-form"}
    return client.post(f"{club.url}do/{name}/", fields, headers=headers)


def test_a_challenge_from_first_tap_to_new_rung_on_phones_that_are_only_sent_news():
    club = Climbers()
    phones, server = {name: Phone(club, name) for name in "BCE"}, Server(club)
    b, c, e = (phones[name].browser for name in "BCE")

    def everyone_hears():
        news = server.read()
        for phone in phones.values():
            phone.hear(news)
            assert phone.is_up_to_date()

    everyone_hears()
    assert re.findall(r"Challenge: (\w)", words(e, club.url + "me/")) == [*"BCD"]
    asked = {"defender": club.id("B")}
    assert press(e, club, "challenge", challenger=club.id("E"), **asked).status_code == 204
    late = press(c, club, "challenge", challenger=club.id("C"), **asked)
    assert "B has an open challenge already" in late.text
    everyone_hears()
    page = words(b, club.url + "me/")
    assert "E challenges B" in page
    assert "Due by" in page
    assert not re.search("Withdraw|Round|Table", page)
    scores = {f"score-{club.id('E')}": "9", f"score-{club.id('B')}": "4"}
    assert OpenForm(e, club.url + "me/", "report-").send(scores).status_code == 204
    everyone_hears()
    assert OpenForm(b, club.url + "me/", "answer-").send(agree="1").status_code == 204
    everyone_hears()
    assert "Rung 2 of 5" in words(e, club.url + "me/")
    assert "A rematch can be asked for" in words(b, club.url + "me/")
    assert press(b, club, "set-away", player=club.id("B"), away=1).status_code == 204
    everyone_hears()
    assert re.findall(r"Challenge: (\w)", words(c, club.url + "me/")) == [*"AE"]


def test_the_desk_moves_a_player_enters_a_result_and_corrects_it():
    club = Climbers()
    desk, url = club.browser(), club.url + "desk/"
    assert OpenForm(desk, url, f"move-{club.id('A')}").send(rung="3").status_code == 204
    assert press(desk, club, "challenge", challenger=club.id("E"), defender=club.id("C"))
    assert not re.search("[Rr]ound \\d|clock", words(desk, url))
    scores = {f"score-{club.id('E')}": "9", f"score-{club.id('C')}": "4"}
    OpenForm(desk, url, "result-").send(scores)
    assert club.order() == "BECAD"
    own_page = desk.get(url + "rounds/1/?table=1").url
    OpenForm(desk, own_page, "result-").send({f"score-{club.id('C')}": "10"})
    assert club.order() == "BCADE"


def test_the_public_page_and_paper_say_it_all_in_words():
    club = Climbers(public=True)
    club.played("EB")
    club.challenge("DB")
    for page in words(Client(), club.url), words(club.browser(), club.url + "print/standings/"):
        assert "E beat B, and climbed from rung 5 to 2." in page
        assert "3 B Challenged by D" in page
        assert "D challenges B Due by" in page
    for path in ("challenges/", f"players/{club.id('B')}/"):
        assert "E beat B" in words(Client(), club.url + path)


def test_lines_between_rungs_share_a_lane_unless_they_cross():
    club = Climbers("ABCDEF")
    for pair in ("CA", "DB", "FE"):
        club.challenge(pair)
    shown = ShownLadder(club.ladder(), None)
    lanes = zip(*(each.lanes for each in draw_rungs(shown, shown.order)), strict=True)
    assert ["".join(part[:1] or "." for part in lane) for lane in lanes] == ["tmb.tb", ".tmb.."]


@pytest.mark.parametrize(
    ("setting", "top", "played"),
    [({"standings_top": 2}, "AB", 1), ({"standings_hidden": True}, "", 0)],
)
def test_rungs_that_are_hidden_show_nowhere(setting, top, played):
    club = Climbers(public=True, **setting)
    club.played("EC")
    frame = read_frames(club.event.pk).bodies["ladder"]
    assert ("".join(each["label"] for each in frame["rungs"]), frame["moves"]) == (top, [])
    assert Client().get(club.api_url + "ladder/").json()["count"] == len(top)
    history = Client().get(club.api_url + "challenges/").json()["results"]
    assert [each["move"] for each in history] == [None] * played
    assert Client().get(f"{club.url}players/{club.id('E')}/").status_code == 404
    for path in ("", "challenges/", "me/"):
        assert not re.search("[Rr]ung [345]", words(club.phone_browser("D"), club.url + path))
    offered = re.findall(r"Challenge: (\w)", words(club.phone_browser("D"), club.url + "me/"))
    assert offered == [*"BCE"]


def test_pages_take_no_more_queries_as_the_years_go_by():
    club = Climbers("ABC")
    desk, phone = club.browser(), club.phone_browser("A")

    def queries_after_playing(pairs):
        for pair in pairs:
            club.played(pair, 0, 1)
        with CaptureQueriesContext(connection) as made:
            for client, path in ((desk, ""), (desk, "desk/"), (desk, "screen/"), (phone, "me/")):
                assert client.get(club.url + path).status_code == 200
        return len(made)

    assert queries_after_playing(["BA", "CB"]) >= queries_after_playing(["BA", "CB"] * 4)
