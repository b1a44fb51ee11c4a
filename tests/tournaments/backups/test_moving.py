"""From a laptop to PostgreSQL, and back."""

from datetime import UTC, datetime, time
from decimal import Decimal

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.support.backups import everything, holder_of, installed, points, run
from tournaments.backups.file import unpack
from tournaments.backups.schema import Schema, working_on
from tournaments.backups.watcher import Watcher
from tournaments.models import (
    Announcement,
    AuditEntry,
    Club,
    Event,
    FileImport,
    ImportContent,
    Match,
    Player,
    ResultLine,
    Slot,
    Stage,
    User,
)


def tables_and_indexes():
    names = connection.cursor().execute("SELECT type, name FROM sqlite_master").fetchall()
    return {name for name in names if not name[1].startswith("sqlite_")}


def test_every_value_makes_the_round_trip(laptop, postgres, tmp_path):
    club, user = Club.objects.first(), User.objects.first()
    ResultLine.objects.filter(pk=1).update(score=Decimal("999999999999.000001"))
    Match.objects.update(touched_at=datetime(2030, 1, 2, 3, 4, 5, 678901, UTC))
    Slot.objects.create(stage=Stage.objects.first(), position=99, time=time(19, 30, 0, 1))
    awkward = {"text": "tab\t \\u0000 \\N 🎲", "big": 2**63 + 1, "small": 1e-9, "none": None}
    AuditEntry.objects.filter(pk=1).update(details=awkward)
    upload = FileImport.objects.create(club=club, user=user, filename="\\N\n\t")
    ImportContent.objects.create(file_import=upload, data=bytes(range(256)))
    gone = Player.objects.create(club=club, name="Gone").pk
    Player.objects.filter(pk=gone).delete()
    before, schema = everything(), tables_and_indexes()
    run("backup", tmp_path / "out")

    with installed(tmp_path / "server", postgres.new_database()):
        run("restore", tmp_path / "out")
        assert connection.vendor == "postgresql"
        assert everything() == before
        run("backup", tmp_path / "back")
        assert Player.objects.create(club=club, name="Next").pk == gone + 1
        assert points("seasons/demo-league")[1] == ("Dara Sample", "86.5")
        assert holder_of("desk_session").get("/events/night/desk/").status_code == 200

    unpack(tmp_path / "back", tmp_path / "back.sqlite3")
    with working_on(tmp_path / "back.sqlite3"):
        assert everything() == before
        assert (tables_and_indexes(), Schema().is_behind) == (schema, False)
        assert Player.objects.create(club=club, name="Next").pk == gone + 1


def test_what_only_sqlite_accepts_is_mended_or_refused(laptop, postgres, tmp_path, capsys):
    Player.objects.filter(pk=1).update(name="Nul\0here")
    Announcement.objects.update(text="long" * 200)
    AuditEntry.objects.filter(pk=1).update(details={"a\0": ["half \ud83c", "whole 🎲"]})
    run("backup", tmp_path / "mendable")
    # SQLite knows the capitals of ASCII alone.
    User.objects.bulk_create([User(username="émile"), User(username="Émile")])
    Event.objects.update(name="Changed")
    run("backup", tmp_path / "clashing")

    with installed(tmp_path / "server", postgres.new_database()):
        run("restore", tmp_path / "mendable")
        assert Player.objects.get(pk=1).name == "Nul\ufffdhere"
        assert Announcement.objects.get().text == "long" * 125
        assert AuditEntry.objects.get(pk=1).details == {"a\ufffd": ["half \ufffd", "whole 🎲"]}
        said = capsys.readouterr().err
        for column in ("player.name", "announcement.text", "auditentry.details"):
            assert f"1 in {column}" in said
        before = everything()
        with pytest.raises(CommandError, match=r"(?s)tournaments_user.*émile.*Nothing was"):
            run("restore", tmp_path / "clashing")
        assert everything() == before


def test_an_embedded_server_on_postgresql_saves_rounds_and_older_tables(good, postgres, tmp_path):
    with installed(tmp_path / "server", postgres.new_database()):
        run("restore", good)
        assert "-round-" in Watcher().look().name
        executor = MigrationExecutor(connection)
        [latest] = executor.loader.graph.leaf_nodes("tournaments")
        executor.migrate([executor.loader.graph.forwards_plan(latest)[-2]])
        run("create_token", "sample")
        assert not Schema().is_behind
    [saved] = tmp_path.glob("server/backups/*-upgrade-*")
    unpack(saved, tmp_path / "saved.sqlite3")
    with working_on(tmp_path / "saved.sqlite3"):
        assert Schema().is_behind
        Schema().migrate()
        assert points("events/night")[0] == ("Ana", "11")
