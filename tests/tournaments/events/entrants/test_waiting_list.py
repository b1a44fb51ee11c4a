"""The queue for places is fair, whatever is done and undone."""

import re

import pytest
from django.test import Client

from tests.support.evening import refused
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import links
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.waiting_list import waiting_list


@pytest.fixture
def full(evening):
    """Ana and Bo have the places. Chidi, Dara and Emil wait."""
    evening.set(signup_open=True, capacity=2)
    for name in ("Ana", "Bo", "Chidi", "Dara", "Emil"):
        links.sign_up(evening.event, Actor(), Person(name))
    return evening


def queue(evening):
    return [entrant.name for entrant in waiting_list(evening.event)]


def press(evening, button, name):
    """The button in that player's row of the desk's list."""
    client = evening.browser()
    page = client.get(evening.url + "desk/players/").text
    row = re.search(rf'id="entrant-{evening.id(name)}".*?</li>', page, re.S)[0]
    [form] = [form for form in row.split("<form") if f">{button}<" in form]
    client.post(
        evening.url + "do/set-status/", dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Ana", ["Dara", "Emil", "Ana"]), ("Chidi", ["Dara", "Emil", "Chidi"])],
)
def test_giving_up_and_signing_up_again_goes_to_the_back(full, name, expected):
    links.withdraw(full.event, full.phone(name), ["withdraw"])
    links.sign_up(full.event, full.phone(name), Person(name))
    links.sign_up(full.event, Actor(), Person("Farah"))
    assert queue(full) == [*expected, "Farah"]


@pytest.mark.parametrize(("do", "undo"), [("Check in", "Undo"), ("Drop", "Bring back")])
def test_undoing_a_slip_returns_a_waiting_player_to_their_turn(full, do, undo):
    press(full, do, "Dara")
    assert queue(full) == ["Chidi", "Emil"]
    press(full, undo, "Dara")
    assert queue(full) == ["Chidi", "Dara", "Emil"]


def test_undoing_the_check_in_of_someone_with_a_place_keeps_the_place(full):
    full.mark("dropped", "Ana")
    press(full, "Check in", "Chidi")
    press(full, "Undo", "Chidi")
    assert (full.entrant("Chidi").status, queue(full)) == ("registered", ["Dara", "Emil"])


def test_a_place_freed_during_a_mistaken_check_in_goes_to_the_first_in_line(full):
    full.mark("playing", "Emil")
    full.mark("dropped", "Ana")
    press(full, "Undo", "Emil")
    assert (full.entrant("Chidi").status, queue(full)) == ("registered", ["Dara", "Emil"])


def test_the_desk_can_put_back_someone_promoted_by_a_mistaken_drop(full):
    full.mark("dropped", "Ana")
    full.mark("playing", "Ana")
    full.mark("waiting", "Chidi")
    assert queue(full) == ["Chidi", "Dara", "Emil"]


def test_the_place_of_someone_sent_to_wait_goes_to_the_next(full):
    full.mark("waiting", "Ana")
    assert (full.entrant("Chidi").status, queue(full)) == ("registered", ["Ana", "Dara", "Emil"])


def test_a_newcomer_never_passes_someone_who_waits(evening):
    evening.set(signup_open=True, capacity=1)
    evening.enter(["Ana"])
    evening.mark("waiting", "Ana")
    links.sign_up(evening.event, Actor(), Person("Bo"))
    assert (evening.entrant("Ana").status, queue(evening)) == ("registered", ["Bo"])


def test_the_desk_lists_the_queue_in_order(full):
    links.withdraw(full.event, full.phone("Chidi"), ["withdraw"])
    links.sign_up(full.event, full.phone("Chidi"), Person("Chidi"))
    page = full.browser().get(full.url + "desk/players/").text
    shown = re.findall(r'class="waiting" data-name="(\w+).*?Number (\d)', page, re.S)
    assert shown == [("Dara", "1"), ("Emil", "2"), ("Chidi", "3")]


def test_a_companion_is_told_of_the_wait_and_is_entered_once(full):
    phone = full.phone_browser("Ana")
    for _twice in range(2):
        reply = phone.post(f"/link/sign-up/{full.event.signup_link}/", {"name": "Gus"}, follow=True)
        assert "Gus is number 4 on the waiting list" in reply.text
    assert queue(full) == ["Chidi", "Dara", "Emil", "Gus"]


def test_a_phone_withdraws_only_its_own_companions_who_have_no_phone(full):
    gus, hana = (links.sign_up(full.event, full.phone("Ana"), Person(n)) for n in ("Gus", "Hana"))
    links.open_link(full.event, Actor(links=[hana.link]))
    for phone, companion in (("Bo", gus.pk), ("Ana", hana.pk), ("Ana", full.id("Bo"))):
        with refused("forbidden"):
            links.withdraw(full.event, full.phone(phone), ["withdraw"], companion)
    links.withdraw(full.event, full.phone("Ana"), ["withdraw"], gus.pk)
    assert (full.entrant("Ana").status, queue(full)[3:]) == ("registered", ["Hana"])


def test_signing_up_a_companion_again_does_not_take_over_their_phone(full):
    hana = links.sign_up(full.event, full.phone("Ana"), Person("Hana"))
    Client().get(f"/link/player/{hana.link}/", follow=True)
    phone = full.phone_browser("Ana")
    reply = phone.post(f"/link/sign-up/{full.event.signup_link}/", {"name": "Hana"}, follow=True)
    assert reply.context["me"].name == "Ana"
