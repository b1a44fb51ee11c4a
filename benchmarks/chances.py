"""How soon chances follow a result in a last round of 200 players, and what 10,000 take.

Run: python -m benchmarks.chances [--large]

Each is timed from just before the result is sent, until a page has the chances that follow it.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from benchmarks.convention import SLUG, open_convention, result_path, result_seats
from tests.support.server import Installation, Server, eventually

PLAYERS, LARGE, CUT, RESULTS, LIMIT_SECONDS = 200, 10_000, 16, 8, 2
SCORINGS: dict[str, dict[str, Any]] = {
    "the `club` preset": {"preset": "club"},
    "points, then Buchholz": {
        "rules": {"place_points": [4, 2, 1, 0], "rank_by": ["points", "buchholz_cut", "wins"]}
    },
}


def in_its_last_round(roundhouse: Installation, players: int) -> tuple[Server, str, list[Any]]:
    server, token, tables = open_convention(roundhouse, players)
    server.call(token, "POST", f"events/{SLUG}/stages/", format="knockout")
    server.call(token, "PATCH", f"events/{SLUG}/stages/1/", planned_rounds=6, advance_top=CUT)
    return server, token, tables


def wait_for_chances(page: ClientConnection, version: int) -> None:
    while True:
        frame = json.loads(page.recv(timeout=120))
        if frame["shown"] and frame["version"] >= version:
            return


def measure(players: int, results: int, scorings: dict[str, dict[str, Any]]) -> float:
    """Returns the longest that any result took."""
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as roundhouse:
        server, token, tables = in_its_last_round(roundhouse, players)
        with connect(f"{server.socket_url(SLUG)}?frames=chances", proxy=None) as page:
            for name, scoring in scorings.items():
                reply = server.call(token, "PUT", f"events/{SLUG}/scoring/", **scoring)
                wait_for_chances(page, reply["version"])
                times = []
                # Each is sent the moment the last has been followed, so it waits out a rest too.
                for table in (tables.pop() for _result in range(results)):
                    began = time.perf_counter()
                    reply = server.call(token, "PUT", result_path(table), seats=result_seats(table))
                    wait_for_chances(page, reply["version"])
                    times.append(time.perf_counter() - began)
                worst = max(worst, *times)
                median = statistics.median(times)
                print(
                    f"{players:,} players, {name}: median {median:.2f} s, worst {max(times):.2f} s"
                )
        began, route = time.perf_counter(), f"/api/v1/events/{SLUG}/chances/"
        eventually(lambda: server.http.get(route).status_code == 200, 120)
        print(
            f"{players:,} players, the route from 202 to 200: {time.perf_counter() - began:.2f} s"
        )
    return worst


def main() -> None:
    if "--large" in sys.argv:
        measure(LARGE, 1, dict([next(iter(SCORINGS.items()))]))
    else:
        sys.exit(measure(PLAYERS, RESULTS, SCORINGS) > LIMIT_SECONDS)


if __name__ == "__main__":
    main()
