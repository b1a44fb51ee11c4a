"""Co-operative and solo plays are kept, and count for no rank or rating."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from tests.support.league import DAY, Sample
from tournaments.errors import Refused
from tournaments.events.results.queries import describe_result
from tournaments.exchange.archive.document import read_archive
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.archive.importing import ArchiveImport
from tournaments.exchange.plays.choices import Choices
from tournaments.leagues.players.editing import merge_players
from tournaments.leagues.plays import recording
from tournaments.leagues.plays.game_rules import set_game_rule
from tournaments.leagues.plays.queries import latest_result
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat
from tournaments.leagues.settings import update_league
from tournaments.leagues.unranked import unranked_records

pytestmark = pytest.mark.django_db


@pytest.fixture
def sample():
    return Sample()


def together(outcome, *names, game="Pandemic", day=DAY, score=None):
    seats = [EnteredSeat(name, score and Decimal(score)) for name in names]
    return EnteredPlay(game, day, seats, outcome=outcome)


def log(sample, *arguments, **more):
    return recording.log_play(*sample.as_owner, together(*arguments, **more))


def record(player_id):
    return [(each.game, each.plays, each.won, each.lost) for each in unranked_records(player_id)]


def profile(sample, name):
    return sample.browser().get(f"/api/v1{sample.home}players/{sample.ids[name]}/").json()


def test_they_add_to_a_profile_and_attendance_and_to_nothing_that_ranks(sample):
    season = sample.season(min_games=2)
    sample.add(Ana=10, Bo=8)
    table, ratings, before = (
        [*sample.table(season).data()],
        sample.ratings(),
        profile(sample, "Ana"),
    )
    log(sample, "won", "Ana", "Bo", "Chidi", game="Catan", score=99)
    log(sample, "lost", "Ana", "Bo", day=date(2024, 3, 8))
    log(sample, "played", "Ana", day=None)
    assert ([*sample.table(season).data()], sample.ratings()) == (table, ratings)
    after = profile(sample, "Ana")
    assert {key for key in after if after[key] != before[key]} == {"unranked", "days_attended"}
    assert after["days_attended"] == 2
    assert record(sample.ids["Ana"]) == [("Pandemic", 2, 0, 1), ("Catan", 1, 1, 0)]
    browser = sample.browser()
    page = strip_tags(browser.get(f"{sample.home}players/{sample.ids['Chidi']}/").text)
    assert "Ana &amp; Bo &amp; Chidi" in " ".join(page.split())
    assert browser.get(f"{sample.home}players/").context["played"][sample.ids["Ana"]] == 4


def test_the_form_logs_one_once_and_the_game_remembers(sample):
    phone, players = sample.member_browser(), [f"id:{sample.ids[n]}" for n in ("Ana", "Bo")]
    fields = {"game": "Hanabi", "by": "together", "player": players, "client_id": "a"}
    url = f"{sample.home}do/log-play/"
    phone.post(url, fields)
    assert not sample.club.plays.exists()
    for _sent in range(2):
        phone.post(url, fields | {"outcome": "lost", "shared_score": "17"})
    assert describe_result(latest_result(sample.club.plays.get())) == "Ana & Bo 17 (Lost)"
    log(sample, "won", "Ana", game="Wingspan")

    def picker(query=""):
        return phone.get(f"{sample.home}log/{query}").context["picker"]

    assert picker()["cooperative"] == ["Hanabi"]
    sample.add("Hanabi", Ana=1, Bo=2)
    assert picker()["cooperative"] == []
    start = picker(f"?game=Go&player={sample.ids['Bo']}&player=0")["start"]
    assert start == {"game": "Go", "players": [[players[1], "Bo"]]}


def test_a_correction_turns_one_kind_into_the_other_and_back(sample):
    season, play = sample.season(), sample.add(Ana=10, Bo=8)
    ranked = sample.totals(season)
    recording.correct_play(*sample.as_owner, play.pk, together("won", "Ana", game="Catan"))
    assert (sample.totals(season), sample.ratings()) == ({}, {})
    recording.remove_play(*sample.as_owner, play.pk)
    assert record(sample.ids["Ana"]) == []
    recording.restore_play(*sample.as_owner, play.pk)
    assert record(sample.ids["Ana"]) == [("Catan", 1, 1, 0)]
    assert "(Won)" in sample.browser().get(f"{sample.home}plays/{play.pk}/").text
    seats = [EnteredSeat("Ana", place=1), EnteredSeat("Bo", place=2)]
    recording.correct_play(*sample.as_owner, play.pk, EnteredPlay("Catan", DAY, seats))
    assert (sample.totals(season), record(sample.ids["Ana"])) == (ranked, [])


def test_a_members_play_waits_for_approval(sample):
    update_league(*sample.as_owner, {"needs_approval": True})
    play = recording.log_play(sample.club, sample.member, together("won", "Ana"))
    assert record(sample.ids["Ana"]) == []
    recording.approve_play(*sample.as_owner, play.pk)
    assert record(sample.ids["Ana"]) == [("Pandemic", 1, 1, 0)]


def test_only_the_same_outcome_is_asked_about_as_a_repeat(sample):
    log(sample, "lost", "Ana", "Bo")
    log(sample, "won", "Ana", "Bo")
    with pytest.raises(Refused, match="logged already"):
        log(sample, "won", "Bo", "Ana")


def test_a_games_rule_leaves_them_alone(sample):
    play = log(sample, "won", "Ana", score=5)
    set_game_rule(*sample.as_owner, play.table.game_id, True)
    assert latest_result(play).revision == 1
    [shown] = sample.browser().get(f"/api/v1{sample.home}plays/").json()["results"]
    assert (shown["outcome"], shown["seats"][0]["place"]) == ("won", None)


@pytest.mark.parametrize(
    ("seats", "code"),
    [
        ([], "no_players"),
        ([{"player": "Ana"}, {"player": "Ana"}], "duplicate_player"),
        ([{"player": "Ana", "place": 1}], "mixed_result"),
        ([{"player": "Ana", "score": 1}, {"player": "Bo", "score": 2}], "mixed_result"),
    ],
)
def test_the_api_refuses_what_is_not_shared(sample, seats, code):
    body = {"game": "Hanabi", "outcome": "won", "seats": seats}
    reply = sample.browser().post(f"/api/v1{sample.home}plays/", body, "application/json")
    assert (reply.status_code, code in reply.text) == (400, True)
    assert not sample.club.plays.exists()


def test_a_merge_and_an_archive_keep_them(sample):
    log(sample, "won", "Ana", "Bo")
    log(sample, "lost", "Gus")
    merge_players(*sample.as_owner, sample.ids["Ana"], sample.ids["Gus"], ["merge"])
    archive = read_archive(make_archive(*sample.as_owner))
    sample.club.events.all().delete()
    club = ArchiveImport(archive, *sample.as_owner, Choices()).run().club
    assert record(club.players.get(name="Ana").pk) == [("Pandemic", 2, 1, 1)]
