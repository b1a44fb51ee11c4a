import pytest

from tests.support.archives import bring
from tests.support.brackets import Draw
from tests.support.evening import Evening, refused
from tournaments.events.audit import sentence
from tournaments.events.format import format_of
from tournaments.events.results.recording import report_result
from tournaments.exchange.archive.exporting import make_archive
from tournaments.models import Result, Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    """Four players, with the final and the table for third place open."""
    cup = Draw(4, third_place=True)
    cup.open()
    cup.finish(1, 4)
    cup.finish(2, 3)
    cup.open()
    return cup


def test_a_correction_changes_the_open_tables_that_it_feeds(cup):
    cup.finish(4, 1)
    assert cup.plan(2)[0] == {1: ["P2", "P4"], 2: ["P1", "P3"]}
    assert cup.tables("open") == ["2-4", "1-3"]
    last = cup.event.audit_entries.latest("pk")
    assert sentence(last) == "Round 2, table 2: the bracket now seats P1, P3"


def test_it_shows_the_results_that_it_would_undo_and_waits(cup):
    cup.finish(1, 2)
    cup.finish(1, 4, scores=(20, 3))
    question = cup.finish(4, 1, expect="undoes_results")
    assert question["details"] == [
        "Round 2, table 1 (P1 9, P2 8) is played by P2, P4 instead.",
        "Round 2, table 2 (P3, P4) is played by P1, P3 instead.",
    ]
    assert cup.ranks()[1] == 1
    cup.send("POST", "rounds/2/close/", confirm=["results_missing"])
    cup.finish(4, 1, confirm=["undoes_results"])
    assert cup.tables("open") == ["2-4", "1-3"]
    assert cup.send("GET", "rounds/2/")["state"] == "published"


def test_clearing_takes_away_what_it_fed_and_restoring_asks_too(cup):
    cup.finish(1, 2)
    path = cup.path(1, 4)
    cup.send("DELETE", path + "result/", "undoes_results")
    cup.send("DELETE", path + "result/?confirm=undoes_results")
    assert [each["state"] for each in cup.send("GET", "rounds/")] == ["published"]
    cup.finish(4, 1)
    cup.seeds_hold()
    again = {"version": 1, "revision": 3}
    cup.send("POST", path + "result/restore/", "undoes_results", **again)
    cup.send("POST", path + "result/restore/", confirm=["undoes_results"], **again)
    assert cup.tables("open") == ["1-2", "3-4"]


def test_a_report_that_awaits_confirmation_counts_as_a_result_to_undo(cup):
    seats = cup.seats(1, [2, 1], 2)
    report_result(cup.event, cup.phone("P1"), 2, 1, seats, client_id="", revision=0)
    cup.finish(4, 1, expect="undoes_results")


def test_in_double_elimination_it_reaches_both_brackets():
    cup = Draw(8, "double-elimination")
    cup.seeds_hold()
    cup.finish(8, 1, confirm=["undoes_results"])
    assert cup.tables("open") == ["4-8", "1-5"]
    assert cup.tables("decided") == ["1-8", "4-5", "2-7", "3-6", "2-3", "6-7"]
    cup.seeds_hold()
    assert cup.ranks()[1] == 1


def test_a_change_of_rule_that_would_undo_results_is_refused(cup):
    cup.finish(1, 2)
    with refused("undoes_results"):
        cup.score_by(score_weight=1, lowest_wins=True)
    cup.send("DELETE", cup.path(1, 2) + "result/")
    cup.score_by(score_weight=1, lowest_wins=True)
    assert cup.plan(2)[0][1] == ["P3", "P4"]


def test_an_unpublished_round_does_not_count_and_is_not_shown(cup):
    cup.finish(1, 2)
    cup.send("POST", "rounds/2/unpublish/", confirm=["has_results"])
    assert cup.ranks() == {1: 1, 2: 1, 3: 3, 4: 3}
    public = format_of(cup.event.stages.get()).bracket()
    assert {each.round for each in public.drawn.values()} == {1}
    cup.send("POST", "rounds/2/publish/")
    assert cup.ranks()[2] == 2


def test_results_that_a_mistaken_correction_undid_can_be_restored():
    cup = Draw(8, "double-elimination")
    cup.seeds_hold()
    before = cup.ranks()
    cup.finish(8, 1, confirm=["undoes_results"])
    cup.finish(1, 8)
    assert cup.event.rounds.count() < 5
    other = Evening()
    bring(make_archive(cup.event, cup.owner), other.club)
    held = Result.objects.filter(table__seats=None)
    assert 0 < held.filter(table__round__event=cup.event).count() == held.count() / 2
    assert "Final" not in format_of(cup.event.stages.get()).round_title(1)
    while not cup.bracket().is_complete:
        if cup.tables("ready"):
            cup.open()
        for table in cup.tables("open"):
            path = cup.path(*table.split("-"))
            revision = cup.send("GET", path + "result/")["revision"]
            cup.send("POST", path + "result/restore/", version=1, revision=revision)
    assert cup.ranks() == before
    assert not Table.objects.filter(round__event=cup.event, seats=None).exists()
