"""An open page, which fetches and listens as page.js, catch-up.js, room.js and socket.js do."""

import asyncio
import json
import random
import re
import time
from collections import Counter
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any, ClassVar

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.convention import SLUG
from benchmarks.hall.frames import Frames

EVENT = f"/events/{SLUG}/"
TIMEOUT_SECONDS, PING_SECONDS, PATIENCE_SECONDS = 15, 15, 6
_VERSION = re.compile(r'data-version="(\d+)"')


@dataclass
class Site:
    """What the pages of one run share."""

    url: str
    is_release: bool
    frames: Frames = field(default_factory=Frames)
    tasks: set["asyncio.Task[Any]"] = field(default_factory=set)
    errors: list[BaseException] = field(default_factory=list)

    def start(self, work: Coroutine[Any, Any, Any]) -> "asyncio.Task[Any]":
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: "asyncio.Task[Any]") -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.errors.append(error)


@dataclass
class Traffic:
    """Requests go by method, path and the names in the query. Static files are left out."""

    sockets: set[str] = field(default_factory=set)
    requests: Counter[str] = field(default_factory=Counter)
    messages: Counter[str] = field(default_factory=Counter)
    failures: int = 0
    received: int = 0

    def note_request(self, method: str, address: str) -> None:
        url = httpx.URL(address)
        self.requests[f"{method} {url.path} {' '.join(sorted(url.params))}".strip()] += 1

    def note_message(self, text: str) -> None:
        self.messages[text if text == "ping" else json.loads(text)["type"]] += 1


