"""Lets a few requests at a time into Django, which would give each a thread at once.

Hundreds of threads finish no sooner than a few, and starve the sockets meanwhile. A room that asks
for its pages all together waits in a lane of its own, so the desk and results go straight past.
"""

import asyncio
from collections import defaultdict
from contextlib import nullcontext
from typing import Any

from config.server.body_limit import Application, Message, Receive, Send
from tournaments.workers.write_queue import waiting_to_write

AT_ONCE = 3
# A request that is still going by then, such as one that waits for a seating, lets the next in.
LONGEST_TURN_SECONDS = 2.0
# Writes to an event wait for each other anyway, and cost twice as much with their threads
# competing. Desks all ask just after a result, and would together slow the next. So in these
# lanes requests go singly, and a turn is short enough for a slow one to hold nobody up.
SINGLE_LANES, SINGLE_TURN_SECONDS = ("writes", "desk"), 0.2


def lane_of(method: str, path: str) -> str:
    if method not in ("GET", "HEAD"):
        return "writes"
    if path.startswith("/events/"):
        return "desk" if "/desk/" in path else "room"
    return next((name for name in ("static", "healthz") if path.startswith(f"/{name}")), "rest")


class RequestLanes:
    def __init__(self, application: Application, *, database_is_remote: bool = False) -> None:
        """While one write waits for a remote database, a second can use the interpreter."""
        self.application = application
        self._lanes: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE))
        self._lanes["desk"] = asyncio.Semaphore(1)
        self._lanes["writes"] = asyncio.Semaphore(2 if database_is_remote else 1)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        """A turn runs from the request's last byte to the reply's first, so no phone holds one."""
        name = lane_of(scope["method"], scope["path"])
        lane = self._lanes[name]
        longest = SINGLE_TURN_SECONDS if name in SINGLE_LANES else LONGEST_TURN_SECONDS
        turn: asyncio.TimerHandle | None = None

        def end_turn() -> None:
            nonlocal turn
            if turn:
                turn.cancel()
                turn = None
                lane.release()

        async def receive_in_turn() -> Message:
            nonlocal turn
            message = await receive()
            if message["type"] != "http.request" or message.get("more_body"):
                return message
            with waiting_to_write() if name == "writes" else nullcontext():
                if not await _wait_for(lane, receive):
                    return {"type": "http.disconnect"}
            turn = asyncio.get_running_loop().call_later(longest, end_turn)
            return message

        async def send_after_turn(message: Message) -> None:
            end_turn()
            await send(message)

        try:
            # A request that goes on to wait for a child process ends its own turn.
            await self.application(scope | {"end_turn": end_turn}, receive_in_turn, send_after_turn)
        finally:
            end_turn()


async def _wait_for(lane: asyncio.Semaphore, receive: Receive) -> bool:
    """False if the client has hung up meanwhile, which is all that it can still say."""
    if not lane.locked():
        return await lane.acquire()
    hung_up = asyncio.ensure_future(receive())
    try:
        await lane.acquire()
        if hung_up.done():
            lane.release()
        return not hung_up.done()
    finally:
        hung_up.cancel()
