"""Backing up and restoring beside a real server that has sockets open and results coming in."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.backups import FIRST_BACKUP, SAMPLES, installed
from tests.support.server import eventually, next_frame
from tournaments.backups.file import read_manifest, unpack
from tournaments.backups.schema import working_on
from tournaments.models import Event

TOKEN = SAMPLES["token"]


def occasions(installation):
    return [read_manifest(path).occasion for path in installation.data.glob("backups/*.backup")]


@pytest.mark.parametrize("mode", ["installation", "cluster"])
def test_a_restore_under_way_loses_no_write_and_open_sockets_follow(request, mode, tmp_path):
    installation = request.getfixturevalue(mode)
    server = installation.serve()
    installation.output_of("restore", FIRST_BACKUP)
    desk = {"Cookie": f"roundhouse_session={SAMPLES['desk_session']}"}
    assert server.http.get("/events/night/desk/", headers=desk).status_code == 200
    installation.output_of("backup", tmp_path / "early.backup")

    def record(table, top):
        seats = server.call(TOKEN, "GET", "events/night/rounds/2/")["tables"][table - 1]["seats"]
        scores = [{"player": s["player_id"], "score": top - n} for n, s in enumerate(seats)]
        path = f"events/night/rounds/2/tables/{table}/result/"
        return server.call(TOKEN, "PUT", path, seats=scores)["version"]

    def keep_entering():
        names = []
        while not restored.wait(0.1):
            names.append(f"N{len(names)}")
            server.call(TOKEN, "POST", "events/night/players/", players=[{"name": names[-1]}])
        return names

    match_url = server.socket_url("finished-pit").replace("/events/", "/matches/")
    with server.socket("night") as viewer, connect(match_url, proxy=None) as spectator:
        version = max(record(1, 9), record(2, 9))
        assert next_frame(viewer, version=version)["results"][0]["points"] == "22"
        if mode == "installation":
            eventually(lambda: "after round 2 of night" in occasions(installation))
        restored = threading.Event()
        with ThreadPoolExecutor() as beside:
            entered = beside.submit(keep_entering)
            done = installation.run("restore", tmp_path / "early.backup")
            restored.set()
        assert done.returncode == 0, done.stderr
        while (frame := next_frame(viewer))["results"][0]["points"] != "11":
            pass
        assert frame["version"] > version
        with pytest.raises(ConnectionClosed, match="4404"):
            next_frame(spectator, "never")
    with connect(match_url, proxy=None) as spectator:
        assert next_frame(spectator, "table")["places"] == [2, 2, 1]

    def newcomers():
        return list(Event.objects.get(slug="night").entrants.filter(name__regex=r"^N\d"))

    unpack(Path(re.search(r"replaced is in (.+)", done.stderr.decode())[1]), tmp_path / "replaced")
    with request.getfixturevalue("django_db_blocker").unblock():
        with working_on(tmp_path / "replaced"):
            found = newcomers()
        with installed(installation.data, installation.env.get("DATABASE_URL", "")):
            found += newcomers()
    assert [each.name for each in sorted(found, key=lambda e: e.pk)] == entered.result() != []
    assert "Traceback" not in server.output()
