"""Players at a real server's online table, each on a socket of their own."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import httpx
from websockets.sync.client import connect

from tests.support.pit import swaps_to_corners

_ids = count()


def at_once(*calls):
    gate = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (gate.wait(), call())[1], calls))


class SocketPlayer:
    def __init__(self, stack, server, key, cookie=None):
        self.cookie, self.frame, self.heard = cookie, None, []
        url = f"ws{server.url.removeprefix('http')}/ws/matches/{key}/"
        headers = {"Cookie": cookie, "Origin": server.url} if cookie else {}
        self.socket = stack.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_queue=None)
        )
        self.see(0)

    def _read(self):
        frame = json.loads(self.socket.recv(timeout=30))
        self.heard.append(frame)
        if frame["type"] == "table":
            self.frame = frame
        return frame

    def see(self, actions):
        while self.frame is None or self.frame["actions"] < actions:
            self._read()
        return self.frame["view"]

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        while (frame := self._read())["type"] == "table":
            pass
        return frame

    def act(self, kind, client_id=None, **fields):
        action = {"type": kind, **fields}
        return self.send({"type": "act", "id": client_id or f"id{next(_ids)}", "action": action})


def sit_at_quick_game(stack, server, seats, **options):
    game = {"game": "pit", "options": options, "seats": ["human"] * seats}
    key = server.http.post("/api/v1/matches/", json=game).json()["id"]
    url = f"{server.url}/api/v1/matches/{key}/seat/"
    cookies = [cookie_of(httpx.post(url, json={}, trust_env=False)) for _ in range(seats)]
    return key, open_market([SocketPlayer(stack, server, key, cookie) for cookie in cookies])


def cookie_of(reply):
    return f"roundhouse_session={reply.cookies['roundhouse_session']}"


def open_market(players):
    for player in players:
        player.send({"type": "ready", "id": "lobby"})
    last = [player.act("ready") for player in players][-1]
    for player in players:
        player.see(last["seq"])
    return players


def trade_to_corners(players):
    views = [player.frame["view"] for player in players]
    hands, commodities = [view["hand"]["cards"] for view in views], views[0]["rules"]["commodities"]
    for seat, card, other, theirs in swaps_to_corners(hands, commodities):
        offered = players[other].see(players[seat].act("offer", cards=[card])["seq"])
        taken = players[other].act("take", offer=offered["offers"][0]["id"], cards=[theirs])
        assert taken["type"] == "ack"
