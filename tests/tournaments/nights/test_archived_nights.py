"""Nights in a club's archive, and undoing its import."""

from tests.support.archives import bring
from tests.support.due import set_now
from tests.support.nights import scores
from tournaments.accounts.actor import COMMAND_LINE
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.history.undoing import undo_import
from tournaments.leagues.names import Audience, labels
from tournaments.models import Club
from tournaments.nights import chairs, playing
from tournaments.nights.access import Sender
from tournaments.nights.board import board_of
from tournaments.nights.lookups import next_night


def seen(club):
    board = board_of(next_night(club), labels(club.pk, Audience.STAFF))
    return [
        (
            card.table.game.name,
            card.state,
            [x.label for x in card.seated + card.waiting],
            bool(card.play),
        )
        for card in board.cards
    ], [each.label for each in board.choosers]


def moved(club):
    """Into a club that has one of the games already, as rows that refer to it must wait."""
    club.rank("Emil", club.offer("Bo", "Chidi", host="Ana", most=2, repeats=True))
    playing.log_result(club.by(), club.offer(game="Go").pk, scores(club, "Go", Gus=2, Hana=1))
    data, before = make_archive(club.club, club.owner), seen(club.club)
    club.club.delete()
    empty = Club.objects.create(name="New", slug="new")
    empty.games.create(name="Catan")
    return bring(data, empty), before


def test_a_night_arrives_whole_and_goes_when_the_import_is_undone(club):
    made, before = moved(club)
    assert seen(made.club) == before
    undo_import(made.record, COMMAND_LINE, ["undo_import"], wait=True)
    assert not any(
        rows.exists() for rows in (made.club.nights, made.club.night_series, made.club.players)
    )


def test_a_night_that_has_been_used_since_stays_with_its_people(club, monkeypatch):
    made, _before = moved(club)
    set_now(monkeypatch, "2026-03-03T19:30Z")
    table = next_night(made.club).open_tables.get(number=1)
    chairs.join(Sender(made.club, COMMAND_LINE), table.pk, "Dara")
    undo_import(made.record, COMMAND_LINE, ["undo_import"], wait=True)
    assert seen(made.club)[0][0] == ("Catan", "ready", ["Ana", "Bo", "Chidi", "Dara"], False)
