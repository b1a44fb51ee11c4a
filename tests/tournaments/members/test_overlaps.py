"""Joining two things at one time asks first, and tells nobody what they may not see."""

from datetime import time, timedelta

import pytest

from tests.support.due import set_now
from tests.support.evening import refused
from tests.support.members import SATURDAY, Members
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import entering, links, pairs
from tournaments.events.entrants.entering import Person
from tournaments.events.ladder.challenges import make_challenge
from tournaments.events.setup.settings import finish_event
from tournaments.events.timetable.scheduling import enter_own_heat, schedule_round
from tournaments.models import EntrantStatus
from tournaments.nights import chairs, offers
from tournaments.nights.access import Sender


@pytest.fixture
def club(db, monkeypatch):
    set_now(monkeypatch, "2040-03-20T12:00Z")
    return Members()


def test_the_desk_is_asked_and_nothing_is_stored_until_it_agrees(club):
    club.new_event("Morning cup", "Ana", at=10)
    second = club.new_event("Open", at=10)
    with refused("overlap") as caught:
        club.put_in(second, "Ana", "Bo")
    assert caught.value.details == ("Ana: Morning cup · Round 1 · Sat 24 March, 10:00",)
    assert not second.entrants.exists()
    assert len(club.put_in(second, "Ana", "Bo", confirmed=["overlap"])) == 2


def test_the_api_asks_too(club):
    club.new_event("Morning cup", "Ana", at=10)
    url = f"/api/v1/events/{club.new_event('Open', at=10).slug}/players/"
    body = {"players": [{"name": "Ana"}]}
    asked = club.api().post(url, body, format="json")
    assert (asked.status_code, asked.json()["code"]) == (422, "overlap")
    assert club.api().post(url, body | {"confirm": ["overlap"]}, format="json").status_code == 201


def test_rounds_with_no_time_follow_on_and_one_thing_may_start_as_another_ends(club):
    first = club.new_event("Morning cup", at=10)
    first.stages.update(planned_rounds=3)
    club.put_in(first, "Ana")
    with refused("overlap"):
        club.new_event("Noon", "Ana", at=12)
    assert club.new_event("Afternoon", "Ana", at=13).entrants.count() == 1


def test_times_are_compared_across_zones(club):
    club.new_event("London", "Ana", at=10)
    assert club.new_event("Same hour", "Ana", at=10, time_zone="Europe/Paris").entrants.exists()
    with refused("overlap"):
        club.new_event("Same moment", "Ana", at=11, time_zone="Europe/Paris")


def test_what_was_left_or_has_finished_holds_nobody(club):
    left, over = club.new_event("Left", "Ana", at=10), club.new_event("Over", "Bo", at=10)
    entering.set_status(left, club.owner, [left.entrants.get().pk], EntrantStatus.DROPPED)
    finish_event(over, club.owner, ["rounds_left"])
    assert club.new_event("Open", "Ana", "Bo", at=10).entrants.count() == 2


def test_a_date_alone_asks_the_player_but_not_the_desk(club):
    club.new_event("Cup", "Ana", "Bo")
    second = club.new_event("Open", "Bo", signup_open=True)
    with refused("overlap") as caught:
        links.sign_up(second, club.own("Ana"), Person("Ana"))
    assert caught.value.details == ("Ana: Cup · Sat 24 March",)
    sunday = club.new_event("Sunday", signup_open=True, date=SATURDAY + timedelta(days=1))
    assert links.sign_up(sunday, club.own("Ana"), Person("Ana")).player_id == club.ids["Ana"]


def test_typing_a_name_shows_only_what_is_public_under_that_name(club):
    club.new_event("Secret", "Ana", at=10)
    public = club.new_event("Public", "Chidi", at=10, public=True)
    entering.add_entrants(public, club.owner, [Person("Bo", nickname="Fox")])
    second = club.new_event("Open", at=10, signup_open=True)
    for name in ("Ana", "Bo"):
        assert links.sign_up(second, Actor(), Person(name)).name == name
    with refused("overlap") as caught:
        links.sign_up(second, Actor(), Person("Chidi"))
    assert "Public" in caught.value.details[0]


def test_a_phone_is_told_of_an_event_whose_link_it_holds(club):
    phone = Actor(links=[club.new_event("Secret", "Ana", at=10).entrants.get().link])
    with refused("overlap") as caught:
        links.sign_up(club.new_event("Open", at=10, signup_open=True), phone, Person("Ana"))
    assert "Secret" in caught.value.details[0]


