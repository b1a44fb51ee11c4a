from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.evening import Evening
from tests.support.fixtures import Season
from tests.support.league import Sample
from tests.support.nights import table_tonight
from tests.support.reading import words
from tournaments.events.setup.settings import create_event, finish_event
from tournaments.leagues.players.editing import set_hidden

pytestmark = pytest.mark.django_db


def front(client=None):
    return words((client or Client()).get("/"))


def test_a_live_event_shows_its_round_tables_and_leaders_but_nothing_hidden(in_play):
    in_play.record(1, [9, 5, 3, 1])
    in_play.set(public=False)
    assert "Night" not in front()
    assert "Round 1 Private Tables in: 1 of 2 1 Ana" in front(in_play.phone_browser("Bo"))
    in_play.set(public=True)
    assert "Live now Night Sample club Round 1 Tables in: 1 of 2 1 Ana 11 2 Bo" in front()
    in_play.set(standings_top=1)
    assert "Ana" in front()
    assert "Bo" not in front()
    in_play.set(standings_hidden=True)
    assert "Ana" not in front(in_play.browser()) + front()


def test_an_event_that_was_left_unfinished_stops_being_live(in_play):
    in_play.set(public=True)
    in_play.event.audit_entries.update(created_at=timezone.now() - timedelta(days=2))
    assert "Live now" not in front()
    assert "Night" in front()


def test_staff_are_told_each_next_step_and_everyone_the_winner():
    evening = Evening(public=True, planned_rounds=1)
    desk = evening.browser()
    for step, take in (
        ("Add the players", lambda: evening.enter(8)),
        ("Check players in, then seat them", evening.seat_in_order),
        ("Start the clock", lambda: evening.record(1, [9, 5, 3, 1])),
        ("Get the result of 1 table", lambda: evening.record(2, [8, 5, 3, 1])),
        ("Finish the event", lambda: finish_event(*evening.desk)),
    ):
        assert f"Your next steps Night {step}" in front(desk)
        assert step not in front()
        take()
    assert "Your next steps" not in front(desk)
    assert "Recently finished Night Sample club 1 Ana" in front()


def test_a_league_is_running_and_not_live():
    season = Season(4, 2)
    page = front(season.browser())
    assert "Leagues and ladders" in page
    assert "Live now" not in page


def test_tonight_is_for_members_and_a_hidden_leader_keeps_their_alias():
    sample = Sample()
    table_tonight(sample)
    season = sample.season(public=True)
    sample.add(Ana=2, Bo=1)
    sample.table(season)
    assert "Tonight · 19:00 Catan" in front(sample.member_browser())
    assert "Tonight" not in front()
    assert "Season table of Sample club 1 Ana 9 2 Bo 3" in front()
    set_hidden(*sample.as_owner, sample.ids["Ana"], True)
    assert "Ana" not in front()


def test_more_events_take_no_more_queries(in_play):
    desk, counts = in_play.browser(), []
    for _more in range(2):
        for number in range(13):
            create_event(in_play.club, in_play.owner, {"name": f"Event {number}"})
        desk.get("/")
        with CaptureQueriesContext(connection) as queries:
            desk.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1] < 30
