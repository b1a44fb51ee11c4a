"""Viewers who stop reading, all come back at once, or never stop talking, on a real server."""

import asyncio
import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.crowd import AS_A_PAGE, disperse, gather_crowd, last_arrival
from tests.support.server import Installation, eventually, next_frame
from tests.support.sockets import sit_at_quick_game

pytestmark = pytest.mark.slow
_serial = count()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Not a fork, which would not inherit the limit on open files."""
    with Installation(tmp_path_factory.mktemp("crowds") / "data") as installation:
        token, (_usual, most) = installation.token(), resource.getrlimit(resource.RLIMIT_NOFILE)
        # The server starts with the open files that a Mac would allow it.
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))
        try:
            server = installation.serve()
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_240), most))
        yield installation, server, token
        assert "Traceback" not in server.output()


class Hall:
    """An event of 200 players and a Pit table, where results and offers keep coming."""

    def __init__(self, installation, server, token):
        self.server, self.token, self.slug = server, token, f"hall-{next(_serial)}"
        self.tables = server.start_event(token, self.slug, 200, public=True)["tables"]
        self.key, self.traders = sit_at_quick_game(installation, server, 3)
        self.url, self.versions, self.offers = server.socket_url(self.slug), [], []

    def play(self):
        done = len(self.versions)
        table, trader = self.tables[done % 50], self.traders[done % 3]
        self.versions.append(self.server.record(self.token, self.slug, table, [done, 3, 2, 1]))
        card = trader.frame["view"]["hand"]["cards"][done % 2]
        self.offers.append(trader.act("offer", cards=[card]).get("seq"))
        return self.versions[-1]

    @contextmanager
    def in_play(self):
        stop = Event()

        def keep_playing():
            while not stop.wait(0.1):
                self.play()

        self.play()
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(keep_playing)
            try:
                yield
            finally:
                stop.set()
            playing.result()

    def lost_nothing(self):
        actions = self.server.call(self.token, "GET", f"matches/{self.key}/")["actions"]
        return [self.versions, self.offers] == [
            list(range(last - len(self.versions) + 1, last + 1))
            for last in (
                self.server.call(self.token, "GET", f"events/{self.slug}/")["version"],
                actions,
            )
        ]


@pytest.fixture
def hall(site):
    return Hall(*site)


def test_a_page_is_sent_only_what_it_asks_for_and_then_only_changes(hall):
    with connect(f"{hall.url}?frames=version,seating&changes=1", proxy=None) as page:
        first = [json.loads(page.recv(timeout=30)) for _ in range(2)]
        assert [frame["type"] for frame in first] == ["version", "seating"]
        version = hall.play()
        changes = next_frame(page, "changes", version)["changes"]
        assert changes.keys() == {"version", "seating"}
        kind, (index, table), rest = changes["seating"]["tables"]
        assert (kind, index, table["status"], rest) == ("rows", 0, "accepted", [1, 49])
    with pytest.raises(InvalidStatus) as refused:
        connect(f"{hall.url}?frames=scores", proxy=None)
    assert b"seating" in refused.value.response.body


def test_viewers_who_stop_reading_delay_nobody_and_then_skip_to_the_newest(hall):
    def stalled_phone():
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", int(hall.server.url.rsplit(":", 1)[1])))
        # The client stops reading once it holds one frame that nobody has taken.
        return connect(f"{hall.url}?frames=standings,seating", sock=narrow, max_queue=1)

    with stalled_phone() as stalled, hall.server.socket(hall.slug) as reading:
        for _ in range(20):
            next_frame(reading, version=hall.play())
        backlog = [next_frame(stalled)]
        while backlog[-1]["version"] < hall.versions[-1]:
            backlog.append(next_frame(stalled))
    assert len(backlog) < 10
    assert hall.lost_nothing()


def test_a_thousand_viewers_reconnect_at_once(hall):
    async def come_and_go():
        with hall.in_play():
            await disperse(await gather_crowd(hall.url + AS_A_PAGE, 1000))
            crowd = await gather_crowd(hall.url + AS_A_PAGE, 1000)
        await last_arrival(crowd, hall.versions[-1])
        await disperse(crowd)
        return {viewer.version for viewer in crowd}

    assert asyncio.run(come_and_go()) == {hall.versions[-1]}
    assert hall.lost_nothing()

    def viewers():
        with hall.server.socket(hall.slug) as last:
            next_frame(last)
            last.send("ping")
            return next_frame(last, "time")["viewers"]

    eventually(lambda: viewers() == 1)


def test_a_flood_of_messages_closes_only_its_own_socket(hall):
    with hall.server.socket(hall.slug) as flooding, hall.server.socket(hall.slug) as quiet:
        with suppress(ConnectionClosed):
            for _ in range(1000):
                flooding.send("ping")
        answers = []
        with pytest.raises(ConnectionClosed) as closed:
            answers.extend(next_frame(flooding, "time") for _ in range(1000))
        assert closed.value.rcvd.code == 1008
        assert 20 <= len(answers) < 100
        assert next_frame(quiet, version=hall.play())["count"] == 200
