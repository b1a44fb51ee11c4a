"""What an event's results must still be once they are exported and imported again."""

from decimal import Decimal

import pytest

from tests.support.series import SeriesTable
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.standings.current import current_standings
from tournaments.exchange.exports import export
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files import read_results
from tournaments.leagues.recount import recount
from tournaments.models import Entrant, Game, RatedSeat, Result, ResultLine
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db


def again(table):
    results = read_results(export(table.event, "results", "csv"))
    source = EventImport(results, preset("most-wins"), {"name": "Again"})
    return import_results(table.club, table.owner, source).event


def order(event):
    return [row["player"] for row in current_standings(event).rows]


def two_to_one(games_to_win):
    """Ana has 2 and Bo 1, in a game that the lowest score wins."""
    table = SeriesTable(games_to_win=games_to_win, game="Golf", public=True)
    Game.objects.update(lowest_wins=True)
    table.event.refresh_from_db()
    drawn = {"drawn_games": Decimal(0)}
    scores = zip(table.players, (2, 1), strict=True)
    record_result(*table.desk, 1, 1, [SeatEntry(pk, Decimal(n), extras=drawn) for pk, n in scores])
    return table


@pytest.mark.parametrize(
    ("games_to_win", "expected", "scores"),
    [(1, ["Bo", "Ana"], [1, 2]), (2, ["Ana", "Bo"], [None] * 2)],
)
def test_only_its_length_makes_a_result_a_series(games_to_win, expected, scores):
    table = two_to_one(games_to_win)
    assert ResultLine.objects.filter(extras__has_key="drawn_games").count() == 2
    recount(table.club)
    rated = RatedSeat.objects.order_by("place")
    assert list(rated.values_list("score", flat=True)) == scores
    assert order(table.event) == order(again(table)) == expected
    assert list(Result.objects.values_list("games_to_win", flat=True)) == [games_to_win] * 2


def test_a_bot_does_not_become_one_of_the_clubs_players():
    table = two_to_one(1)
    Entrant.objects.filter(name="Bo").update(name="Bot 1", bot="easy", ranked=False, player=None)
    bot = again(table).entrants.get(name="Bot 1")
    assert (bot.player, bot.ranked, bot.bot) == (None, False, "normal")
    assert not table.club.players.filter(name="Bot 1").exists()
