"""Eight scripted people at a Pit table, for the benchmarks that time its actions."""

import asyncio
import json
import math
import random
import time
from collections import Counter
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

SEATS = 8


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

    async def play(self, start: float, seconds: float, a_second: int = 1) -> None:
        for turn in range(int(seconds * a_second)):
            await asyncio.sleep(
                start + (turn + self.dice.random()) / a_second - time.perf_counter()
            )
            message = json.dumps({"type": "act", "id": str(turn), "action": self._action()})
            self.sent[str(turn)] = time.perf_counter()
            await self.socket.send(message)

    def saw(self, seq: int) -> float:
        return next((at for actions, at in self.seen if actions >= seq), math.inf)


async def open_table(site: str, number: int) -> list[Seat]:
    game = {"game": "pit", "seats": ["human"] * SEATS}
    with httpx.Client(base_url=f"{site}/api/v1/", timeout=60, trust_env=False) as http:
        key, cookies, seats = http.post("matches/", json=game).json()["id"], [], []
        for _ in range(SEATS):
            http.cookies.clear()
            cookies.append(http.post(f"matches/{key}/seat/", json={}).headers["set-cookie"])
    url = f"ws{site.removeprefix('http')}/ws/matches/{key}/"
    for index, cookie in enumerate(cookies):
        headers = {"Cookie": cookie.split(";")[0], "Origin": site}
        socket = await connect(url, additional_headers=headers, proxy=None)
        seats.append(Seat(socket, number * SEATS + index))
    for message in ({"type": "ready"}, {"type": "act", "action": {"type": "ready"}}):
        for seat in seats:
            await seat.socket.send(json.dumps({**message, "id": "setting-up"}))
        await asyncio.sleep(0.2)
    return seats


def delays_ms(table: list[Seat]) -> list[tuple[float, float]]:
    """When each action was sent, and how long until the last seat had a frame that includes it."""
    return [
        (sent, 1000 * (max(other.saw(seq) for other in table) - sent))
        for seat in table
        for seq, sent in seat.accepted
    ]
