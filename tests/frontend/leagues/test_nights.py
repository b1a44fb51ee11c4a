"""A club night's pages, and its projector."""

import icalendar
import pytest
from django.test import Client

from tests.support.due import set_now
from tests.support.nights import ClubNight
from tournaments.leagues.change import league_of
from tournaments.leagues.players.editing import set_hidden, set_own_link
from tournaments.leagues.settings import update_league
from tournaments.nights.planning import renew_screen_link, set_cancelled


@pytest.fixture
def club(db, monkeypatch):
    set_now(monkeypatch, "2026-03-03T19:05Z")
    return ClubNight()


def test_a_newcomer_scans_says_who_they_are_offers_a_table_and_sends_its_result(club):
    phone = Client()
    page = phone.get(f"/link/tonight/{league_of(club.club).member_link}/", follow=True)
    assert "Who are you?" in page.text

    def do(action, **fields):
        return phone.post(f"{club.home}do/{action}/", fields).status_code

    offer = {"night": club.night.pk, "game": "<b>Go</b>", "fewest": 2, "most": 2, "minutes": 30}
    assert do("offer-table", **offer) == 400
    assert do("say-who", name="Noor") == 422
    assert not club.club.players.filter(name="Noor").exists()
    assert do("say-who", name="Noor", confirm="new_player") == 302
    assert do("offer-table", host="Noor", **offer) == 302
    table = club.night.open_tables.get()
    assert [do("join-table", table=table.pk, name="ana"), do("start-table", table=table.pk)] == [
        302
    ] * 2
    page = phone.get(f"{club.home}nights/{club.night.pk}/").text
    assert "Enter the result" in page
    assert "<b>Go" not in page
    start = phone.get(f"{club.home}open-tables/{table.pk}/result/").context["picker"]["start"]
    players, names = zip(*start["players"], strict=True)
    assert (start["game"], start["played_on"], names) == (
        "<b>Go</b>",
        club.night.day,
        ("Noor", "Ana"),
    )
    result = {"game": start["game"], "player": players, "by": "together", "outcome": "won"}
    assert do("log-table", table=table.pk, **result) == 200
    assert club.board().card_of(table).play.outcome == "won"


def test_the_projectors_link_opens_nothing_else_hides_the_hidden_and_can_be_revoked(club):
    club.offer("Ana", "Hana")
    set_hidden(*club.as_owner, club.ids["Hana"], True)
    projector = Client()
    page = projector.get(f"/link/night-screen/{league_of(club.club).screen_link}/", follow=True)
    assert [word in page.text for word in ("1 free chair", "Ana", "Hana")] == [True, True, False]
    assert projector.get(f"{club.home}nights/{club.night.pk}/").status_code == 404
    renew_screen_link(club.by(None, "renew_link"))
    assert projector.get(f"{club.home}nights/screen/").status_code == 404


def test_a_second_phone_with_the_same_result_is_told_so_and_has_nothing_to_undo(club):
    table, phone = club.offer("Ana", "Bo"), Client()
    page = phone.get(f"/link/member/{league_of(club.club).member_link}/", follow=True)
    assert f'href="{club.home}nights/{club.night.pk}/"' in page.text
    players = [f"id:{club.ids[name]}" for name in ("Ana", "Bo")]
    result = {"game": "Catan", "player": players, "by": "together", "outcome": "won"}
    result |= {"played_on": club.night.day, "table": table.pk}
    replies = [
        phone.post(f"{club.home}do/{action}/", result | {"client_id": sender}).json()
        for action, sender in (("log-play", "a"), ("log-table", "b"), ("log-table", "a"))
    ]
    assert [reply.get("theirs") for reply in replies] == [None, True, None]
    assert club.club.plays.count() == 1
    assert f'href="{club.home}players/{club.ids["Bo"]}/"' in phone.get(f"{club.home}plays/").text


def test_a_member_with_no_rating_can_reach_their_profile(club):
    phone, link = Client(), set_own_link(*club.as_owner, club.ids["Ana"], wanted=True).link
    profile = f"{club.home}players/{club.ids['Ana']}/"
    assert f'href="{profile}"' in phone.get(f"/link/member/{link}/", follow=True).text
    assert phone.get(profile).status_code == 200


def test_nights_are_in_the_clubs_secret_calendar_on_its_own_clock(db, monkeypatch):
    set_now(monkeypatch, "2026-03-03T19:05Z")
    club = ClubNight()
    update_league(*club.as_owner, {"time_zone": "America/New_York", "public": True})
    set_cancelled(club.by(), club.nights()[1].pk, True)

    def nights_in(path):
        entries = icalendar.Calendar.from_ical(Client().get(path).content).walk("VEVENT")
        return [each for each in entries if each["summary"] == "Club night"]

    first, second, *_rest = nights_in(f"/link/calendar/{league_of(club.club).calendar_link}/")
    assert [f"{each.start:%d %H:%M}" for each in (first, second)] == ["04 00:00", "10 23:00"]
    assert (first.get("status"), second["status"], second["sequence"]) == (None, "CANCELLED", 1)
    assert nights_in(f"{club.home}calendar.ics") == []


def test_members_are_told_that_the_night_they_expect_is_cancelled(club):
    phone, link = Client(), set_own_link(*club.as_owner, club.ids["Ana"], wanted=True).link

    def told():
        pages = (f"/link/member/{link}/", f"{club.home}tonight/")
        return [phone.get(page, follow=True).text.count(">Cancelled<") for page in pages]

    set_cancelled(club.by(), club.nights()[2].pk, True)
    assert told() == [0, 0]
    set_cancelled(club.by(), club.night.pk, True)
    assert told() == [1, 1]