class Page:
    path: ClassVar[str]
    socket_path: ClassVar[str]
    poll_seconds: ClassVar[int] = 0

    def __init__(self, site: Site, session: str = "") -> None:
        self.site, self.traffic, self.frames = site, Traffic(), site.frames
        self.cookies = {"roundhouse_session": session} if session else {}
        self.version, self.viewers = -1, 1
        self.socket: ClientConnection | None = None
        self.is_live = asyncio.Event()
        self._http = httpx.AsyncClient(base_url=site.url, verify=False, trust_env=False)
        self._http.timeout = httpx.Timeout(None)
        self._fetching, self._queued = asyncio.Lock(), False
        self._failures = self._newest = 0
        self._waiting = False
        self._deadline: asyncio.TimerHandle | None = None

    def show(self, html: str) -> None:
        """The page has been fetched."""

    def hear(self, kind: str, frame: Any) -> None:
        """A whole frame."""

    def connected(self) -> None:
        """Each time that its socket opens."""

    def address(self) -> str:
        """Of the next refresh."""
        return EVENT + self.path

    async def open(self) -> None:
        while (reply := await self.request("GET", EVENT + self.path)) is None:
            pass
        self._take(reply)
        self.site.start(self._listen())
        self.site.start(self._ping_now_and_then())
        if self.poll_seconds:
            self.site.start(self._poll())
        await self.is_live.wait()

    async def close(self) -> None:
        if self.socket:
            self.socket.transport.abort()
        await self._http.aclose()

    async def request(self, method: str, path: str, **more: Any) -> httpx.Response | None:
        """None if there was no answer in time."""
        self.traffic.note_request(method, path)
        headers = self._headers() | more.pop("headers", {})
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reply = await self._http.request(method, path, headers=headers, **more)
        except (TimeoutError, httpx.TransportError):
            reply = None
        if reply is None or reply.is_server_error:
            self.traffic.failures += 1
            return None
        self.traffic.received += reply.num_bytes_downloaded
        self.cookies |= reply.cookies
        return reply

    def _headers(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Origin": self.site.url} | ({"Cookie": cookies} if cookies else {})

    async def refresh(self) -> None:
        """One at a time, and always one that starts after this call."""
        if self._queued:
            return
        self._queued = True
        async with self._fetching:
            self._queued = False
            headers = {"X-Requested-With": "roundhouse-refresh"}
            if reply := await self.request("GET", self.address(), headers=headers):
                self._take(reply)
                self._failures = 0
            else:
                self.site.start(self._refresh_after(_backing_off(1, self._failures, 10)))
                self._failures += 1

    async def _refresh_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._failures:
            await self.refresh()

    def _take(self, reply: httpx.Response) -> None:
        self.version = int(_VERSION.findall(reply.raise_for_status().text)[0])
        self.show(reply.text)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(self.poll_seconds)
            self.site.start(self.refresh())

    def catch_up(self, version: int) -> None:
        if version > self.version:
            self.site.start(self.refresh())

    def catch_up_soon(self, version: int, seconds: float) -> None:
        def ask() -> None:
            self._waiting = False
            self.catch_up(self._newest)

        self._newest = version
        if not self._waiting and version > self.version:
            self._waiting = True
            longest = seconds * max(1, self.viewers / 25)
            wait = seconds * 0.2 + longest * 0.8 * random.random()
            self.site.start(asyncio.sleep(wait)).add_done_callback(
                lambda task: None if task.cancelled() else ask()
            )

    async def _listen(self) -> None:
        path, failures = f"/ws{EVENT}{self.socket_path}&changes=1", 0
        if self.site.is_release:
            # It refuses a type of frame that it does not have.
            path = path.replace(",picture", "")
        self.traffic.sockets.add(path)
        while True:
            try:
                self.frames = self.site.frames
                self.socket = await connect(
                    f"ws{self.site.url.removeprefix('http')}{path}",
                    additional_headers=self._headers(),
                    open_timeout=PATIENCE_SECONDS * min(failures + 1, 3),
                    ping_interval=None,
                    max_size=None,
                    proxy=None,
                )
                self.send("ping")
                self.connected()
                async for text in self.socket:
                    failures = 0
                    self._receive(str(text))
            except (OSError, WebSocketException):
                pass
            self.socket, failures = None, failures + 1
            self._answered()
            self.traffic.failures += 1
            if failures % 4 == 0:
                self.site.start(self.refresh())
            await asyncio.sleep(_backing_off(0.2, failures, 5))

    def _receive(self, text: str) -> None:
        self._answered()
        self.is_live.set()
        self.traffic.received += len(text)
        if text.startswith('{"type":"time"'):
            self.viewers = json.loads(text)["viewers"]
        elif text.startswith('{"type":"phone"'):
            self.hear("phone", json.loads(text))
        elif not text.startswith('{"type":"ack"'):
            self.frames = self.frames.after(text)
            for kind in self.frames.news:
                self.hear(kind, self.frames.latest[kind])

    def send(self, text: str) -> None:
        """Silence afterwards means that the connection is dead."""
        if socket := self.socket:
            self.traffic.note_message(text)
            socket.protocol.send_text(text.encode())
            socket.send_data()
            self._deadline = self._deadline or asyncio.get_running_loop().call_later(
                PATIENCE_SECONDS, socket.transport.abort
            )

    def _answered(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    async def _ping_now_and_then(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            self.send("ping")


def _backing_off(first: float, failures: int, longest: float) -> float:
    return min(first * 2.0**failures, longest) * random.uniform(0.5, 1)


class Projector(Page):
    path, poll_seconds = "screen/", 20
    socket_path = "?frames=room,switching,standings,picture,seating"


class Desk(Page):
    path, poll_seconds = "desk/", 15
    socket_path = "?frames=room,version"
    _steadying = False

    def address(self) -> str:
        return super().address() + ("" if self.site.is_release else f"?since={self.version}")

    def hear(self, kind: str, frame: Any) -> None:
        if kind == "version":
            self._newest = frame["version"]
            if not self._steadying and self._newest > self.version:
                self._steadying = True
                self.site.start(self._catch_up_steadily())

    async def _catch_up_steadily(self) -> None:
        asked, shortest = -1, 0 if self.site.is_release else 1.5
        while self._newest > max(asked, self.version):
            asked, began = self._newest, time.perf_counter()
            await self.refresh()
            await asyncio.sleep(min(max(2 * (time.perf_counter() - began), shortest), 4))
        self._steadying = False
