"""A real server: its worker recounts, and its sockets tell those who may know."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.server import next_frame
from tests.support.sockets import at_once, cookie_of


def test_a_seasons_socket_follows_plays_and_events_for_as_long_as_access_lasts(installation):
    token, server = installation.token(), installation.serve()
    club = "clubs/my-club/"
    server.call(token, "POST", f"{club}seasons/", name="Spring")
    link = server.call(token, "GET", f"{club}league/")["member_url"]
    member = {"Cookie": cookie_of(httpx.get(link, trust_env=False)), "Origin": server.url}
    staff = {"Authorization": f"Token {token}"}

    def socket(path, headers):
        url = f"ws{server.url.removeprefix('http')}/ws/{path}"
        return connect(url, additional_headers=headers, proxy=None)

    def until(listener, wanted):
        while not wanted(rows := {r["player"]: r for r in next_frame(listener)["results"]}):
            pass
        return rows

    def log(score):
        seats = [{"player": "Ana", "score": score}, {"player": "Bo", "score": 0}]
        return lambda: server.call(token, "POST", f"{club}plays/", game="Hive", seats=seats)

    for path in ("seasons/spring/", club, "seasons/no-such/"):
        with pytest.raises(InvalidStatus, match="404"):
            socket(path, {})
    with socket("seasons/spring/", member) as phone, socket(club, staff) as desk:
        assert next_frame(phone)["results"] == []
        version = next_frame(desk, "league")["version"]
        at_once(*map(log, range(1, 7)))
        rows = until(phone, lambda rows: rows and rows["Ana"]["games"] == 6)
        assert rows["Ana"]["points"] == "54"
        assert next_frame(desk, "league", version + 1).keys() == {"type", "version"}

        table = server.start_event(token, "cup", 4, public=True)["tables"][0]
        server.call(token, "PUT", "seasons/spring/events/cup/", weight=2)
        server.record(token, "cup", table, [4, 3, 2, 1])
        winner = table["seats"][0]["player"]
        assert until(phone, lambda rows: winner in rows)[winner]["points"] == "50"

        server.call(token, "POST", f"{club}league/links/member/")
        with pytest.raises(ConnectionClosed, match="4404"):
            until(phone, lambda _rows: False)

    server.call(token, "PATCH", "seasons/spring/", public=True)
    with socket("seasons/spring/", {}) as stranger:
        assert next_frame(stranger)["count"] == 6
        server.call(token, "PATCH", "seasons/spring/", public=False)
        with pytest.raises(ConnectionClosed, match="4404"):
            until(stranger, lambda _rows: False)
    assert "Traceback" not in server.output()
