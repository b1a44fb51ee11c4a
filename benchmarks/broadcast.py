"""One result to 5,000 viewers, while Pit is played, beside a baseline.

Run: python -m benchmarks.broadcast [--small] [--whole]

Needs redis-server. The event has 1,000 players, or with `--small` 200. Viewers ask for what the
public page does. With `--whole` they are scripts, which get whole frames.
"""

import asyncio
import multiprocessing
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import httpx
import psutil

from benchmarks import pit_table
from benchmarks.convention import PLAYERS, SLUG, open_convention, result_path, result_seats
from tests.support.crowd import AS_A_PAGE, Viewer, disperse, gather_crowd, last_arrival
from tests.support.server import Installation, eventually, kill

VIEWERS, RESULTS, BASELINE_RESULTS, PAUSE_SECONDS = 5000, 10, 3, 1.0
LIMIT_SECONDS, CPU_SHARE_LIMIT, LIMIT_KB, PIT_LIMIT_MS = 0.5, 0.1, 60, 100


@dataclass
class Broadcasts:
    process: psutil.Process
    spans: list[tuple[float, float]] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    frames: list[bytes] = field(default_factory=list)
    kb_each: float = 0
    _before: int = 0

    async def gather(self, url: str) -> list[Viewer]:
        self._before = self.process.memory_info().rss
        return await gather_crowd(url, VIEWERS, at_once=250)

    async def time(self, crowd: list[Viewer], send: Callable[[], int]) -> None:
        """From just before the request until the last viewer has the whole frame."""
        await asyncio.sleep(PAUSE_SECONDS)
        used, sent = sum(self.process.cpu_times()[:2]), time.perf_counter()
        self.spans.append((sent, await last_arrival(crowd, await asyncio.to_thread(send))))
        self.cpu.append(sum(self.process.cpu_times()[:2]) - used)
        self.frames.append(crowd[0].latest)
        self.kb_each = (self.process.memory_info().rss - self._before) / VIEWERS / 1000

    @property
    def seconds(self) -> list[float]:
        return [end - start for start, end in self.spans]

    def __str__(self) -> str:
        return (
            f"median {statistics.median(self.seconds):.2f} s, worst {max(self.seconds):.2f} s, "
            f"{statistics.median(self.cpu):.2f} s of CPU, {self.kb_each:.0f} KB a viewer"
        )


def play_pit(site: str, seconds: float) -> list[tuple[float, float]]:
    async def play() -> list[tuple[float, float]]:
        table, start = await pit_table.open_table(site, 0), time.perf_counter()
        await asyncio.gather(*(seat.play(start, seconds, a_second=2) for seat in table))
        await asyncio.sleep(1)
        return pit_table.delays_ms(table)

    return asyncio.run(play())


async def roundhouse(installation: Installation) -> tuple[Broadcasts, list[float]]:
    """Results on their own, and then as many again to time Pit's actions during them."""
    server, token, tables = open_convention(installation, 200 if "--small" in sys.argv else PLAYERS)

    def record() -> int:
        table = tables.pop()
        reply = server.call(token, "PUT", result_path(table), seats=result_seats(table))
        return int(reply["version"])

    alone, beside = (Broadcasts(psutil.Process(server.process.pid)) for _ in range(2))
    crowd = await alone.gather(server.socket_url(SLUG) + AS_A_PAGE * ("--whole" not in sys.argv))
    for _ in range(RESULTS):
        await alone.time(crowd, record)
    # In a process of its own, so that reading the crowd's frames does not delay Pit's.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as players:
        playing = players.submit(play_pit, server.url, RESULTS * (PAUSE_SECONDS + LIMIT_SECONDS))
        while not playing.done():
            await beside.time(crowd, record)
    await disperse(crowd)
    during = [ms for at, ms in playing.result() if any(a <= at <= b for a, b in beside.spans)]
    return alone, during


def spare_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


async def baseline(frames: list[bytes]) -> Broadcasts:
    """It sends the very frames that Roundhouse did. Redis's own CPU is not counted."""
    port, redis_port = spare_port(), spare_port()
    options = ["--bind", "127.0.0.1", "--port", redis_port, "--save", ""]
    redis = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
    tutorial = ["-m", "benchmarks.tutorial", port, f"redis://127.0.0.1:{redis_port}"]
    process = subprocess.Popen([sys.executable, *tutorial])
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)

    def is_up() -> bool:
        with suppress(httpx.TransportError):
            return http.get("/").is_success
        return False

    def announce(frame: bytes) -> int:
        http.post("/", content=frame).raise_for_status()
        return int(frame.split(b",")[1].removeprefix(b'"version":'))

    try:
        eventually(is_up)
        measured = Broadcasts(psutil.Process(process.pid))
        crowd = await measured.gather(f"ws://127.0.0.1:{port}/")
        for frame in frames[:BASELINE_RESULTS]:
            await measured.time(crowd, partial(announce, frame))
        await disperse(crowd)
        return measured
    finally:
        kill(process)
        kill(redis)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as fresh:
        ours, pit = asyncio.run(roundhouse(fresh))
    print(f"Roundhouse: {ours} (limits: {LIMIT_SECONDS} s, {LIMIT_KB} KB)")
    print(f"  a frame is {statistics.median(map(len, ours.frames)) / 1000:.1f} KB")
    print(
        f"{len(pit)} Pit actions during broadcasts: median {statistics.median(pit):.0f} ms, ",
        end="",
    )
    print(f"worst {max(pit):.0f} ms (limit {PIT_LIMIT_MS} ms)", flush=True)
    theirs = asyncio.run(baseline(ours.frames))
    share = statistics.median(ours.cpu) / statistics.median(theirs.cpu)
    print(
        f"Baseline: {theirs}\nRoundhouse's share of that CPU: {share:.3f} (limit {CPU_SHARE_LIMIT})"
    )
    too_slow = max(ours.seconds) > LIMIT_SECONDS or max(pit) > PIT_LIMIT_MS
    sys.exit(too_slow or share > CPU_SHARE_LIMIT or ours.kb_each > LIMIT_KB)


if __name__ == "__main__":
    main()
