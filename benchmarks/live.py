"""How soon a result reaches 200 viewers of a 64-player event, and the idle server's memory.

Run: python -m benchmarks.live
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Installation, Server

VIEWERS, PLAYERS, RESULTS = 200, 64, 48
P95_LIMIT_MS, MEMORY_LIMIT_MB = 250, 250


async def arrival(socket: ClientConnection, version: int) -> float:
    async for text in socket:
        frame = json.loads(text)
        if frame["type"] == "standings" and frame["version"] >= version:
            return time.perf_counter()
    raise ConnectionError("The server closed a socket")


async def delays_ms(server: Server, token: str) -> list[float]:
    """From just before the result is sent until each viewer has parsed the new standings."""
    round_ = server.start_event(token, "night", PLAYERS, public=True)
    tables, version, delays = round_["tables"], round_["version"], []
    async with AsyncExitStack() as held:
        url = server.socket_url("night")
        sockets = [await held.enter_async_context(connect(url, proxy=None)) for _ in range(VIEWERS)]
        for index in range(RESULTS):
            await asyncio.sleep(0.3)
            arrivals = asyncio.gather(*(arrival(socket, version + 1) for socket in sockets))
            await asyncio.sleep(0.1)
            table, sent = tables[index % len(tables)], time.perf_counter()
            version = await asyncio.to_thread(
                server.record, token, "night", table, [index, 7, 5, 3]
            )
            delays += [(arrived - sent) * 1000 for arrived in await arrivals]
    return delays


def memory_mb(server: Server) -> float:
    time.sleep(3)
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(True))) / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as roundhouse:
        token, server = roundhouse.token(), roundhouse.serve()
        server.http.get("/")
        fresh = memory_mb(server)
        delays = asyncio.run(delays_ms(server, token))
        used = memory_mb(server)
    p95 = statistics.quantiles(delays, n=20)[-1]
    print(f"Result to {VIEWERS} viewers: median {statistics.median(delays):.0f} ms, ", end="")
    print(f"p95 {p95:.0f} ms, worst {max(delays):.0f} ms (limit: p95 {P95_LIMIT_MS} ms)")
    print(f"Idle memory: {fresh:.0f} MB fresh, {used:.0f} MB afterwards (limit {MEMORY_LIMIT_MB})")
    sys.exit(p95 > P95_LIMIT_MS or used > MEMORY_LIMIT_MB)


if __name__ == "__main__":
    main()
