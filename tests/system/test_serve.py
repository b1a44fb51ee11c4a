import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import Installation, eventually, kill, next_frame


@pytest.fixture
def first_run(tmp_path):
    """Started afresh from `manage.py`, with no database made for it."""
    with Installation(tmp_path / "data", first_run=True) as fresh:
        yield fresh


def query(installation, sql):
    path = installation.data / "roundhouse.sqlite3"
    with closing(sqlite3.connect(path, timeout=30)) as database, database:
        return database.execute(sql).fetchall()


def test_a_result_acknowledged_just_before_a_kill_survives_and_standings_catch_up(installation):
    token, server = installation.token(), installation.serve()
    table = server.start_event(token, "night", 8, public=True)["tables"][0]
    version = server.record(token, "night", table, [9, 3, 2, 1])
    kill(server.process)
    # Whether or not the worker won that race, restart from the case where it lost.
    query(installation, "DELETE FROM tournaments_standings")
    query(installation, "UPDATE tournaments_event SET published_version = 0")

    server = installation.serve()
    [(stored_version, rows)] = eventually(
        lambda: query(installation, "SELECT version, rows FROM tournaments_standings")
    )
    assert (stored_version, '"points": "11"' in rows) == (version, True)
    with server.socket("night") as socket:
        leader = next_frame(socket)["results"][0]
    assert (leader["player"], leader["points"]) == (table["seats"][0]["player"], "11")


def test_a_first_run_is_safe_and_says_what_to_do(first_run):
    server = first_run.serve("--lan", "--demo")
    link = re.search(r"http://\S+/link/set-up/\S+", server.output())[0]
    assert "Create the club" in server.http.get(link).text
    assert "Demo club night" in server.http.get("/").text
    assert re.search(r"Phones on this network .*\n.*\n[ ▄▀█\n]{400}|on no network", server.output())
    assert "URLconf" not in server.http.get("/no-such-page/").text
    assert server.http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert len((first_run.data / "secret-key").read_text()) >= 50

    second = first_run.run("serve", "--port", "0")
    assert second.returncode == 1
    assert f"already running on this data, at {server.url}" in second.stderr.decode()
    server.process.terminate()
    server.process.wait(30)
    assert "Traceback" not in server.output()


def test_a_database_from_a_newer_release_is_left_alone(installation):
    installation.token()
    query(
        installation,
        "INSERT INTO django_migrations VALUES (999, 'tournaments', '9999_x', '2030-01-01')",
    )
    assert b"A newer Roundhouse" in installation.run("serve", "--port", "0").stderr
