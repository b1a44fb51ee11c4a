"""A cluster's web process as a proxy, a monitor and a reader of its log meet it."""

import re

import httpx
import psycopg
import pytest
from django.urls import URLResolver, get_resolver
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.backups import FIRST_BACKUP, SAMPLES
from tests.support.server import eventually, next_frame

PROXY, STRANGER, VISITOR = "127.0.0.1", "127.0.0.2", "192.0.2.7"


def routes(patterns, prefix="/"):
    for each in patterns:
        path = prefix + str(each.pattern)
        yield from routes(each.url_patterns, path) if isinstance(each, URLResolver) else [path]


def test_only_the_proxy_is_believed_and_health_follows_the_services(cluster, postgres, redis):
    cluster.env |= {"ROUNDHOUSE_URL": "https://club.example.org", "TRUSTED_PROXIES": PROXY}
    cluster.env |= {"ROUNDHOUSE_LOG_LEVEL": "INFO"}
    _process, log = cluster.start("serve", "--port", "0", "--host", "127.0.0.3")
    url = eventually(lambda: re.search(r"listens at (\S+)/", log.read_text()))[1]
    assert url.startswith("http://127.0.0.3:")

    def get(path, source=PROXY, **headers):
        transport = httpx.HTTPTransport(local_address=source)
        with httpx.Client(transport=transport, timeout=60, trust_env=False) as client:
            return client.get(url + path, headers=headers)

    forwarded = {"Host": "club.example.org", "X-Forwarded-Proto": "https"}
    forwarded |= {"X-Forwarded-For": f"198.51.100.1, {VISITOR}"}
    page = get("/sign-in/", **forwarded)
    assert "Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert (
        get("/check/", STRANGER, **forwarded).headers["Location"]
        == "https://club.example.org/check/"
    )
    assert re.findall(r'([\d.]+):\d+ - "GET (\S+)', log.read_text()) == [
        (VISITOR, "/sign-in/"),
        (STRANGER, "/check/"),
    ]

    assert "/link/" not in log.read_text()
    link = cluster.output_of("set_up_link").strip().removeprefix("https://club.example.org")
    assert "Create the club" in get(link, **forwarded).text

    def comes_to(status, database, broker):
        def reported():
            reply = get("/healthz")
            body = reply.json()
            return (reply.status_code, body["database"], body["broker"]) == (
                status,
                database,
                broker,
            )

        eventually(reported)

    comes_to(200, "ok", "ok")
    postgres.stop()
    try:
        comes_to(503, "down", "ok")
    finally:
        postgres.start()
    with redis.hung():
        comes_to(503, "ok", "down")
    comes_to(200, "ok", "ok")
    redis.stop()
    comes_to(503, "ok", "down")


def test_the_log_holds_no_secret_even_at_its_most_talkative(cluster):
    cluster.output_of("restore", FIRST_BACKUP)
    cluster.env["ROUNDHOUSE_LOG_LEVEL"] = "DEBUG"
    server, token = cluster.serve(), SAMPLES["token"]
    _worker, worker_log = cluster.start("worker", "--only", "default", "--concurrency", "1")
    link, cookie, match = SAMPLES["player_link"], SAMPLES["desk_session"], "pit-in-play"
    desk = {"Cookie": f"roundhouse_session={cookie}", "Origin": server.url}

    # Every route that has a part named as the secret ones are, wherever it may be.
    secret_part = re.compile(r"<\w+:(?:link|key|code|token)>")
    paths = [
        re.sub(r"<[^>]+>", "1", secret_part.sub(match if "<slug:key>" in route else link, route))
        for route in filter(secret_part.search, routes(get_resolver().url_patterns))
    ]
    assert len(paths) >= 20
    odd = [f"/r/?x=1&code={link}", f"/sign-in/?next=%2Flink%2Finvitation%2F{link}%2F"]
    odd += [f"/link/player/{link}", f"//link/Player/{link}/x", f"/api/v1/events/?token={token}"]
    for path in paths + odd:
        server.http.get(server.url + path, headers=desk)
        server.http.post(server.url + path, headers={"Referer": server.url + path})
    server.http.get(f"/link/player/{link}/", headers={"Host": "elsewhere.example"})

    socket_url = f"ws{server.url.removeprefix('http')}/ws/matches/{match}/"
    for headers in (desk, {"Authorization": f"Token {token}"}):
        with connect(socket_url, additional_headers=headers, proxy=None) as socket:
            next_frame(socket, "table")
            socket.send(link)
            next_frame(socket, "refusal")
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket_url, origin="http://elsewhere.example", proxy=None)

    # Real failures, whose messages quote rows, in a task and on a page whose address is a secret.
    with psycopg.connect(cluster.env["DATABASE_URL"]) as database:
        for table in ("django_session", "tournaments_standings"):
            database.execute(f"ALTER TABLE {table} ADD CHECK (false) NOT VALID")
    assert server.http.get(f"/link/player/{link}/", headers=desk).status_code == 500
    server.call(token, "POST", "events/night/rounds/1/reopen/")
    eventually(lambda: "DETAIL:  [redacted]" in worker_log.read_text())

    log = server.output() + worker_log.read_text()
    for expected in ("Traceback", "DETAIL:  [redacted]", "WebSocket /ws/matches/[redacted]"):
        assert expected in log
    secrets = (link, cookie, match, token, cluster.env["SECRET_KEY"], "Failing row")
    assert [line for line in log.splitlines() if any(each in line for each in secrets)] == []
