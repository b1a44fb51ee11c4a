"""How soon an action reaches every seat, with 25 tables of 8 each acting once a second.

Run: python -m benchmarks.tables [--beside-bots]

With `--beside-bots`, Empire Builder bots think without a pause at four other tables meanwhile.
"""

import asyncio
import json
import math
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Installation, Server

TABLES, SEATS, SECONDS = 25, 8, 60
P99_LIMIT_MS = 100


class Seat:
    """Takes a rival's offer of one card if there are several, and otherwise offers one."""

    def __init__(self, socket: ClientConnection, seed: int) -> None:
        self.socket, self.dice = socket, random.Random(seed)
        self.latest = ""
        self.seen: list[tuple[int, float]] = []
        self.sent: dict[str, float] = {}
        self.accepted: list[tuple[int, float]] = []
        self.refused: Counter[str] = Counter()
        self.reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for text in self.socket:
            frame, now = json.loads(text), time.perf_counter()
            if frame["type"] == "table":
                self.latest = str(text)
                self.seen.append((frame["actions"], now))
            elif frame["id"] in self.sent and frame["type"] == "ack":
                self.accepted.append((frame["seq"], self.sent[frame["id"]]))
            elif frame["id"] in self.sent:
                self.refused[frame["code"]] += 1

    def _action(self) -> dict[str, Any]:
        view = json.loads(self.latest)["view"]
        cards = [self.dice.choice(view["hand"]["cards"])]
        offers = [offer for offer in view["offers"] if offer["seat"] != view["seat"]]
        if len(offers) > 2:
            return {"type": "take", "offer": self.dice.choice(offers)["id"], "cards": cards}
        return {"type": "offer", "cards": cards}

    async def play(self, start: float) -> None:
        for second in range(SECONDS):
            await asyncio.sleep(start + second + self.dice.random() - time.perf_counter())
            message = json.dumps({"type": "act", "id": str(second), "action": self._action()})
            self.sent[str(second)] = time.perf_counter()
            await self.socket.send(message)

    def saw(self, seq: int) -> float:
        return next((at for actions, at in self.seen if actions >= seq), math.inf)


async def open_table(server: Server, number: int) -> list[Seat]:
    game = {"game": "pit", "seats": ["human"] * SEATS}
    key, seats = server.http.post("/api/v1/matches/", json=game).json()["id"], []
    url = f"ws{server.url.removeprefix('http')}/ws/matches/{key}/"
    for index in range(SEATS):
        server.http.cookies.clear()
        cookie = server.http.post(f"/api/v1/matches/{key}/seat/", json={}).headers["set-cookie"]
        headers = {"Cookie": cookie.split(";")[0], "Origin": server.url}
        socket = await connect(url, additional_headers=headers, proxy=None)
        seats.append(Seat(socket, number * SEATS + index))
    for message in ({"type": "ready"}, {"type": "act", "action": {"type": "ready"}}):
        for seat in seats:
            await seat.socket.send(json.dumps({**message, "id": "setting-up"}))
        await asyncio.sleep(0.2)
    return seats


async def measure(server: Server) -> tuple[list[float], Counter[str]]:
    """From sending an action until the last of its table's seats has a frame that includes it."""
    tables = [await open_table(server, number) for number in range(TABLES)]
    everyone = [seat for table in tables for seat in table]
    await asyncio.sleep(2)
    start = time.perf_counter()
    await asyncio.gather(*(seat.play(start) for seat in everyone))
    await asyncio.sleep(3)
    await asyncio.gather(*(seat.socket.close() for seat in everyone))
    delays = [
        1000 * (max(other.saw(seq) for other in table) - sent)
        for table in tables
        for seat in table
        for seq, sent in seat.accepted
    ]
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
