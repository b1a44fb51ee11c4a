"""Never regenerate `version-1/`. If these fail, what clubs have stored would not open."""

import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.test import Client

from games import registry
from tests.support.backups import (
    FIRST_BACKUP,
    SAMPLES,
    holder_of,
    installed,
    points,
    put_first_database,
    run,
)
from tests.support.pit import OnlineTable, Time
from tournaments.backups.file import unpack
from tournaments.backups.schema import Schema, working_on
from tournaments.errors import Refused
from tournaments.hosted.pit.replays import finished_hand, hands_finished
from tournaments.leagues.recount import recount
from tournaments.models import Club, Match, Rating, ResultLine, Standings, Tally, User
from tournaments.online.replay import replayed


def assert_it_is_all_there():
    Standings.objects.all().delete()
    night = points("events/night")
    assert night[:5] == [
        ("Ana", "11"),
        ("Émile", "11"),
        ("Bo", "7"),
        ("Farah", "7"),
        ("王小明", "4"),
    ]
    assert ResultLine.objects.get(entrant__name="Dara").score == Decimal("-1.000001")
    assert points("events/demo-pit-switching")[:2] == [
        ("Chidi Demo", "100"),
        ("Priya Sample", "85"),
    ]
    assert points("seasons/demo-first-season")[1] == ("Hana Example", "91.5")
    assert points("seasons/demo-league")[1] == ("Dara Sample", "86.5")
    assert holder_of("desk_session").get("/events/night/desk/").status_code == 200
    assert "Ana" in holder_of("phone_session").get("/events/night/me/").text
    assert Client().get(f"/link/player/{SAMPLES['player_link']}/").status_code == 302
    script = Client(headers={"Authorization": f"Token {SAMPLES['token']}"})
    assert script.post("/api/v1/events/night/rounds/1/reopen/").status_code == 200


def test_its_database_opens(laptop, settings):
    assert_it_is_all_there()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert User.objects.get(username="sample").check_password("a-sample-passphrase")


def test_its_ratings_come_out_exactly_as_it_stored_them(laptop, tmp_path):
    put_first_database(tmp_path)
    with closing(sqlite3.connect(tmp_path / "roundhouse.sqlite3")) as first:
        stored = {*first.execute("SELECT player_id, game_id, mu, sigma FROM tournaments_rating")}
    Tally.objects.all().delete()
    for club in Club.objects.all():
        recount(club)
    assert stored
    assert stored <= {*Rating.objects.values_list("player_id", "game_id", "mu", "sigma")}


def test_its_backup_is_restored_where_the_secret_key_differs(laptop, settings):
    settings.SECRET_KEY = "another-sample-key"
    User.objects.filter(username="sample").delete()
    Session.objects.all().delete()
    run("restore", FIRST_BACKUP)
    assert_it_is_all_there()


@pytest.mark.parametrize(
    ("key", "actions"), [("finished-pit", 12), ("pit-in-play", 22), ("railway-in-play", 18)]
)
def test_its_match_logs_replay_to_their_snapshots(laptop, key, actions):
    match = Match.objects.get(key=key)
    engine = registry.engine(match.engine)
    *_before, (last, _seat, applied) = replayed(match, match.action_count)
    assert last == actions
    assert engine.view(applied.state, 0) == engine.view(engine.load(match.snapshot), 0)


def test_its_finished_hands_of_pit_can_be_replayed(laptop):
    finished, in_play = (Match.objects.get(key=key) for key in ("finished-pit", "pit-in-play"))
    assert finished_hand(finished, 1)["ending"]["totals"] == finished.outcome["scores"]
    assert hands_finished(in_play) == 0


def test_its_matches_play_on(laptop, monkeypatch):
    time = Time(monkeypatch)
    pit, railway = (
        OnlineTable(Match.objects.get(key=key), []) for key in ("pit-in-play", "railway-in-play")
    )
    time.now = pit.match.touched_at
    assert pit.view(0)["hand"]["cards"] == ["Wheat"] * 9
    pit.act(0, "corner", "after-the-upgrade")
    assert pit.view(None)["totals"] == [100, 0, 0]
    assert railway.view(None)["players"][1]["cash"] == 23
    railway.act(0, "end_turn", "after-the-upgrade")
    assert railway.view(None)["turn"]["seat"] == 1


def test_upgrading_it_first_saved_it_as_it_was(upgraded, tmp_path):
    [saved] = (upgraded / "backups").iterdir()
    assert "-upgrade-" in saved.name
    unpack(saved, tmp_path / "saved.sqlite3")
    with working_on(tmp_path / "saved.sqlite3") as database, database.cursor() as cursor:
        assert Schema().is_behind
        assert cursor.execute("SELECT count(*) FROM tournaments_match").fetchone() == (4,)


@pytest.mark.parametrize("command", [["create_token", "sample"], ["migrate", "--skip-checks"]])
def test_it_is_not_upgraded_unless_it_can_be_saved(tmp_path, command):
    with installed(tmp_path):
        put_first_database(tmp_path)
        (tmp_path / "backups").write_text("in the way")
        with pytest.raises((CommandError, Refused), match="not upgraded without one"):
            run(*command)
        assert Schema().is_behind
