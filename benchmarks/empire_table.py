"""An online table late in a six-player game of Empire Builder, on a real server and in Chromium.

Run: python -m benchmarks.empire_table
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from websockets.sync.client import ClientConnection, connect

from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.simulation import Step, play_out
from games.engine import Json
from tests.support.railway import put_game
from tests.support.server import Installation, Server, next_frame

SEATS, ACTIONS, PADDING = 6, 100, 20_000
PREVIEW_MS, ACTION_MS, OPEN_MS = 100, 150, 1500
# How much dearer an action may be with a log about twenty times as long: no more than noise.
GROWTH = 1.25
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"

PREVIEW = """async (city) => {
    const began = performance.now();
    destination.value = city;
    destination.dispatchEvent(new Event("change", { bubbles: true }));
    const plan = document.querySelector("#plan");
    await new Promise((done) => new MutationObserver(
        () => plan.ariaBusy === "false" && done()).observe(plan, { attributes: true }));
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""
NOTE_OPENING = """new MutationObserver((_, watcher) => {
    if (!document.querySelector("#map .wax")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => { window.openedAt = performance.now(); }));
}).observe(document, { childList: true, subtree: true })"""


class Table:
    """Six people at a game that has had these steps, and `padding` actions that changed nothing."""

    def __init__(
        self, home: Installation, server: Server, steps: Sequence[Step], padding: int
    ) -> None:
        game = {"game": "empire-builder", "seats": ["human"] * SEATS}
        self.key = server.http.post("/api/v1/matches/", json=game).json()["id"]
        idle: list[tuple[int, Json]] = [(0, {"type": "colour", "colour": "red"})] * padding
        moves = [(step.seat, step.action) for step in steps]
        put_game(home.data, self.key, steps[0].before, idle + moves)
        self.cookies = [self._sit(server) for _ in range(SEATS)]
        self.sockets = [self._connect(home, server, cookie) for cookie in self.cookies]
        for socket in self.sockets:
            socket.send(json.dumps({"type": "ready", "id": "lobby"}))
        for socket in self.sockets:
            while next_frame(socket, "table")["status"] != "playing":
                pass
        self.actions = padding + len(steps)
        self.delays: list[float] = []
        self.sizes: list[int] = []

    def _sit(self, server: Server) -> str:
        server.http.cookies.clear()
        reply = server.http.post(f"/api/v1/matches/{self.key}/seat/", json={})
        return reply.cookies["roundhouse_session"]

    def _connect(self, stack: ExitStack, server: Server, cookie: str) -> ClientConnection:
        url = f"ws{server.url.removeprefix('http')}/ws/matches/{self.key}/"
        headers = {"Cookie": f"roundhouse_session={cookie}", "Origin": server.url}
        socket = connect(url, additional_headers=headers, proxy=None, max_queue=None)
        return stack.enter_context(socket)

    def play(self, step: Step) -> None:
        """Times it until the last seat has a frame that includes it."""
        self.actions += 1
        began = time.perf_counter()
        message = {"type": "act", "id": str(self.actions), "action": step.action}
        self.sockets[step.seat].send(json.dumps(message))
        for socket in self.sockets:
            while (frame := next_frame(socket, "table"))["actions"] < self.actions:
                pass
        self.delays.append(1000 * (time.perf_counter() - began))
        self.sizes.append(len(json.dumps(frame, separators=(",", ":"))))


def in_a_browser(browser: Browser, server: Server, table: Table, seat: int) -> list[list[float]]:
    """Five openings, each with an empty cache, and a preview of the way to every city."""
    openings, previews = [], []
    for attempt in range(5):
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            value = table.cookies[seat]
            context.add_cookies([{"name": "roundhouse_session", "value": value, "url": server.url}])
            page = context.new_page()
            page.add_init_script(NOTE_OPENING)
            page.goto(f"{server.url}/matches/{table.key}/")
            openings.append(page.wait_for_function("() => window.openedAt").json_value())
            for city in BOARD.cities if attempt == 4 else ():
                page.wait_for_timeout(500)
                previews.append(page.evaluate(PREVIEW, city))
    return [openings, previews]


def report(name: str, times: Sequence[float], limit: int) -> bool:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures = f"median {statistics.median(times):.0f}, p95 {p95:.0f}, worst {max(times):.0f} ms"
    print(f"{name}: {figures} (limit: p95 {limit} ms)")
    return p95 <= limit


def main() -> None:
    steps = list(play_out(ENGINE.setup({}, SEATS, seed=0), ["hard"] * SEATS))
    # The start of a turn near the end.
    last = max(n for n, step in enumerate(steps[:-30]) if not step.before.game.turn.actions)
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as home:
        server = home.serve()
        real, long = (Table(home, server, steps[: last - ACTIONS], n) for n in (0, PADDING))
        for step in steps[last - ACTIONS : last]:
            for table in (real, long):
                time.sleep(0.07)
                table.play(step)
        with sync_playwright() as playwright:
            path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
            arguments = [*QUIET.split(), "--no-first-run"]
            browser = playwright.chromium.launch(executable_path=path, args=arguments)
            openings, previews = in_a_browser(browser, server, real, steps[last].seat)
    print(f"Round {steps[last].before.game.round}, after {real.actions} actions")
    met = [
        report("A route preview", previews, PREVIEW_MS),
        report("An action, to all six seats", real.delays, ACTION_MS),
        report("Opening the table", openings, OPEN_MS),
    ]
    slower = statistics.median(long.delays) / statistics.median(real.delays)
    larger = max(long.sizes) - max(real.sizes)
    print(
        f"With {long.actions} actions in the log, one takes {slower:.2f}× as long (limit {GROWTH})"
    )
    print(f"The largest frame is {max(real.sizes)} bytes, and {larger} more with the long log")
    # Its counters have more digits.
    sys.exit(not (all(met) and slower <= GROWTH and larger < 20))


if __name__ == "__main__":
    main()
