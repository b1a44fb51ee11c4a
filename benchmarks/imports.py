"""A club of 1,000 players and 20,000 plays: in from a file, and out and in again as an archive.

Run: python -m benchmarks.imports
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import psutil

from tests.support.server import Installation, Server, next_frame

PLAYERS, PLAYS = 1_000, 20_000
LIMIT_S = 60
# How long a result entered meanwhile may take to reach a viewer, at the median.
LIVE_LIMIT_MS = 250


def spreadsheet() -> bytes:
    chance, lines = random.Random(1), ["date,play,game,player,score"]
    for play in range(PLAYS):
        day = date(2015, 1, 1) + timedelta(play // 8)
        game = f"Sample game {chance.randrange(30)}"
        players = chance.sample(range(PLAYERS), chance.randint(3, 5))
        lines += [f"{day},{play},{game},Sample {p},{chance.randrange(100)}" for p in players]
    return "\n".join(lines).encode()


class Club:
    """A server with an event in play, whose results go on arriving during each import."""

    def __init__(self, installation: Installation) -> None:
        self.token = installation.token()
        self.server: Server = installation.serve()
        self.headers = {"Authorization": f"Token {self.token}"}
        self.table = self.server.start_event(self.token, "night", 64, public=True)["tables"][0]

    def bring(self, name: str, data: bytes, **choices: Any) -> tuple[Any, float, list[float]]:
        """Returns the finished import, the seconds from upload to finish, and live delays in ms."""
        began, worked = time.perf_counter(), self.processor_seconds()
        uploads = "clubs/my-club/imports/"
        files = {"file": (name, data)}
        reply = self.server.http.post(f"/api/v1/{uploads}", files=files, headers=self.headers)
        url = f"{uploads}{reply.raise_for_status().json()['id']}/"
        print(f"{name}: {len(data) / 1e6:.1f} MB, preview in {time.perf_counter() - began:.1f} s")
        if choices:
            self.server.call(self.token, "PATCH", url, **choices)
        status = self.server.call(self.token, "POST", f"{url}start/")
        delays: list[float] = []
        seen = set()
        with self.server.socket("night") as socket:
            while status["state"] == "running":
                sent = time.perf_counter()
                version = self.server.record(
                    self.token, "night", self.table, [len(delays), 7, 5, 3]
                )
                next_frame(socket, version=version)
                delays.append((time.perf_counter() - sent) * 1000)
                time.sleep(0.5)
                status = self.server.call(self.token, "GET", url)
                seen.add(status["done"])
        took = time.perf_counter() - began
        print(f"  {status['state']} after {took:.1f} s, in {len(seen)} steps of progress")
        print(f"  Processor time: {self.processor_seconds() - worked:.1f} s")
        print(f"  Live results meanwhile: median {statistics.median(delays):.0f} ms, ", end="")
        print(f"worst {max(delays):.0f} ms")
        return status, took, delays

    def processor_seconds(self) -> float:
        """Beside the time taken, this shows whether other programs were in the way."""
        server = psutil.Process(self.server.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(True)))

    def archive(self) -> bytes:
        began = time.perf_counter()
        reply = self.server.http.get("/api/v1/clubs/my-club/archive/", headers=self.headers)
        print(f"Archive made in {time.perf_counter() - began:.1f} s")
        return reply.raise_for_status().content


def in_a_new_club(work: Callable[[Club], Any]) -> Any:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as roundhouse:
        return work(Club(roundhouse))


def main() -> None:
    data = spreadsheet()
    (plays, took, delays), archive = in_a_new_club(
        lambda club: (club.bring("plays.csv", data, new_season="Sample"), club.archive())
    )
    moved, moving, _delays = in_a_new_club(lambda club: club.bring("archive.json.gz", archive))
    print(f"Limits: {LIMIT_S} s for each import, and a median of {LIVE_LIMIT_MS} ms for results")
    complete = (plays["done"], plays["new_players"], moved["state"]) == (PLAYS, PLAYERS, "done")
    slow = max(took, moving) > LIMIT_S or statistics.median(delays) > LIVE_LIMIT_MS
    sys.exit(slow or not complete)


if __name__ == "__main__":
    main()
