"""Other people's files, through the page. The counts are checked by plainer means beside it."""

import csv
import json
from xml.etree import ElementTree

import pytest

from tests.support.imports import Upload
from tests.support.shared import shared_data
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.seasons.standings import season_table
from tournaments.models import RatedSeat, Rating

pytestmark = pytest.mark.shared_data


def bring(evening, name, counts, **choices):
    """Returns the file's text. A second time, it must add nothing."""
    data = shared_data(f"imports/{name}").read_bytes()
    upload = Upload(evening, data, name)
    assert upload.counts == counts
    assert upload.run(**choices).counts == counts
    plays, _known, skipped, players = counts
    assert (evening.club.plays.count(), evening.club.players.count()) == (plays, players)
    assert Upload(evening, data, name).counts == (0, plays, skipped, 0)
    return data.decode("utf-8-sig")


def scores():
    return sorted(RatedSeat.objects.exclude(score=None).values_list("score", flat=True))


def test_the_catan_club_becomes_a_season_with_ratings_and_profiles(evening):
    text = bring(evening, "catan-club-plays.csv", (242, 0, 0, 17), game="Catan")
    rows = list(csv.DictReader(text.splitlines()))
    assert scores() == sorted(int(row["score"]) for row in rows)
    games = {}
    for row in rows:
        games.setdefault(row["round"], []).append(row)
    winners = [
        max(g, key=lambda r: (r["winner"], int(r["score"])))["player"] for g in games.values()
    ]
    names = labels(evening.club.pk, Audience.STAFF)
    assert {names[r.player_id]: r.wins for r in Rating.objects.filter(game_id=None)} == {
        name: winners.count(name) for name in names.values()
    }
    season = evening.club.seasons.get()
    profile = f"/clubs/{evening.club.slug}/players/{min(names)}/"
    for page in (f"/seasons/{season.slug}/", profile):
        assert names[min(names)] in evening.browser().get(page).text
    assert season.filed_plays.count() == len(games) == 242
    assert {row["player"]: row["games"] for row in season_table(season, names).data()} == {
        name: sum(row["player"] == name for row in rows) for name in names.values()
    }


def test_google_forms_results(evening):
    text = bring(evening, "google-forms-results.csv", (105, 0, 0, 15), game="Scrabble")
    rows = list(csv.reader(text.splitlines()))[1:]
    assert scores() == sorted(int(row[column]) for row in rows for column in (3, 5))
    assert set(evening.club.players.values_list("name", flat=True)) == {
        row[column].split(" - ")[0] for row in rows for column in (2, 4)
    }


def test_one_column_per_player(evening):
    text = bring(evening, "one-column-per-player.csv", (85, 0, 0, 11), game="Mahjong")
    rows = list(csv.reader(text.splitlines()))[1:]
    assert scores() == sorted(int(cell) for row in rows for cell in row[7:] if cell)
    days = {f"{day.month}/{day.day}/{day.year}" for day in RatedSeat.objects.dates("day", "day")}
    assert days == {row[0].lstrip("0") for row in rows}


def test_a_roster_with_no_name_column(evening):
    text = bring(evening, "roster-no-name-column.csv", (0, 0, 0, 20))
    assert sorted(evening.club.players.values_list("name", flat=True)) == sorted(
        row["wespa.name"] for row in csv.DictReader(text.splitlines())
    )


def test_bg_stats_ranks_all_but_the_two_plays_that_everyone_won(evening):
    plays = json.loads(bring(evening, "bg-stats-export.json", (50, 0, 0, 16)))["plays"]
    contested = [
        p["playerScores"] for p in plays if not all(s["winner"] for s in p["playerScores"])
    ]
    seats = [seat for play in contested for seat in play]
    assert (len(contested), RatedSeat.objects.count()) == (48, len(seats))
    assert RatedSeat.objects.filter(place=1).count() == sum(seat["winner"] for seat in seats)
    assert scores() == sorted(int(seat["score"]) for seat in seats if seat["score"])


def test_bgg_ranks_no_solo_and_skips_only_blanks(evening):
    text = bring(evening, "bgg-plays.xml", (97, 0, 3, 28))
    tables = [
        [each.attrib for each in play.iter("player")] for play in ElementTree.fromstring(text)
    ]
    shared = [seats for seats in tables if len(seats) > 1]
    decided = [seats for seats in shared if any(s["win"] == "1" or s["score"] for s in seats)]
    assert (len(tables), len(shared), len(decided)) == (100, 92, 89)
    # P02 has up to four seats at one table, and keeps them all.
    assert RatedSeat.objects.count() == sum(map(len, decided))
