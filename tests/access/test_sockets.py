"""Every socket of a real server: as each kind of visitor, and with bad messages."""

import json
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from config.socket_urls import socket_routes
from tests.access.world import STAFF, VISITORS
from tests.support.mutation import damaged, seeded, spoilt
from tests.support.server import next_frame

BUILD = "from tests.access.world import World; print(World().for_sockets())"
EVERY_FRAME = "?frames=standings,seating,first_tables,room,switching,chances,staff_chances"
MESSAGES = {
    "pit": [
        {"type": "act", "id": "a", "seen": 9, "action": {"type": "offer", "cards": ["Wheat"]}},
        {"type": "act", "id": "b", "action": {"type": "take", "offer": 1, "cards": ["Barley"]}},
        {"type": "ask", "id": "c", "query": {"type": "hint"}},
        {"type": "ready", "id": "d"},
    ],
    "railway": [
        {"type": "act", "id": "a", "seen": 9, "action": {"type": "colour", "colour": "red"}},
        {"type": "act", "id": "b", "action": {"type": "build", "sections": [[1, 2]]}},
        {"type": "ask", "id": "c", "query": {"type": "build", "to": "Boston", "start": 9}},
        {"type": "ask", "id": "d", "query": {"type": "trial", "action": {"type": "move"}}},
    ],
}


@pytest.fixture(scope="module")
def site(module_installation):
    server = module_installation.serve()
    built = module_installation.output_of("shell", "--no-imports", "--command", BUILD)
    return SimpleNamespace(server=server, **json.loads(built))


def open_socket(site, path, visitor, origin=None):
    headers = {"Cookie": site.cookies[visitor], "Origin": origin or site.server.url}
    url = f"ws{site.server.url.removeprefix('http')}/{path}{EVERY_FRAME}"
    return connect(url, additional_headers=headers, proxy=None, max_queue=None)


def all_that_is_said(socket, player=None):
    """The first frames are sent together, so the answer to a ping comes after them."""
    heard = [socket.recv(timeout=60)]
    if player:
        socket.send(json.dumps({"type": "shown", "player": player, "version": -1}))
        heard.append(json.dumps(next_frame(socket, "phone")))
    socket.send("ping")
    while json.loads(heard[-1])["type"] != "time":
        heard.append(socket.recv(timeout=60))
    return "\n".join(heard)


def test_every_kind_of_socket_is_walked(site):
    named = [route for route in socket_routes if str(route.pattern)]
    assert [r for r in named if not any(r.pattern.match(path) for path in site.sockets)] == []


@pytest.mark.parametrize("visitor", VISITORS)
def test_a_socket_admits_the_rightful_and_tells_them_no_secret(site, visitor):
    admitted, heard = set(), ""
    for path in site.sockets:
        try:
            with open_socket(site, path, visitor) as socket:
                heard += all_that_is_said(socket, site.phones.get(path))
            admitted.add(path)
        except InvalidStatus as refusal:
            admitted |= set() if refusal.response.status_code == 404 else {str(refusal)}
    assert admitted == {path for path, who in site.sockets.items() if visitor in who}
    found = {canary for canary in site.canaries if re.search(canary, heard)}
    assert {canary for canary in found if visitor not in site.canaries[canary]} == set()
    assert '"type":"switching"' in heard
    assert ("876543" in heard) == (visitor in ("player", *STAFF))
    assert [bool(re.search(hand, heard)) for hand in site.own_hands] == [visitor == "player"] * 2


def test_a_phones_socket_ignores_nonsense_and_closes_on_another_players_page(site):
    path, player = next((path, pk) for path, pk in site.phones.items() if pk)
    with open_socket(site, path, "player") as socket:
        for text in ("", "[]", "{}", '{"player": 1, "version": 1e999}', "[" * 50_000, b"0"):
            socket.send(text)
        assert '"type": "phone"' in all_that_is_said(socket, player)
        socket.send(json.dumps({"type": "shown", "player": player + 1, "version": 0}))
        with pytest.raises(ConnectionClosed) as closed:
            next_frame(socket, "phone")
    assert closed.value.rcvd.code == 4404


def test_another_sites_page_opens_no_socket_with_an_owners_cookie(site):
    for path in site.sockets:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(site, path, "owner", origin="https://other.example")


@pytest.mark.parametrize("game", MESSAGES)
def test_a_spoilt_message_is_answered_and_its_socket_stays_open(site, game):
    valid, codes = st.sampled_from(MESSAGES[game]), set()
    garbled = valid.map(lambda message: json.dumps(message).encode()).flatmap(damaged)
    texts = garbled.map(lambda data: data.decode(errors="replace"))
    one = st.one_of(valid.flatmap(spoilt).map(json.dumps), texts, garbled)
    aimed = valid.filter(lambda m: len(m) > 2).flatmap(_with_its_content_spoilt)

    @seeded(8)
    # A socket each, since one may send only so many at once.
    @given(st.lists(aimed, min_size=8, max_size=8), st.lists(one, min_size=7, max_size=7))
    def run(some, others):
        with ExitStack() as stack:
            socket = stack.enter_context(open_socket(site, site.tables[game], "player"))
            next_frame(socket, "table")
            for message in (*some, *others):
                socket.send(message)
                while (reply := json.loads(socket.recv(timeout=60)))["type"] == "table":
                    pass
                assert reply["type"] in ("ack", "refusal")
                codes.add(reply.get("code"))

    run()
    assert {"malformed", "bad_action"} <= codes
    assert "Traceback" not in site.server.output()


def _with_its_content_spoilt(message):
    key = "action" if "action" in message else "query"
    return spoilt(message[key]).map(lambda content: json.dumps(message | {key: content}))
