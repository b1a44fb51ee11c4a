"""How soon an action reaches every seat, with 25 tables of 8 each acting once a second.

Run: python -m benchmarks.tables [--beside-bots]

With `--beside-bots`, Empire Builder bots think without a pause at four other tables meanwhile.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.pit_table import SEATS, delays_ms, open_table
from tests.support.server import Installation, Server

TABLES, SECONDS = 25, 60
P99_LIMIT_MS = 100


async def measure(server: Server) -> tuple[list[float], Counter[str]]:
    tables = [await open_table(server.url, number) for number in range(TABLES)]
    everyone = [seat for table in tables for seat in table]
    await asyncio.sleep(2)
    start = time.perf_counter()
    await asyncio.gather(*(seat.play(start, SECONDS) for seat in everyone))
    await asyncio.sleep(3)
    await asyncio.gather(*(seat.socket.close() for seat in everyone))
    delays = [delay for table in tables for _sent, delay in delays_ms(table)]
    return delays, sum((seat.refused for seat in everyone), Counter())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as roundhouse:
        token, server = roundhouse.token(), roundhouse.serve()
        railway = {"game": "empire-builder", "seats": ["hard"] * 6, "pace": "instant"}
        count = 4 if "--beside-bots" in sys.argv else 0
        keys = [server.call(token, "POST", "matches/", **railway)["id"] for _ in range(count)]
        delays, refused = asyncio.run(measure(server))
        for game in (server.call(token, "GET", f"matches/{key}/") for key in keys):
            print(f"Empire Builder: {game['actions']} actions, and {game['status']}")
    p99, lost = statistics.quantiles(delays, n=100)[-1], TABLES * SEATS * SECONDS
    lost -= len(delays) + refused.total()
    print(f"{len(delays)} actions accepted, {lost} unanswered, refused: {dict(refused)}")
    print(f"To all seats: median {statistics.median(delays):.0f} ms, p99 {p99:.0f} ms, ", end="")
    print(f"worst {max(delays):.0f} ms (limit: p99 {P99_LIMIT_MS} ms)")
    sys.exit(p99 > P99_LIMIT_MS or lost > 0)


if __name__ == "__main__":
    main()
