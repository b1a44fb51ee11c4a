"""Live updates from a real server, through its worker."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.pages import PASSWORD
from tests.support.server import next_frame

_serial = count()


@pytest.fixture(scope="module")
def site(module_installation):
    token = module_installation.token()
    server = module_installation.serve()
    return server, token


@pytest.fixture
def event(site):
    server, token = site
    slug = f"event-{next(_serial)}"
    return server, token, slug, server.start_event(token, slug, 8)["tables"]


def refusal(server, slug, **headers):
    with pytest.raises(InvalidStatus) as caught:
        server.socket(slug, **headers)
    return caught.value.response.status_code


def read_until_closed(socket):
    frames = []
    try:
        while True:
            frames.append(json.loads(socket.recv(timeout=30)))
    except ConnectionClosed as closed:
        return frames, closed.rcvd.code


def cookie_from(server, link):
    return httpx.get(server.url + link, trust_env=False).headers["set-cookie"].split(";")[0]


def test_a_socket_gets_the_current_state_and_then_each_kind_of_change(event):
    server, token, slug, tables = event
    url, headers = server.socket_url(slug), {"Authorization": f"Token {token}"}
    everything = f"{url}?frames=standings,seating,room"
    with connect(everything, additional_headers=headers, proxy=None) as socket:
        first = json.loads(socket.recv(timeout=30))
        current = server.call(token, "GET", f"events/{slug}/")["version"]
        assert (first["type"], first["version"], first["count"]) == ("standings", current, 8)
        version = server.record(token, slug, tables[0], [9, 3, 2, 1])
        leader = next_frame(socket, version=version)["results"][0]
        assert (leader["player"], leader["points"]) == (tables[0]["seats"][0]["player"], "11")
        assert next_frame(socket, "seating", version)["tables"][0]["status"] == "accepted"
        server.call(token, "POST", f"events/{slug}/rounds/1/clock/", action="start")
        version = server.call(token, "POST", f"events/{slug}/announcements/", text="Tea")["version"]
        room = next_frame(socket, "room", version)
        assert (room["announcements"][0]["text"], room["clock"]["started"]) == ("Tea", True)


def test_of_many_saving_one_table_at_once_one_wins_and_the_rest_are_told(event):
    server, token, slug, tables = event

    def save(score):
        seats = [{"player": seat["player_id"], "score": score} for seat in tables[0]["seats"]]
        return server.http.put(
            f"/api/v1/events/{slug}/rounds/1/tables/1/result/",
            json={"seats": seats, "revision": 0},
            headers={"Authorization": f"Token {token}"},
        ).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(save, range(8))) == [200] + [409] * 7


def test_the_newest_version_arrives_after_a_burst(event):
    server, token, slug, tables = event
    with (
        server.socket(slug, Authorization=f"Token {token}") as socket,
        ThreadPoolExecutor(4) as pool,
    ):
        saves = pool.map(lambda n: server.record(token, slug, tables[n % 2], [n] * 4), range(20))
        versions = sorted(saves)
        assert versions == list(range(versions[0], versions[0] + 20))
        assert next_frame(socket, version=versions[-1])["version"] == versions[-1]


def test_outsiders_and_other_sites_are_refused(event):
    server, token, slug, _tables = event
    cookie = cookie_from(server, server.call(token, "GET", f"events/{slug}/links/")["screen"])
    assert refusal(server, slug) == refusal(server, "no-such-event") == 404
    assert refusal(server, slug, Authorization="Token wrong") == 404
    assert refusal(server, slug, Cookie=cookie) == 404
    assert refusal(server, slug, Cookie=cookie, Origin="http://127.0.0.1:1") == 403


def test_revoking_a_link_closes_its_socket_before_it_hears_any_more(event):
    server, token, slug, _tables = event
    cookie = cookie_from(server, server.call(token, "GET", f"events/{slug}/links/")["screen"])
    with (
        server.socket(slug, Cookie=cookie, Origin=server.url) as projector,
        server.socket(slug, Authorization=f"Token {token}") as staff,
    ):
        next_frame(projector)
        server.call(token, "POST", f"events/{slug}/links/screen/")
        version = server.call(token, "POST", f"events/{slug}/announcements/", text="x")["version"]
        assert read_until_closed(projector) == ([], 4404)
        assert next_frame(staff, version=version)["version"] == version


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [("PATCH", "", {"public": False}), ("DELETE", "?confirm=delete_event", {})],
)
def test_making_an_event_private_or_deleting_it_closes_its_sockets(event, method, path, body):
    server, token, slug, _tables = event
    server.call(token, "PATCH", f"events/{slug}/", public=True)
    with server.socket(slug) as socket:
        next_frame(socket)
        server.call(token, method, f"events/{slug}/{path}", **body)
        assert read_until_closed(socket) == ([], 4404)


def test_removing_someone_from_the_club_closes_their_socket(installation):
    leaving, server = installation.token("leaving"), installation.serve()
    owner = server.http

    def post(path, **form):
        owner.get(path)
        return owner.post(
            path, data={**form, "csrfmiddlewaretoken": owner.cookies["roundhouse_csrf"]}
        )

    link = re.search(r"/link/set-up/\S+", server.output())[0]
    post(link, club="Sample club", username="sample", password1=PASSWORD, password2=PASSWORD)
    server.start_event(leaving, "night", 4)
    with server.socket("night", Authorization=f"Token {leaving}") as socket:
        next_frame(socket)
        post("/clubs/my-club/people/", user=1, role="", confirm="remove_member")
        assert read_until_closed(socket) == ([], 4404)
