import fcntl
import json
import os
import resource
import shutil
import sqlite3
import zipfile
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.models import F
from django.test import Client
from filelock import FileLock

from tests.support.backups import SAMPLES, everything, holder_of, points, run
from tournaments.backups import automatic
from tournaments.common import disk
from tournaments.models import Club, Event, League, Match, Player, Standings, User

MANIFEST, DATABASE = "roundhouse-backup.json", "database.sqlite3"


def repacked(good, path, name, change):
    with zipfile.ZipFile(good) as old, zipfile.ZipFile(path, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))


def after(sql, path):
    def change(content):
        scratch = path.with_suffix(".sqlite3")
        scratch.write_bytes(content)
        with closing(sqlite3.connect(scratch)) as database, database:
            database.execute(sql)
        return scratch.read_bytes()

    return change


FROM_THE_FUTURE = (
    "INSERT INTO django_migrations VALUES (999, 'tournaments', '9999_x', '2030-01-01')"
)


@contextmanager
def no_file_beyond(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_going_back_saves_what_it_replaces_and_can_be_undone(laptop, good, capsys):
    Club.objects.create(name="Later", slug="later")
    run("restore", good)
    assert not Club.objects.filter(slug="later").exists()
    [saved] = automatic.list_backups()
    assert str(saved.path) in capsys.readouterr().err
    assert saved.path.stat().st_mode & 0o777 == good.stat().st_mode & 0o777 == 0o600
    run("restore")
    name, about = capsys.readouterr().out.split(maxsplit=1)
    assert about.split() == ["0", "minutes", "ago", "before", "restoring", "good.backup"]
    run("restore", name)
    assert Club.objects.filter(slug="later").exists()


def test_versions_and_ids_go_forward_while_the_data_goes_back(laptop, good):
    for model, counter in ((Event, "version"), (League, "edition"), (Match, "version")):
        model.objects.update(**{counter: F(counter) + 50})
    event, match = Event.objects.get(slug="night"), Match.objects.get(key="pit-in-play")
    league, player = League.objects.first(), Player.objects.create(club=event.club, name="Later")
    run("restore", good)
    restored, same_match = Event.objects.get(slug="night"), Match.objects.get(key=match.key)
    assert restored.version == restored.published_version == event.version + 1
    assert Standings.objects.get(stage__event=restored).version == restored.version
    assert restored.access_version > event.access_version
    assert League.objects.first().edition > league.edition
    assert (same_match.version > match.version, same_match.actions.count()) == (True, 22)
    assert not Match.objects.filter(pk=match.pk).exists()
    assert Player.objects.create(club=event.club, name="Next").pk > player.pk


def test_a_phone_that_joined_after_the_backup_stays_joined(laptop, good):
    phone = Client()
    phone.get(f"/link/player/{SAMPLES['player_link']}/")
    run("restore", good)
    assert "Bo" in phone.get("/events/night/me/").text


def test_a_session_that_a_new_password_ended_is_not_revived(laptop, tmp_path, settings):
    User.objects.filter(username="sample").update(password="changed")
    run("backup", tmp_path / "b")
    connection.cursor().execute("DELETE FROM django_session")
    settings.SECRET_KEY = "another-sample-key"
    run("restore", tmp_path / "b")
    assert holder_of("desk_session").get("/account/").status_code == 302
    assert holder_of("phone_session").get("/events/night/me/").status_code == 200


def test_a_bad_file_gets_one_message_and_changes_nothing(laptop, good, tmp_path):
    before, content, bad = everything(), good.read_bytes(), tmp_path / "bad"
    middle = len(content) // 2

    def refused(message):
        with pytest.raises(CommandError, match=message):
            run("restore", bad)

    refused("Cannot read .*No such file")
    for foreign in (b"", b"round,player\n", (laptop / "roundhouse.sqlite3").read_bytes()):
        bad.write_bytes(foreign)
        refused("is not a Roundhouse backup")
    with zipfile.ZipFile(bad, "w") as archive:
        archive.writestr("sheet.xml", "")
    refused("is not a Roundhouse backup")
    for broken in (content[:60], content[:middle], content[:-1]):
        bad.write_bytes(broken)
        refused("damaged or was cut short")
    bad.write_bytes(content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :])
    refused("damaged or was cut short")
    for name, change, message in [
        (MANIFEST, lambda _old: b"[]", "damaged"),
        (MANIFEST, lambda _old: json.dumps({"format": 2}), "A newer Roundhouse made"),
        (DATABASE, lambda _old: b"", "damaged"),
        (DATABASE, lambda old: old[: len(old) // 2], "damaged"),
        (DATABASE, after(FROM_THE_FUTURE, bad), "A newer Roundhouse made"),
        # Found only after most tables have been replaced.
        (DATABASE, after("DROP TABLE tournaments_slot_signed_up", bad), "no such table"),
    ]:
        repacked(good, bad, name, change)
        refused(message)
    assert everything() == before
    assert list(automatic.folder().iterdir()) == []


def test_a_disk_that_fills_while_unpacking_or_replacing_changes_nothing(laptop, tmp_path):
    club = Club.objects.first()
    Player.objects.bulk_create(Player(club=club, name="Sample" * 15) for _ in range(2000))
    run("backup", tmp_path / "large")
    cursor = connection.cursor()
    cursor.execute("DELETE FROM tournaments_player WHERE name LIKE 'SampleSample%%'")
    cursor.execute("VACUUM")
    before = everything()
    with pytest.raises(CommandError, match="Nothing was restored"), no_file_beyond(500_000):
        run("restore", tmp_path / "large")
    cursor.execute("PRAGMA max_page_count = 1")
    with pytest.raises(CommandError, match="disk is full"):
        run("restore", tmp_path / "large")
    assert everything() == before
    assert list(automatic.folder().iterdir()) == []


def test_a_backup_that_cannot_be_written_leaves_the_earlier_file(laptop, good, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    shutil.copy(good, stick / "club.backup")
    with pytest.raises(CommandError, match=r"Cannot write .*disk"), no_file_beyond(500_000):
        run("backup", stick / "club.backup")
    assert [path.read_bytes() for path in stick.iterdir()] == [good.read_bytes()]
    for path, message in [
        (stick, "is not a file"),
        (stick / "absent" / "club.backup", "No such file or directory"),
        (laptop / "roundhouse.sqlite3", "Roundhouse's own files"),
    ]:
        with pytest.raises(CommandError, match=message):
            run("backup", path)


@pytest.mark.parametrize("trouble", ["damaged", "newer"])
def test_a_database_that_cannot_be_used_is_set_aside(laptop, good, trouble):
    version, database = Event.objects.get(slug="night").version, laptop / "roundhouse.sqlite3"
    connection.cursor().execute(FROM_THE_FUTURE)
    connection.close()
    if trouble == "damaged":
        database.write_bytes(b"\xff" * 5000 + database.read_bytes()[5000:])
    unusable = database.read_bytes()
    with pytest.raises(CommandError, match=trouble):
        run("create_token", "sample")
    with FileLock(laptop / "serve.lock"), pytest.raises(CommandError, match="Stop the server"):
        run("restore", good)
    run("restore", good)
    assert points("events/night")[0] == ("Ana", "11")
    assert Event.objects.get(slug="night").version > version + 1000
    [kept] = automatic.folder().glob("set-aside-*/roundhouse.sqlite3")
    assert kept.read_bytes() == unusable


def test_commits_and_backups_go_past_the_drives_own_cache(laptop, tmp_path, monkeypatch):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
    flushed = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda file, what: flushed.append((os.fstat(file).st_ino, what))
    )
    run("backup", tmp_path / "b")
    assert flushed == [((tmp_path / "b").stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]
