"""Any table that has a due date, whatever its format."""

from datetime import date, datetime

import pytest

from tests.support.due import set_now, table_of
from tests.support.evening import Evening, refused
from tournaments.events.due import dates, rulings
from tournaments.events.due.queries import overdue_tables
from tournaments.events.lookups import open_tables
from tournaments.events.results import recording
from tournaments.models import Table


def night_of(size, monkeypatch):
    """Two tables, due on the day that London's clocks go forward."""
    set_now(monkeypatch, "2027-03-20T12:00Z")
    night = Evening(time_zone="Europe/London", smallest_table=2, largest_table=size)
    night.score_by("win-draw")
    night.enter(2 * size)
    night.seat_in_order(size)
    Table.objects.update(due_on=date(2027, 3, 28))
    return night


@pytest.fixture
def duel(db, monkeypatch):
    return night_of(2, monkeypatch)


@pytest.fixture
def fours(db, monkeypatch):
    return night_of(4, monkeypatch)


def overdue(night):
    return [table.number for table in overdue_tables(night.event)]


def test_a_table_is_overdue_from_the_events_own_midnight(duel, monkeypatch):
    assert table_of(duel, 1, 1)["due"]["overdue_from"] == "2027-03-29T00:00:00+01:00"
    set_now(monkeypatch, "2027-03-28T22:59Z")
    assert overdue(duel) == []
    set_now(monkeypatch, "2027-03-28T23:00Z")
    assert overdue(duel) == [1, 2]
    dates.set_due_date(*duel.desk, 1, 1, date(2027, 3, 29))
    duel.report("Chidi", 2, [3, 1])
    assert overdue(duel) == [2]
    listed = duel.api().get(f"{duel.api_url}overdue/").json()["results"]
    assert [(x["round"], x["number"], x["status"]) for x in listed] == [(1, 2, "pending")]
    assert "Walkover to Dara" in duel.browser().get(f"{duel.url}desk/overdue/").text


def test_a_walkover_can_be_taken_back(duel):
    rulings.give_walkover(*duel.desk, 1, 1, [duel.id("Ana")])
    assert (duel.column()["Bo"], duel.column()["Ana"]) == ("3", "0")
    rulings.undo_ruling(*duel.desk, 1, 1)
    table = table_of(duel, 1, 1)
    assert (table["status"], table["due"]["absent"], duel.column()["Bo"]) == ("open", [], "0")
    with refused("no_ruling"):
        rulings.undo_ruling(*duel.desk, 1, 1)


def test_at_a_larger_table_those_who_are_left_still_play(fours):
    rulings.give_walkover(*fours.desk, 1, 1, [fours.id("Bo")])
    table = table_of(fours, 1, 1)
    assert table["status"] == "open"
    assert [seat["forfeit"] for seat in table["seats"]] == [False, True, False, False]
    rulings.give_walkover(*fours.desk, 1, 1, [fours.id("Ana"), fours.id("Dara")])
    assert [x["player"] for x in table_of(fours, 1, 1)["seats"] if x["walkover"]] == ["Chidi"]


def test_a_ruling_from_a_stale_page_does_not_replace_a_result(duel):
    duel.report("Ana", 1, [3, 1])
    with refused("stale_revision"):
        rulings.give_walkover(*duel.desk, 1, 1, [duel.id("Ana")], revision=0)
    with refused("has_result"):
        rulings.give_walkover(*duel.desk, 1, 1, [duel.id("Ana")], revision=1)
    with refused("wrong_seats"):
        rulings.give_walkover(*duel.desk, 1, 1, [duel.id("Dara")])


def test_a_void_table_counts_for_nobody_until_it_is_put_back(duel, monkeypatch):
    duel.record(1, [3, 1])
    with refused("has_result"):
        rulings.void_table(*duel.desk, 1, 1)
    rulings.void_table(*duel.desk, 1, 1, confirmed=["has_result"])
    assert (table_of(duel, 1, 1)["status"], duel.column("games")["Ana"]) == ("void", 0)
    assert open_tables(duel.event.rounds.all()) == [(1, 2)]
    with refused("table_void"):
        duel.record(1, [3, 1])
    set_now(monkeypatch, "2027-04-20T12:00Z")
    rulings.undo_ruling(*duel.desk, 1, 1)
    assert (table_of(duel, 1, 1)["date"], duel.column()["Ana"]) == ("2027-03-20", "3")


def test_players_record_change_and_clear_their_time(duel):
    phone = duel.phone_browser("Ana")

    def send(table=1, **fields):
        return phone.post(f"{duel.url}do/agree-time/", {"round": 1, "table": table, **fields})

    assert send(when="2027-03-28T19:30").status_code == 302
    assert table_of(duel, 1, 1)["due"]["agreed_at"] == "2027-03-28T19:30:00+01:00"
    assert "Agreed for Sun 28 March, 19:30" in duel.phone_browser("Bo").get(f"{duel.url}me/").text
    assert send(table=2, when="2027-03-27T19:30").status_code == 403
    assert send(when="soon").status_code == send(when="0001-01-01T00:00").status_code == 400
    assert send(clear=1).status_code == 302
    assert table_of(duel, 1, 1)["due"]["agreed_at"] is None
    with refused("no_such_time"):
        dates.agree_time(*duel.desk, 1, 1, datetime.fromisoformat("2027-03-28T01:30"))
    with refused("after_due_date"):
        dates.agree_time(*duel.desk, 1, 1, datetime.fromisoformat("2027-03-28T23:30Z"))


def test_a_result_is_dated_when_it_was_played(duel, monkeypatch):
    url = f"{duel.api_url}rounds/1/tables/1/agreed-time/"
    assert duel.api().put(url, {"agreed_at": "2027-03-22T19:00"}, format="json").status_code == 200
    set_now(monkeypatch, "2027-04-01T23:30Z")
    duel.play()
    assert [table_of(duel, 1, n)["date"] for n in (1, 2)] == ["2027-03-22", "2027-04-02"]
    set_now(monkeypatch, "2027-05-01T12:00Z")
    duel.record(2, [1, 5])
    assert table_of(duel, 1, 2)["date"] == "2027-04-02"
    recording.clear_result(*duel.desk, 1, 2)
    assert table_of(duel, 1, 2)["date"] is None
    recording.restore_result(*duel.desk, 1, 2, 1, 3)
    assert table_of(duel, 1, 2)["date"] == "2027-04-02"
