"""All 250 tables of a 1,000-player event report at the same moment, with 1,000 pages open.

Run: python -m benchmarks.rush [DATABASE_URL REDIS_URL]

With an empty PostgreSQL database and a Redis, it runs one web process and a worker.
"""

import asyncio
import json
import secrets
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks.convention import PLAYERS, SLUG, open_convention, result_path, result_seats
from tests.support.crowd import AS_A_PAGE, disperse, gather_crowd, last_arrival
from tests.support.server import Installation, Server

VIEWERS, POINTS = 1000, (11, 7, 4, 2)
REPORTS_LIMIT_SECONDS, STANDINGS_LIMIT_SECONDS = 10, 1


def report_all(server: Server, token: str, tables: list[Any]) -> list[tuple[int, Any]]:
    """Each on a connection of its own."""
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    def report(table: Any) -> tuple[int, Any]:
        phone = HTTPConnection(server.url.removeprefix("http://"), timeout=120)
        body = json.dumps({"seats": result_seats(table)})
        phone.request("PUT", f"/api/v1/{result_path(table)}", body, headers)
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


async def measure(roundhouse: Installation) -> bool:
    server, token, tables = open_convention(roundhouse)
    expected = recounted(points_of(server, token), tables)
    crowd = await gather_crowd(server.socket_url(SLUG) + AS_A_PAGE, VIEWERS)
    began = time.perf_counter()
    replies = await asyncio.to_thread(report_all, server, token, tables)
    ended = time.perf_counter()
    last = max(reply.get("version", 0) for _status, reply in replies)
    lag = await last_arrival(crowd, last) - ended
    await disperse(crowd)
    statuses, right = Counter(status for status, _ in replies), points_of(server, token) == expected
    print(f"{len(tables)} results in {ended - began:.1f} s (limit {REPORTS_LIMIT_SECONDS} s)")
    print(f"Statuses: {dict(statuses)}. Every player's points are right: {right}")
    print(f"On every page {lag:.2f} s after the last (limit {STANDINGS_LIMIT_SECONDS} s)")
    in_time = ended - began <= REPORTS_LIMIT_SECONDS and lag <= STANDINGS_LIMIT_SECONDS
    return in_time and right and set(statuses) == {200}


def main() -> None:
    cluster = dict(zip(("DATABASE_URL", "REDIS_URL"), sys.argv[1:], strict=bool(sys.argv[1:])))
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder) / "data", SECRET_KEY=secrets.token_hex()) as roundhouse,
    ):
        if cluster:
            roundhouse.env |= cluster
            roundhouse.start("worker")
        sys.exit(not asyncio.run(measure(roundhouse)))


if __name__ == "__main__":
    main()
