"""What stands between uvicorn and Django, on a real server with a plain application behind it."""

import asyncio
import weakref
from contextlib import asynccontextmanager

import httpx
import pytest
import uvicorn
from websockets.asyncio.client import connect

from config.server import request_lanes, socket_protocol
from config.server.request_lanes import AT_ONCE, RequestLanes
from tests.support.crowd import gather_crowd
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.live.immediate_send import immediate_sender
from tournaments.live.relay import Topic
from tournaments.live.sockets import Admission, TopicConsumer
from tournaments.workers.write_queue import writes_are_waiting


@asynccontextmanager
async def serving(application):
    options = {
        "lifespan": "off",
        "ws_per_message_deflate": False,
        "log_config": None,
        "ws": socket_protocol.SocketProtocol,
    }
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
async def crowded(size, method="GET"):
    pages = SlowPages()
    async with (
        serving(RequestLanes(pages)) as address,
        httpx.AsyncClient(base_url=f"http://{address}", trust_env=False, timeout=30) as http,
    ):
        asking = []
        for number in range(size):
            asking.append(asyncio.create_task(http.request(method, f"/events/page-{number}/")))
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


@pytest.mark.parametrize(("turn", "begun"), [(60, 1), (0.01, 3)])
def test_writes_go_singly_unless_one_is_slow(monkeypatch, turn, begun):
    monkeypatch.setattr(request_lanes, "SINGLE_TURN_SECONDS", turn)

    async def scenario():
        async with crowded(3, "POST") as (pages, _http, asking):
            await until(lambda: len(pages.begun) >= begun)
            await asyncio.sleep(0.1)
            assert pages.begun == pages.arrived[:begun]
            assert writes_are_waiting() == (begun < 3)
            pages.ready.set()
            assert {reply.status_code for reply in await asyncio.gather(*asking)} == {200}

    asyncio.run(scenario())


def test_an_immediate_sender_keeps_frames_in_order_and_is_clear_only_while_they_are_taken():
    was_clear = []

    async def application(scope, receive, send):
        line = immediate_sender(scope)
        await receive()
        was_clear.append(line.is_clear())
        await send({"type": "websocket.accept"})
        was_clear.append(line.is_clear())
        line.send_now("局" * 1_000_000)
        was_clear.append(line.is_clear())
        await send({"type": "websocket.send", "text": "second"})
        line.send_now("third")
        await send({"type": "websocket.close"})
        was_clear.append(line.is_clear())

    async def scenario():
        async with (
            serving(application) as address,
            connect(f"ws://{address}/", max_size=None, proxy=None) as socket,
        ):
            return [text async for text in socket]

    assert asyncio.run(scenario()) == ["局" * 1_000_000, "second", "third"]
    assert was_clear == [False, True, False, False]


class UnchangingTopic(Topic):
    group = "unchanging"
    read_update = keep = None

    @staticmethod
    def read_versions(pks):
        return dict.fromkeys(pks, (-1, 0))


class Greeter(TopicConsumer):
    topic_kind = UnchangingTopic

    def admit(self, _actor, _name):
        raise NotImplementedError

    def admit_anyone(self, _name):
        return Admission(1, None, -1, 0)

    def unsent(self, _topic):
        return ["hello"]


def test_a_closed_socket_is_freed_without_waiting_for_the_collector():
    alive = weakref.WeakSet()

    async def application(scope, receive, send):
        alive.update([consumer := Greeter(), immediate_sender(scope)])
        await consumer(scope | {"url_route": {"kwargs": {"name": "any"}}}, receive, send)

    async def scenario():
        async with serving(application) as address:
            async with connect(f"ws://{address}/", proxy=None) as socket:
                assert (await socket.recv(), len(alive)) == ("hello", 2)
            await until(lambda: not alive)

    with garbage_collection_paused():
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
