"""All 250 tables of a 1,000-player event report at the same moment, with 1,000 pages open.

Run: python -m benchmarks.rush [--cluster]

It plays five rounds, on the last release and on this code in turn. A cluster is one web process
and a worker, on a PostgreSQL and a Redis that it starts itself.
"""

import argparse
import asyncio
import json
import secrets
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

from benchmarks.convention import (
    PLAYERS,
    ROUND,
    SLUG,
    open_convention,
    result_path,
    result_seats,
    start_round,
)
from benchmarks.release import RELEASE, released_installation
from tests.support.crowd import AS_A_PAGE, disperse, gather_crowd, last_arrival
from tests.support.server import Installation, Server
from tests.support.services import Postgres, Redis

VIEWERS, POINTS = 1000, (11, 7, 4, 2)
SPEED_UP, LAG_LIMIT_SECONDS, ROUNDS = 4, 1, 5


def report_all(server: Server, token: str, number: int, tables: list[Any]) -> list[tuple[int, Any]]:
    """Each on a connection of its own."""
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    def report(table: Any) -> tuple[int, Any]:
        phone = HTTPConnection(server.url.removeprefix("http://"), timeout=120)
        body = json.dumps({"seats": result_seats(table)})
        phone.request("PUT", f"/api/v1/{result_path(table, number)}", body, headers)
        with phone.getresponse() as reply:
            return reply.status, json.load(reply)

    with ThreadPoolExecutor(len(tables)) as phones:
        return list(phones.map(report, tables))


def points_of(server: Server, token: str) -> dict[int, float]:
    rows = server.call(token, "GET", f"events/{SLUG}/standings/?limit={PLAYERS}")["results"]
    return {row["player_id"]: float(row["points"]) for row in rows}


def recounted(before: dict[int, float], tables: list[Any]) -> dict[int, float]:
    """The club preset's points, worked out here from what was sent. No scores are level."""
    return {
        seat["player"]: before[seat["player"]] + points
        for table in tables
        for seat, points in zip(
            sorted(result_seats(table), key=lambda seat: -seat["score"]), POINTS, strict=True
        )
    }


def processor_seconds(server: Server) -> float:
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:2]))


async def measure(server: Server, token: str, number: int, tables: list[Any]) -> tuple[float, bool]:
    """The seconds that the results took, and whether all went right."""
    expected = recounted(points_of(server, token), tables)
    crowd = await gather_crowd(server.socket_url(SLUG) + AS_A_PAGE, VIEWERS)
    began, used = time.perf_counter(), processor_seconds(server)
    replies = await asyncio.to_thread(report_all, server, token, number, tables)
    ended = time.perf_counter()
    last = max(reply.get("version", 0) for _status, reply in replies)
    lag = max(await last_arrival(crowd, last) - ended, 0)
    used = processor_seconds(server) - used
    await disperse(crowd)
    statuses, right = Counter(status for status, _ in replies), points_of(server, token) == expected
    print(
        f"{len(tables)} results in {ended - began:.2f} s, on every page {lag:.2f} s later. "
        f"Web process {used:.2f} s. Statuses: {dict(statuses)}. Points right: {right}"
    )
    return ended - began, right and lag <= LAG_LIMIT_SECONDS and set(statuses) == {200}


def installed(
    install: Callable[..., Installation], stack: ExitStack, *, cluster: bool
) -> Installation:
    data = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data"
    settings = {"SECRET_KEY": secrets.token_hex()}
    if cluster:
        settings["DATABASE_URL"] = stack.enter_context(Postgres(fsync=True)).url()
        settings["REDIS_URL"] = stack.enter_context(Redis()).url
    roundhouse = stack.enter_context(install(data, **settings))
    if cluster:
        roundhouse.output_of("migrate", "--skip-checks")
        roundhouse.start("worker")
    return roundhouse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cluster", action="store_true")
    cluster = parser.parse_args().cluster
    installs: dict[str, Callable[..., Installation]] = {
        RELEASE: released_installation,
        "This code": Installation,
    }
    runs: dict[str, list[tuple[float, bool]]] = {name: [] for name in installs}
    with ExitStack() as stack:
        halls = {
            name: open_convention(installed(install, stack, cluster=cluster))
            for name, install in installs.items()
        }
        # In turn, so that a busy moment on the machine weighs on both alike.
        for number in range(ROUND, ROUND + ROUNDS):
            for name, (server, token, first) in halls.items():
                tables = first if number == ROUND else start_round(server, token, number)
                print(f"{name:10}", end="")
                runs[name].append(asyncio.run(measure(server, token, number, tables)))
    before, now = (statistics.median(took for took, _right in each) for each in runs.values())
    print(f"Medians: {before:.2f} s and {now:.2f} s")
    print(f"{before / now:.1f} times as fast (at least {SPEED_UP})")
    sys.exit(before / now < SPEED_UP or not all(right for _took, right in runs["This code"]))


if __name__ == "__main__":
    main()
