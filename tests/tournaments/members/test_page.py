"""A member's page: what it lists, in which order, and what can be done from it."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.due import set_now
from tests.support.evening import refused
from tests.support.members import Members
from tournaments.events.due.dates import agree_time
from tournaments.events.due.rulings import void_table
from tournaments.events.entrants import entering, links
from tournaments.events.entrants.entering import Person
from tournaments.events.ladder.challenges import make_challenge
from tournaments.events.setup.settings import update_event
from tournaments.leagues.change import league_of
from tournaments.leagues.players.editing import add_player, set_hidden
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons import parts
from tournaments.members.joining import join_event
from tournaments.members.overview import overview_of
from tournaments.members.standing import EVENTS_RANKED
from tournaments.nights import chairs
from tournaments.nights.access import Sender

TODAY = date(2040, 3, 20)


@pytest.fixture
def club(db, monkeypatch):
    set_now(monkeypatch, "2040-03-20T12:00Z")
    return Members()


def overview(club, name="Ana"):
    return overview_of(league_of(club.club), club.player(name))


def test_a_new_member_lands_on_their_page_and_is_told_what_to_expect(club):
    reply = club.own_browser().get(f"/link/member/{club.link('Ana')}/", follow=True)
    assert reply.redirect_chain == [(f"{club.home}me/", 302)]
    assert "You have nothing to play just now" in reply.text
    assert "Ask an organiser" in club.member_browser().get(f"{club.home}me/").text


def test_tables_come_most_urgent_first(club):
    club.fixture("Later", "Bo", TODAY + timedelta(days=9))
    club.fixture("Late", "Chidi", TODAY - timedelta(days=1))
    agreed = club.fixture("Agreed", "Dara", TODAY + timedelta(days=20))
    agree_time(agreed, club.own("Ana"), 1, 1, datetime(2040, 3, 21, 19, tzinfo=UTC))
    club.send_result(club.fixture("Sent", "Emil", TODAY), "Ana")
    club.send_result(club.fixture("Asks", "Gus", TODAY + timedelta(days=30)), "Gus")
    void_table(club.fixture("Void", "Hana", TODAY), club.owner, 1, 1)
    club.fixture("Now", "Farah", None)
    tables = overview(club).tables
    assert [(each.event.name, each.state, each.is_overdue) for each in tables] == [
        ("Asks", "to_confirm", False),
        ("Now", "to_play", False),
        ("Late", "to_play", True),
        ("Agreed", "to_play", False),
        ("Later", "to_play", False),
        ("Sent", "sent", False),
    ]
    page = club.own_browser("Ana").get(f"{club.home}me/").text
    assert "Agreed for Wed 21 March, 19:00" in page
    assert "Gus 1" in page


def test_a_result_is_confirmed_from_the_page_but_not_by_the_next_holder_of_the_phone(club):
    event = club.fixture("League", "Bo", TODAY)
    club.send_result(event, "Bo")
    phone = club.own_browser("Ana")
    form = club.form_on(phone, "answer")
    phone.get(f"/link/member/{club.link('Bo')}/")
    assert phone.post(form.action, form.fields | {"agree": "0"}).status_code == 403
    phone.post(f"{club.home}do/switch-member/", {"member": club.ids["Ana"]})
    phone.post(form.action, form.fields | {"agree": "1"})
    assert overview(club).tables == []
    assert [(each.rank, each.out_of) for each in overview(club).events] == [(1, 2)]


def test_a_phone_switches_only_to_a_member_whose_link_it_holds(club):
    phone = club.own_browser("Ana")
    club.link("Bo")
    switched = phone.post(f"{club.home}do/switch-member/", {"member": club.ids["Bo"]})
    assert switched.status_code == 404
    forget = {"member": club.ids["Ana"], "confirm": "forget_member"}
    phone.post(f"{club.home}do/forget-member/", forget)
    assert phone.get(f"{club.home}me/").status_code == 404


@pytest.mark.parametrize("settings", [{"standings_hidden": True}, {"standings_top": 1}])
def test_a_rank_that_the_organiser_keeps_back_is_not_shown(club, settings):
    club.enter(4)
    club.seat_in_order()
    club.play()
    assert overview(club, "Bo").events[0].rank == 2
    club.set(**settings)
    assert overview(club, "Bo").events[0].rank is None


def test_it_has_their_division_and_rating(club):
    season = club.season()
    parts.set_divisions(season, club.owner, ["First"])
    club.add(Bo=2, Ana=1)
    recount(club.club)
    [standing], rating = overview(club).seasons, overview(club).rating
    assert (standing.rank, standing.out_of, standing.division) == (2, 2, "First")
    assert rating.games == 1
    assert (overview(club, "Gus").seasons, overview(club, "Gus").rating) == ([], None)


def test_one_tap_enters_that_very_player_once_and_keeps_a_hidden_name_hidden(club):
    club.ids["Twin"] = add_player(*club.as_owner, "Ana", ["same_name"]).pk
    set_hidden(*club.as_owner, club.ids["Twin"], True)
    event = club.new_event("Cup", public=True, signup_open=True, capacity=1)
    for name in ("Twin", "Twin", "Ana"):
        phone = club.own_browser(name)
        phone.post(f"{club.home}do/join-event/", {"member": club.ids[name], "event": event.slug})
    assert list(event.entrants.order_by("pk").values_list("player", "nickname", "status")) == [
        (club.ids["Twin"], club.player("Twin").alias, "registered"),
        (club.ids["Ana"], "", "waiting"),
    ]
    assert overview(club).open_events == []
    assert [each.places_left for each in overview(club, "Bo").open_events] == [0]


def test_a_private_event_is_joined_only_by_its_sign_up_link_or_after_leaving_it(club):
    event = club.new_event("Secret", signup_open=True, pairs=True)
    assert overview(club).open_events == []
    with refused("no_event"):
        join_event(club.club, club.own("Ana"), club.ids["Ana"], event.slug)
    phone, link = club.own_browser("Ana"), f"/link/sign-up/{event.signup_link}/"
    assert "Sign up as Ana" in phone.get(link).text
    assert phone.post(link, {"member": club.ids["Bo"]}).status_code == 403
    phone.post(link, {"member": club.ids["Ana"]})
    links.withdraw(event, club.own("Ana"), ["withdraw"])
    assert [each.event for each in overview(club).open_events] == [event]
    again = join_event(club.club, club.own("Ana"), club.ids["Ana"], event.slug)
    assert (again, again.status) == (event.entrants.get(), "registered")


def test_joining_asks_about_an_overlap_and_is_refused_once_sign_up_is_closed(club):
    club.new_event("Morning cup", "Ana", at=10)
    event = club.new_event("Open", at=10, public=True, signup_open=True)
    phone = club.own_browser("Ana")
    form = club.form_on(phone, "join-event")
    assert "Morning cup" in (asked := phone.post(form.action, form.fields)).text
    assert (asked.status_code, event.entrants.count()) == (422, 0)
    phone.post(form.action, form.fields | {"confirm": "overlap"})
    assert len(overview(club).coming) == 2
    with refused("signup_closed"):
        join_event(club.club, club.own("Ana"), club.ids["Ana"], club.event.slug)


def test_opponents_go_by_their_nicknames(club):
    entering.add_entrants(*club.desk, [Person("Realname", "Fox")], checked_in=True)
    club.enter(2)
    club.seat_in_order()
    page = club.own_browser("Ana").get(f"{club.home}me/").text
    assert "Fox" in page
    assert "Realname" not in page


def test_its_queries_do_not_grow_with_a_busy_member(club):
    def queries_after(more):
        for _each in range(more):
            club.send_result(club.fixture("League", "Bo", TODAY), "Bo")
            club.new_event("Open", public=True, signup_open=True)
        phone.get(f"{club.home}me/")
        with CaptureQueriesContext(connection) as made:
            assert phone.get(f"{club.home}me/").status_code == 200
        return len(made)

    phone = club.own_browser("Ana")
    assert queries_after(EVENTS_RANKED) == queries_after(3) < 75


def test_a_challenge_and_a_rung_are_shown_and_the_link_can_challenge(club):
    ladder = club.new_event("Ladder", "Bo", "Ana", ready_made="ladder")
    [standing] = overview(club).events
    assert (standing.rank, standing.out_of, standing.may_challenge) == (2, 2, True)
    bo, ana = ladder.entrants.order_by("number")
    make_challenge(ladder, club.own("Ana"), ana.pk, bo.pk)
    assert [overview(club, name).tables[0].kind for name in ("Ana", "Bo")] == [
        "challenger",
        "defender",
    ]
    assert overview(club).coming == []
    update_event(ladder, club.owner, {"standings_hidden": True})
    assert overview(club).events[0].rank is None


def test_tonight_has_their_own_tables_and_those_with_room(club):
    night = club.night(TODAY)
    azul = club.offer(night, "Azul", "Bo", 19)
    club.offer(night, "Brass", "Chidi", 19)
    club.offer(night, "Catan", "Dara", 21)
    chairs.join(Sender(club.club, club.own("Ana")), azul.pk)
    shown = overview(club)
    assert (shown.night.tonight, shown.coming) == (True, [])
    assert [(each.card.table.game.name, each.own, each.others) for each in shown.night.tables] == [
        ("Azul", "seated", ["Bo"]),
        ("Catan", "free", ["Dara"]),
    ]


def test_the_api_gives_it_to_staff_and_to_that_member_alone(club):
    event = club.fixture("League", "Bo", TODAY)
    club.new_event("Cup", "Ana", at=10)
    url = f"/api/v1{club.home}players/{club.ids['Ana']}/page/"
    body = club.api().get(url).json()
    [table], [coming] = body["tables"], body["coming"]
    assert (table["event"], table["others"], table["due_on"]) == (event.slug, ["Bo"], "2040-03-20")
    assert coming["start"] == "2040-03-24T10:00:00Z"
    assert club.own_browser("Ana").get(url).json() == body
    assert club.own_browser("Bo").get(url).status_code in (401, 403)
    links = club.api().post(f"/api/v1{club.home}league/links/players/").json()["results"]
    assert len({each["url"] for each in links}) == len(club.ids)


def test_someone_who_played_and_dropped_is_sent_to_the_desk(club):
    club.set(signup_open=True)
    club.enter(4)
    club.seat_in_order()
    club.mark("dropped", "Ana")
    assert [len(overview(club, name).open_events) for name in ("Ana", "Gus")] == [0, 1]
    with refused("has_left"):
        join_event(club.club, club.own("Ana"), club.ids["Ana"], club.event.slug)
