"""Importing co-operative and solo plays: again, corrected, undone and from an export."""

import json
from datetime import date
from decimal import Decimal

import pytest

from tests.support.evening import Evening
from tests.support.imports import Upload, by_hand, plays_of
from tournaments.exchange.history.undoing import undo_import
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat, log_play

pytestmark = pytest.mark.django_db

HEADINGS = "Date,Game,Player,Result"
RANKED = "|2026-03-03,Go,Ana,Won|2026-03-03,Go,Bo,Lost|2026-03-04,Go,Ana,Lost|2026-03-04,Go,Bo,Won"
UNRANKED = "|2026-03-03,Hanabi,Ana,Lost|2026-03-03,Hanabi,Bo,Lost|2026-03-05,Onirim,Cy,Won"
SHEET = HEADINGS + RANKED + UNRANKED


def undo(evening):
    record = evening.club.import_records.latest("pk")
    undo_import(record, evening.owner, ["undo_import"], wait=True)


def test_a_file_whose_ranked_plays_the_club_has_adds_just_the_others(evening):
    Upload(evening, HEADINGS + RANKED).run()
    before, again = plays_of(evening.club), Upload(evening, SHEET)
    assert again.sorted == (2, 2, 0)
    again.run()
    assert plays_of(evening.club) == [*before, "3 Hanabi Ana Bo lost", "5 Onirim Cy won"]
    assert Upload(evening, SHEET).sorted == (0, 4, 0)
    undo(evening)
    assert plays_of(evening.club) == before


@pytest.mark.parametrize(
    ("old", "new", "corrected"),
    [
        (
            "Hanabi,Ana,Lost|2026-03-03,Hanabi,Bo,Lost",
            "Hanabi,Ana,Won|2026-03-03,Hanabi,Bo,Won",
            "3 Hanabi Ana Bo won",
        ),
        ("Hanabi,Bo,Lost", "Hanabi,Bo,Won", "3 Hanabi Bo Ana"),
        ("Go,Ana,Won", "Go,Ana,Lost", "3 Go Ana Bo lost"),
    ],
)
def test_an_edited_outcome_is_a_correction_that_can_be_undone(evening, old, new, corrected):
    Upload(evening, SHEET).run()
    before, edited = plays_of(evening.club), Upload(evening, SHEET.replace(old, new))
    assert edited.sorted == (0, 3, 1)
    edited.correct()
    assert set(plays_of(evening.club)) - set(before) == {corrected}
    undo(evening)
    assert plays_of(evening.club) == before


def test_a_play_against_an_anonymous_player_is_won_or_lost_and_stays_known(evening):
    def play(day, *winners):
        seats = [{"playerRefId": pk, "winner": pk in winners} for pk in (1, 2)]
        return {"uuid": day, "gameRefId": 1, "playDate": f"2026-03-0{day}", "playerScores": seats}

    document = {
        "players": [{"id": 1, "name": "Zoe"}, {"id": 2, "name": "?", "isAnonymous": True}],
        "games": [{"id": 1, "name": "Go"}],
        "plays": [play("1", 1), play("2", 2), play("3", 1, 2)],
    }
    data = json.dumps(document).encode()
    Upload(evening, data, "log.json").run()
    assert plays_of(evening.club) == ["1 Go Zoe won", "2 Go Zoe lost", "3 Go Zoe played"]
    assert Upload(evening, data, "log.json").sorted == (0, 3, 0)
    anonymise_player(evening.club, evening.owner, evening.club.players.get().pk, ["anonymise"])
    assert Upload(evening, data, "log.json").sorted == (0, 3, 0)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_export_of_plays_reads_back_in(evening, extension):
    day, crew = date(2026, 3, 17), [EnteredSeat("Ana", Decimal(17)), EnteredSeat("Bo")]
    sides = zip(("Ana", "Bo", "Cy", "Dee"), (9, 9, 4, 4), (1, 1, 2, 2), strict=True)
    for play in (
        EnteredPlay("Onirim", None, [EnteredSeat("Dee")], outcome="won"),
        by_hand(Ana=10, Bo=7, Cy=3),
        EnteredPlay("Hanabi", day, crew, outcome="lost"),
        EnteredPlay("Hanabi", day, crew, "At last", outcome="won"),
        EnteredPlay("Wingspan", day, crew[:1], outcome="played"),
        EnteredPlay("Tichu", day, [EnteredSeat(x, Decimal(n), side=side) for x, n, side in sides]),
        by_hand(18, places=True, Bo=1, Ana=2),
    ):
        log_play(evening.club, evening.owner, play)
    data = evening.browser().get(f"/clubs/{evening.club.slug}/export/plays.{extension}").content
    assert Upload(evening, data, f"plays.{extension}").sorted == (0, 7, 0)
    other = Evening()
    Upload(other, data, f"plays.{extension}").run()
    assert plays_of(other.club) == plays_of(evening.club)
    assert other.club.plays.filter(table__seats__side=2).exists()
