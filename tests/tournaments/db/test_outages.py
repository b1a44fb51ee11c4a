"""Telling an outage from a bug. tests/faults has the real thing on real servers."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.db import OperationalError, connection

from config import outage_log
from tournaments.db.outages import outage_code


def raised(work):
    with pytest.raises(Exception) as caught:  # noqa: PT011
        work()
    return caught.value


def on_sqlite(*statements):
    with closing(sqlite3.connect(":memory:")) as database:
        return raised(lambda: database.executescript(";".join(statements)))


def sqlite_full():
    return on_sqlite("PRAGMA max_page_count = 2", "CREATE TABLE t AS SELECT zeroblob(99999)")


def test_a_bug_is_not_an_outage():
    assert outage_code(sqlite_full()) == "disk_full"
    assert outage_code(on_sqlite("SELECT * FROM missing")) is None
    assert outage_code(raised(Path("/no/such/file").read_bytes)) is None


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ("disk_full", "disk_full"),
        ("admin_shutdown", "database_away"),
        ("too_many_connections", "database_away"),
        ("deadlock_detected", None),
        ("unique_violation", None),
    ],
)
def test_postgresql_is_understood(postgres, state, code):
    with psycopg.connect(postgres.url(), autocommit=True) as database:
        error = raised(lambda: database.execute(f"DO $$ BEGIN RAISE {state}; END $$"))
    assert outage_code(error) == code


def test_the_log_has_a_line_a_minute_for_an_outage_and_every_bug(monkeypatch):
    log, now = outage_log.OutageFilter(), [1000]
    monkeypatch.setattr(outage_log, "monotonic", lambda: now[0])

    def written(error):
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
        return logging.Formatter().format(record) if log.filter(record) else ""

    assert written(sqlite_full()).endswith("until space is freed (database or disk is full)")
    assert written(sqlite_full()) == ""
    assert "ZeroDivisionError" in written(raised(lambda: 1 / 0))
    now[0] += 61
    assert written(sqlite_full())


@pytest.mark.parametrize("path", ["/", "/api/v1/events/"])
@pytest.mark.parametrize(("cause", "status"), [(sqlite_full, 503), (ValueError, 500)])
def test_only_an_outage_is_answered_with_503(db, client, path, cause, status):
    def fail(*_query):
        raise OperationalError from cause()

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        reply = client.get(path, headers={"Authorization": "Token sample"})
    assert (reply.status_code, "Retry-After" in reply.headers) == (status, status == 503)
    assert ("json" in reply.headers["Content-Type"]) == path.startswith("/api/")
