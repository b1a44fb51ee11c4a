"""Nights that repeat, move and are called off."""

from datetime import date, time

import pytest

from tests.support.due import set_now
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.leagues.settings import update_league
from tournaments.nights import chairs, offers, planning, playing
from tournaments.nights.lookups import coming_nights, next_night
from tournaments.tasks import plan_nights, repeating


def sweep():
    for club_id in repeating.clubs_behind():
        plan_nights(club_id)


def test_a_weekly_night_keeps_its_wall_clock_time_across_summer_time(club):
    update_league(*club.as_owner, {"time_zone": "America/New_York"})
    starts = [club.board(night).starts_at.isoformat() for night in club.nights()[:2]]
    assert starts == ["2026-03-04T00:00:00+00:00", "2026-03-10T23:00:00+00:00"]


def test_after_months_switched_off_the_coming_nights_are_made_once_and_no_past_ones(
    club, monkeypatch
):
    club.offer(host="Ana", repeats=True)
    set_now(monkeypatch, "2026-10-07T02:00Z")
    for _again in range(2):
        plan_nights(club.club.pk)
    days = [night.day for night in club.nights() if night.day > date(2026, 5, 26)]
    assert days[:2] == [date(2026, 10, 6), date(2026, 10, 13)]
    assert len(days) == len(set(days)) == 13
    assert repeating.clubs_behind() == set()
    assert club.at(next_night(club.club).open_tables.get()) == (["Ana"], [])


def test_a_night_is_still_tonight_after_midnight(club, monkeypatch):
    late = club.offer("Ana", "Bo", time=time(0, 30))
    assert club.board().card_of(late).starts_at.isoformat() == "2026-03-04T00:30:00+00:00"
    set_now(monkeypatch, "2026-03-04T01:00Z")
    assert next_night(club.club) == club.night
    playing.start_table(club.by("Ana"), late.pk)
    set_now(monkeypatch, "2026-03-04T06:00Z")
    assert next_night(club.club).day == date(2026, 3, 10)
    with pytest.raises(Conflict, match="over"):
        club.offer()


def test_one_night_is_moved_or_cancelled_and_the_series_goes_on(club):
    _first, second, third, *_rest = club.nights()
    table = club.offer("Ana", night=second)
    planning.change_night(club.by(), second.pk, {"day": date(2026, 3, 12), "time": time(18)})
    planning.set_cancelled(club.by(), third.pk, True)
    sweep()
    shown = [(n.day.day, n.time.hour, n.cancelled) for n in coming_nights(club.club)[:4]]
    assert shown == [(3, 19, False), (12, 18, False), (17, 19, True), (24, 19, False)]
    assert club.at(table) == (["Ana"], [])
    with pytest.raises(Conflict, match="cancelled"):
        club.offer(night=third)
    with pytest.raises(Forbidden):
        planning.set_cancelled(club.by("Ana"), third.pk, False)


def test_changing_the_later_nights_spares_one_that_was_moved_by_itself(club, monkeypatch):
    _first, second, third, *_rest = club.nights()
    planning.change_night(club.by(), third.pk, {"day": date(2026, 3, 21), "time": time(14)})
    changes = {"day": date(2026, 3, 11), "time": time(20)}
    planning.change_night(club.by(), second.pk, changes, and_later=True)
    set_now(monkeypatch, "2026-04-01T12:00Z")
    sweep()
    shown = [(night.day.strftime("%a"), night.time.hour) for night in club.nights()]
    assert shown == [("Tue", 19), ("Wed", 20), ("Sat", 14), *[("Wed", 20)] * 14]


def test_stopping_a_series_tells_those_who_had_signed_up(club, monkeypatch):
    club.offer(host="Ana", repeats=True)
    third = club.nights()[2]
    chairs.join(club.by("Bo"), third.open_tables.get().pk)
    planning.stop_repeating(club.by(None, "stop_repeating"), club.night.pk)
    set_now(monkeypatch, "2026-04-01T12:00Z")
    sweep()
    assert [(night.day.day, night.cancelled) for night in club.nights()] == [(3, False), (17, True)]


def test_a_standing_table_changes_and_stops_only_where_nobody_has_joined(club):
    table = club.offer(by="Ana", host="Ana", repeats=True)
    joined, excused, plain = (night.open_tables.get() for night in club.nights()[1:4])
    chairs.join(club.by("Bo"), joined.pk)
    chairs.leave(club.by("Ana"), excused.pk)
    offers.change_table(club.by("Ana"), table.pk, {"game": "Go", "repeats": True})
    games = [night.open_tables.get().game.name for night in club.nights()[:4]]
    assert games == ["Go", "Catan", "Go", "Go"]
    assert [club.at(each)[0] for each in (joined, excused, plain)] == [["Ana", "Bo"], [], ["Ana"]]
    offers.change_table(club.by("Ana"), table.pk, {"repeats": False})
    assert [night.open_tables.count() for night in club.nights()[:4]] == [1, 1, 0, 0]


@pytest.mark.parametrize("day", [date(2026, 3, 2), date(9999, 12, 31)])
def test_a_night_is_neither_in_the_past_nor_ages_away(club, day):
    with pytest.raises(Refused, match="two years"):
        planning.create_night(club.by(), day, time(19), every_weeks=1)
