"""A member's own calendar feed."""

from datetime import UTC, date, datetime
from urllib.parse import urlsplit

import icalendar
import pytest
from django.test import Client

from tests.support.due import set_now
from tests.support.members import SATURDAY, Members
from tournaments.events.due.dates import agree_time
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import merge_players, set_own_link
from tournaments.nights import chairs
from tournaments.nights.access import Sender

# Britain's clocks go forward that night.
SUNDAY = date(2040, 3, 25)


@pytest.fixture
def club(db, monkeypatch):
    set_now(monkeypatch, "2040-03-20T12:00Z")
    return Members()


def entries(address):
    feed = icalendar.Calendar.from_ical(Client().get(address).content)
    return {str(each["summary"]): each for each in feed.walk("vevent")}


def test_it_has_the_clubs_own_days_and_hours_across_summer_time(club):
    club.new_event("Winter", "Ana", at=10)
    club.new_event("Summer", "Ana", at=10, date=SUNDAY)
    club.new_event("Not hers", "Bo", at=10)
    club.fixture("League;\\n", "Bo", SUNDAY)
    listed = entries(club.calendar("Ana"))
    assert {name: (each.start, each.end) for name, each in listed.items()} == {
        "Winter · Round 1": tuple(datetime(2040, 3, 24, hour, tzinfo=UTC) for hour in (10, 11)),
        "Summer · Round 1": tuple(datetime(2040, 3, 25, hour, tzinfo=UTC) for hour in (9, 10)),
        "League;\\n: last day to play Bo": (SUNDAY, date(2040, 3, 26)),
    }


def test_a_moved_game_keeps_its_uid_with_a_higher_sequence_and_goes_once_played(club):
    event, address, seen = club.fixture("League", "Bo", SATURDAY), club.calendar("Ana"), []
    for hour in (18, 20):
        agree_time(event, club.own("Bo"), 1, 1, datetime(2040, 3, 22, hour, tzinfo=UTC))
        seen.append(entries(address)["League: play Bo"])
    assert seen[0]["uid"] == seen[1]["uid"]
    assert seen[0]["sequence"] < seen[1]["sequence"]
    assert seen[1].start.hour == 20
    assert "League: play Bo" not in entries(f"{address}?language=zh-hant")
    club.send_result(event, "Bo")
    assert entries(address) == {}


def test_its_address_can_do_nothing_but_read(club):
    event, service = club.fixture("League", "Bo", SATURDAY), Client()
    reply, secret = service.get(club.calendar("Ana")), club.player("Ana").calendar_link
    unfolded = reply.text.replace("\r\n ", "")
    assert not reply.cookies
    assert not any(x in unfolded for x in (club.link("Ana"), event.entrants.first().link))
    assert service.get(f"/link/member/{secret}/").status_code == 404
    assert service.get(f"/link/my-calendar/{club.link('Ana')}/").status_code == 404


def test_it_ends_by_itself_with_the_members_link_or_with_their_name(club):
    addresses = [club.calendar(name) for name in ("Ana", "Bo", "Chidi", "Dara")]
    assert club.calendar("Ana") == addresses[0], "Asking twice keeps the address"
    revoke = {"member": club.ids["Ana"], "confirm": "revoke_calendar"}
    club.own_browser("Ana").post(f"{club.home}do/revoke-my-calendar/", revoke)
    set_own_link(*club.as_owner, club.ids["Bo"], wanted=True)
    anonymise_player(*club.as_owner, club.ids["Chidi"], ["anonymise"])
    merge_players(*club.as_owner, club.ids["Emil"], club.ids["Dara"], ["merge"])
    assert [Client().get(each).status_code for each in addresses] == [404, 404, 404, 200]


def test_a_chair_leads_to_its_night_and_a_waiting_place_is_tentative(club):
    night = club.night(SATURDAY)
    club.offer(night, "Azul", "Ana", 19)
    chairs.join(Sender(club.club, club.own("Ana")), club.offer(night, "Go", "Bo", 22, most=1).pk)
    listed = entries(club.calendar("Ana"))
    assert {name: each.get("status") for name, each in listed.items()} == {
        "Azul": None,
        "Go": "TENTATIVE",
    }
    phone, path = club.own_browser("Ana"), urlsplit(listed["Azul"]["url"]).path
    assert path in phone.get(f"{club.home}me/").text
    assert phone.get(path).status_code == 200