def test_a_heat_is_asked_about_when_it_is_chosen_without_naming_a_private_event(club):
    club.new_event("Secret", "Ana", at=10)
    heats = club.new_event("Convention", at=10, ready_made="heats-final")
    schedule_round(heats, club.owner, 1, 2, {"time": time(15)})
    phone = Actor(links=[club.put_in(heats, "Ana")[0].link])
    enter_own_heat(heats, phone, 2, True)
    with refused("overlap") as caught:
        enter_own_heat(heats, phone, 1, True)
    assert caught.value.details == ("Ana has something else on then.",)
    with refused("overlap"):
        club.new_event("Tea", "Ana", at=15)


def test_each_of_a_pair_is_asked_about_however_they_join_it(club):
    club.new_event("Cup", "Bo", at=10)
    doubles = club.new_event("Doubles", at=10, pairs=True)
    with refused("overlap"):
        entering.add_entrants(doubles, club.owner, [Person("Ana", partner=Person("Bo"))])
    [ana] = entering.add_entrants(doubles, club.owner, [Person("Ana")])
    with refused("overlap"):
        pairs.add_partner(doubles, club.owner, ana.pk, Person("Bo"))
    with refused("overlap"):
        pairs.substitute(doubles, club.owner, ana.members.get().pk, Person("Bo"))
    with refused("overlap"):
        club.new_event("Other", "Ana", at=10)


def test_coming_back_and_being_entered_from_a_season_ask_too(club):
    left = club.new_event("Left", "Ana", at=10)
    ana = [left.entrants.get().pk]
    entering.set_status(left, club.owner, ana, EntrantStatus.DROPPED)
    club.new_event("Cup", "Ana", at=10)
    with refused("overlap"):
        entering.set_status(left, club.owner, ana, EntrantStatus.PLAYING)
    season = club.season()
    club.add(Ana=2, Bo=1)
    url = f"/api/v1{club.home}seeds/{club.new_event('Final', at=10).slug}/"
    body = {"season": season.slug, "top": 1}
    assert club.api().put(url, body, format="json").status_code == 422
    assert club.api().put(url, body | {"confirm": ["overlap"]}, format="json").status_code == 200


@pytest.mark.parametrize("ladder", [False, True])
def test_agreeing_a_time_asks_about_everyone_but_names_only_ones_own(club, ladder):
    if ladder:
        event = club.new_event("League", "Bo", "Ana", ready_made="ladder")
        make_challenge(event, club.owner, *(each.pk for each in event.entrants.order_by("-pk")))
    else:
        event = club.fixture("League", "Bo", SATURDAY)
    club.new_event("Secret", "Bo", at=10)
    url, form = f"/events/{event.slug}/do/agree-time/", {"round": 1, "table": 1}
    form |= {"when": "2040-03-24T10:30", "confirm": ["after_due_date"]}
    asked = {name: club.own_browser(name).post(url, form) for name in ("Ana", "Bo")}
    assert "Bo has something else on then." in asked["Ana"].text
    assert ["Secret" in each.text for each in asked.values()] == [False, True]
    agreed = club.own_browser("Ana").post(url, form | {"confirm": ["after_due_date", "overlap"]})
    assert agreed.status_code == 302
    with refused("overlap"):
        club.new_event("Later", "Ana", at=11)


def test_joining_awaiting_hosting_or_moving_an_open_table_asks(club):
    club.new_event("Cup", "Ana", at=19)
    night, ana = club.night(SATURDAY), Sender(club.club, club.own("Ana"))
    for table in (club.offer(night, "Azul", "Bo", 19), club.offer(night, "Go", "Gus", 19, most=1)):
        with refused("overlap"):
            chairs.join(ana, table.pk)
    with refused("overlap"):
        club.offer(night, "Brass", "Ana", 19)
    late = club.offer(night, "Brass", "Ana", 21)
    with refused("overlap"):
        offers.change_table(ana, late.pk, {"time": time(18)})
    with refused("overlap"):
        club.new_event("Late cup", "Ana", at=22)


def test_an_open_table_asks_on_the_page_and_over_the_api(club):
    club.new_event("Cup", "Ana", "Gus", at=19)
    table, phone = club.offer(club.night(SATURDAY), "Azul", "Bo", 19), club.own_browser("Ana")
    page, api = f"{club.home}do/join-table/", f"/api/v1{club.home}open-tables/{table.pk}/chairs/"
    for answers, statuses in (([], (422, 422)), (["overlap"], (302, 200))):
        joined = phone.post(page, {"table": table.pk, "confirm": answers})
        put = club.api().post(api, {"player": club.ids["Gus"], "confirm": answers}, format="json")
        assert (joined.status_code, put.status_code) == statuses
    assert table.chairs.count() == 3
