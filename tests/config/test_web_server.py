"""What stands between uvicorn and Django, on a real server with a plain application behind it."""

import asyncio
from contextlib import asynccontextmanager

import httpx
import pytest
import uvicorn

from config import request_lanes, socket_protocol
from config.request_lanes import AT_ONCE, RequestLanes
from tests.support.crowd import gather_crowd


@asynccontextmanager
async def serving(application):
    options = {"lifespan": "off", "log_config": None, "ws": socket_protocol.SocketProtocol}
    server = uvicorn.Server(uvicorn.Config(application, port=0, interface="asgi3", **options))
    running = asyncio.create_task(server.serve())
    try:
        async with asyncio.timeout(30):
            await until(lambda: server.started)
            yield f"127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        server.should_exit = server.force_exit = True
        await running


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


class SlowPages:
    """Public pages answer only once `ready` is set."""

    def __init__(self):
        self.arrived, self.begun, self.ready = [], [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        self.arrived.append(scope["path"])
        if (await receive())["type"] == "http.disconnect":
            return
        self.begun.append(scope["path"])
        if scope["path"].startswith("/events/page"):
            await self.ready.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})


@asynccontextmanager
async def crowded(size):
    pages = SlowPages()
    async with (
        serving(RequestLanes(pages)) as address,
        httpx.AsyncClient(base_url=f"http://{address}", trust_env=False, timeout=30) as http,
    ):
        asking = []
        for number in range(size):
            asking.append(asyncio.create_task(http.get(f"/events/page-{number}/")))
            await until(lambda: len(pages.arrived) == len(asking))
        yield pages, http, asking


@pytest.mark.parametrize(
    ("method", "path"),
    [("PUT", "/api/v1/result/"), ("GET", "/events/cup/desk/"), ("GET", "/healthz")],
)
def test_the_desk_passes_a_crowd_and_who_hangs_up_costs_nothing(monkeypatch, method, path):
    monkeypatch.setattr(request_lanes, "LONGEST_TURN_SECONDS", 60)

    async def scenario():
        async with crowded(10) as (pages, http, asking):
            asking.pop(7).cancel()
            assert (await http.request(method, path)).status_code == 200
            assert pages.begun == [*pages.arrived[:AT_ONCE], path]
            await asyncio.sleep(0.1)
            pages.ready.set()
            assert {reply.status_code for reply in await asyncio.gather(*asking)} == {200}
            assert set(pages.arrived) - set(pages.begun) == {"/events/page-7/"}

    asyncio.run(scenario())


def test_slow_requests_do_not_shut_a_lane(monkeypatch):
    monkeypatch.setattr(request_lanes, "LONGEST_TURN_SECONDS", 0.05)

    async def scenario():
        async with crowded(AT_ONCE) as (pages, http, asking):
            assert (await http.get("/events/quick/")).status_code == 200
            pages.ready.set()
            await asyncio.gather(*asking)

    asyncio.run(scenario())


def test_a_viewer_who_takes_nothing_is_dropped(monkeypatch):
    monkeypatch.setattr(socket_protocol, "STALLED_SECONDS", 0.3)
    sent, dropped = [], []

    async def endless_frames(_scope, _receive, send):
        await send({"type": "websocket.accept"})
        try:
            while True:
                text = '{"type":"standings","version":1' + " " * 50_000 + "}"
                sent.append(await send({"type": "websocket.send", "text": text}))
                await asyncio.sleep(0.01)
        except OSError:
            dropped.append(len(sent))

    async def scenario():
        async with serving(endless_frames) as address:
            (viewer,) = await gather_crowd(f"ws://{address}/", 1)
            viewer.transport.pause_reading()
            await until(lambda: dropped)
            viewer.transport.abort()

    asyncio.run(scenario())
    assert dropped == [len(sent)]
