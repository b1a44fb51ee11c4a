import pytest
from django.db.models import F

from tournaments import tasks
from tournaments.events import audit
from tournaments.events.setup.deleting import delete_event
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import compute
from tournaments.events.standings.storing import store_standings
from tournaments.live import consumers
from tournaments.models import AuditEntry, Event, Standings
from tournaments.workers.write_queue import waiting_to_write


def test_the_task_stores_standings_and_a_repeat_costs_one_query(in_play, django_assert_num_queries):
    in_play.play()
    tasks.refresh_event(in_play.event.pk)
    stored = Standings.objects.get()
    assert (stored.version, stored.rows[0]["points"]) == (in_play.version(), "11")
    assert not Event.objects.filter(published_version__lt=F("version")).exists()
    with django_assert_num_queries(1):
        tasks.refresh_event(in_play.event.pk)


def test_a_process_tells_its_own_pages_at_once_unless_more_writes_are_waiting(
    in_play, monkeypatch, django_capture_on_commit_callbacks
):
    told = []
    monkeypatch.setattr(consumers, "catch_up_here", lambda *news: told.append(news[-1]))
    with waiting_to_write(), django_capture_on_commit_callbacks(execute=True):
        in_play.record(1, [4, 3, 2, 1])
    assert told == []
    with django_capture_on_commit_callbacks(execute=True):
        in_play.record(1, [5, 3, 2, 1])
    assert told == [in_play.version()]


def test_a_slow_worker_cannot_replace_newer_standings(in_play):
    older = compute(current_stage(in_play.event))
    in_play.play()
    tasks.refresh_event(in_play.event.pk)
    store_standings(older)
    assert Standings.objects.get().version == in_play.version()


def test_readers_get_current_standings_while_the_worker_is_behind(in_play):
    tasks.refresh_event(in_play.event.pk)
    in_play.play()
    assert Standings.objects.get().version < in_play.version()
    assert in_play.column()["Ana"] == "11"


def test_the_log_says_who_did_what(in_play):
    in_play.report("Ana", 1, [4, 3, 2, 1])
    in_play.record(1, [4, 3, 2, 1])
    in_play.record(1, [5, 3, 2, 1])
    owner = in_play.owner.user.username
    assert [(audit.who(e), audit.sentence(e)) for e in audit.audit_entries(in_play.event)[:4]] == [
        (owner, "Round 1, table 1: corrected to Ana 5, Bo 3, Chidi 2, Dara 1"),
        (owner, "Round 1, table 1: entered Ana 4, Bo 3, Chidi 2, Dara 1"),
        ("Ana", "Round 1, table 1: reported Ana 4, Bo 3, Chidi 2, Dara 1"),
        (owner, "Published round 1"),
    ]


def test_deleting_an_event_takes_all_of_it_and_nothing_else(in_play):
    in_play.play()
    other = type(in_play)()
    delete_event(*in_play.desk, ["delete_event"])
    assert list(Event.objects.all()) == [other.event]
    assert AuditEntry.objects.exclude(event=other.event).count() == 0


@pytest.mark.django_db(transaction=True)
def test_standings_of_an_event_that_was_deleted_meanwhile_are_dropped(in_play):
    standings = compute(current_stage(in_play.event))
    delete_event(*in_play.desk, confirmed=["delete_event"])
    store_standings(standings)
    assert not Standings.objects.exists()
