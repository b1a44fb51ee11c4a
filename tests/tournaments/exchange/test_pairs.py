"""Fixed pairs through results files, rosters and archives."""

import pytest

from tests.support.archives import bring
from tests.support.evening import Evening, refused
from tests.support.pairs import Doubles
from tournaments.events.entrants.lineups import Lineups
from tournaments.events.entrants.pairs import pair_up
from tournaments.events.standings.current import current_standings
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.exports import export
from tournaments.exchange.history.undoing import undo_import
from tournaments.exchange.imports import EventImport, import_results
from tournaments.exchange.rosters import import_roster
from tournaments.files import read_results
from tournaments.files.pair_roster import read_pair_roster
from tournaments.leagues.players.editing import add_player, set_hidden
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db


@pytest.fixture
def doubles():
    doubles = Doubles(
        "Ana & Bo", f"{'Cy' * 40} & {'Dee' * 30}", "Emil & Farah", "Hana Fans: Gus & Hana"
    )
    doubles.play_a_round()
    doubles.substitute("Bo", "Ivo")
    doubles.play_a_round()
    return doubles


def facts(event):
    """Its standings, and which of the club's players played each round for each pair."""
    lineups, names = Lineups.read(event), dict(event.club.players.values_list("pk", "name"))
    return {
        row["label"]: (
            row["rank"],
            [[names[pk] for pk in lineups.players(row["player_id"], n)] for n in (1, 2)],
        )
        for row in current_standings(event).rows
    }


def undo(evening, record):
    undo_import(
        evening.club.import_records.get(pk=record.pk), evening.owner, ["undo_import"], wait=True
    )


def brought(doubles, other):
    return bring(make_archive(doubles.event, doubles.owner), other.club).event


def read_in(evening, data):
    source = EventImport(read_results(data), preset("club"), {"name": "Again"})
    return import_results(evening.club, evening.owner, source)


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_a_results_export_reads_back_in_with_who_played_each_round(doubles, file_format):
    elsewhere = Evening()
    imported = read_in(elsewhere, export(doubles.event, "results", file_format))
    assert facts(imported.event) == facts(doubles.event)
    assert facts(imported.event)["Ana & Ivo"][1] == [["Ana", "Bo"], ["Ana", "Ivo"]]
    assert (imported.notes, elsewhere.club.players.count()) == ([], 9)
    undo(elsewhere, imported.record)
    assert not elsewhere.club.players.exists()


def test_an_archive_keeps_who_played_each_round(doubles):
    assert facts(brought(doubles, Evening())) == facts(doubles.event)


@pytest.mark.parametrize("how", ["results", "archive"])
def test_someone_whom_the_club_hides_arrives_hidden(doubles, how):
    other = Evening()
    set_hidden(other.club, other.owner, add_player(other.club, other.owner, "Hana").pk, True)
    results = export(doubles.event, "results", "csv")
    event = read_in(other, results).event if how == "results" else brought(doubles, other)
    alias = other.club.players.get(name="Hana").alias
    assert f"{alias} Fans (Gus & {alias})" in facts(event)


def test_a_results_file_needs_both_of_each_pair():
    with refused("name_missing"):
        read_results(b"round,player,score,pair_member_1,pair_member_2\n1,A,1,Ana,\n1,B,2,Cy,Dee")


def test_a_column_of_pair_numbers_alone_is_still_an_extra_number():
    read = read_results(b"round,player,score,pair\n1,Ana,1,7\n1,Bo,2,8")
    assert (read.pairs, read.rounds[0].tables[0].seats[0].extras) == ({}, {"pair": 7})


def test_undoing_a_roster_keeps_those_who_have_played_or_found_a_partner():
    doubles = Doubles("Jun")
    roster = read_pair_roster(b"Player 1,Player 2\nAna,Bo\nCy,Dee\nEmil,Farah\nIvo,")
    import_roster(*doubles.desk, roster, "pairs.csv")
    doubles.mark("playing", "Ana", "Cy")
    doubles.play_a_round()
    pair_up(*doubles.desk, [doubles.id("Jun"), doubles.id("Ivo")])
    undo(doubles, doubles.club.import_records.get())
    assert doubles.labels() == ["Jun & Ivo", "Ana & Bo", "Cy & Dee"]
    assert sorted(map(str, doubles.club.players.all())) == ["Ana", "Bo", "Cy", "Dee", "Ivo", "Jun"]
