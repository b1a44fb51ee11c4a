"""A Redis that is shared, that hangs, or that is reached over TLS."""

import json

import psycopg

from tests.support.forking import ForkedInstallation
from tests.support.server import eventually, kill, next_frame
from tests.support.services import TlsRedis, cluster_on

WORKER = ("worker", "--only", "default", "--concurrency", "1")
# Prints whether each of the clients that Roundhouse has gets through.
EACH_CLIENT = """
import asyncio, json
from channels.layers import get_channel_layer
from django.core.cache import cache
from config.celery import app

def works(attempt):
    try:
        attempt()
    except Exception as error:
        assert "certificate verify failed" in str(error), error
        return False
    return True

print(json.dumps([
    works(lambda: app.send_task("tournaments.sweep")),
    works(lambda: app.connection_for_read().ensure_connection(max_retries=0)),
    works(lambda: asyncio.run(get_channel_layer().group_send("group", {}))),
    works(lambda: cache.get("key")),
]))
"""


def test_two_installations_on_one_redis_hear_nothing_of_each_other(postgres, redis, tmp_path):
    (results := tmp_path / "results.csv").write_text("round,player,score\n1,Ana,2\n1,Bo,1\n")

    def site(number):
        (folder := tmp_path / str(number)).mkdir()
        return cluster_on(postgres.new_database(), f"{redis.url}/{number}", folder)

    def correct(server, token, score):
        seats = [{"player": "Ana", "score": score}, {"player": "Bo", "score": 1}]
        path = "events/night/rounds/1/tables/1/result/"
        return server.call(token, "PUT", path, seats=seats)["version"]

    def published(cluster):
        with psycopg.connect(cluster.env["DATABASE_URL"]) as database:
            return database.execute("SELECT published_version FROM tournaments_event").fetchone()[0]

    with site(1) as ours, site(2) as theirs, redis.client() as client:
        theirs.start(*WORKER)
        # Each is its database's first event, so they have the same id.
        ours.output_of("import_results", results, "--event", "night", "--public")
        theirs.output_of("import_results", results, "--event", "night")
        our_token, their_token = ours.token(), theirs.token()
        our_server, their_server = ours.serve(), theirs.serve()
        with (
            our_server.socket("night") as stranger,
            their_server.socket("night", Authorization=f"Token {their_token}") as desk,
        ):
            next_frame(stranger)
            next_frame(desk)
            eventually(lambda: client.pubsub_channels("*event*"))
            version = correct(their_server, their_token, 0)
            # The worker notes a version only once it has published it.
            eventually(lambda: published(theirs) == version)
            assert next_frame(desk, version=version)["results"][0]["player"] == "Bo"
            assert correct(our_server, our_token, 3) == version
            assert next_frame(stranger, version=version)["results"][0]["player"] == "Ana"
        assert set(client.info("keyspace")) == {"db1", "db2"}


def test_writes_go_on_while_redis_hangs_and_health_follows_the_worker(cluster, redis):
    token, server = cluster.token(), cluster.serve()

    def health():
        reply = server.http.get("/healthz")
        return reply.status_code, reply.json()["status"], reply.json()["worker"]

    assert health() == (200, "degraded", "down")
    worker = cluster.start("worker", "--concurrency", "1")[0]
    eventually(lambda: health() == (200, "ok", "ok"))
    [table] = server.start_event(token, "night", 4, public=True)["tables"]
    with redis.hung():
        # If each write waited for Redis to time out, the log would say so before it was answered.
        version = server.record(token, "night", table, [4, 3, 2, 1])
        assert "Cannot reach" not in server.output()
        with server.socket("night") as viewer:
            assert next_frame(viewer)["version"] == version
            next_frame(viewer, version=server.record(token, "night", table, [1, 2, 3, 4]))
        match = server.call(token, "POST", "matches/", game="pit", seats=["easy"] * 3)["id"]
        eventually(lambda: "Cannot reach Redis" in server.output())
    eventually(lambda: server.call(token, "GET", f"matches/{match}/")["actions"])
    eventually(lambda: health() == (200, "ok", "ok"))

    kill(worker)
    with redis.client() as client:
        # Sooner than waiting for them: this shortens only a life that would have ended anyway.
        for key in client.keys("*worker:*"):
            assert client.ttl(key) > 0
            client.pexpire(key, 1)
    eventually(lambda: health() == (200, "degraded", "down"))
    assert "Traceback" not in cluster.logs()


def test_every_client_checks_the_certificate_and_its_name(tmp_path):
    with TlsRedis() as redis:
        trust = f"?ssl_ca_certs={redis.certificate}"
        for host, options, accepted in [
            ("localhost", "", False),
            ("127.0.0.1", trust, False),
            ("localhost", trust, True),
        ]:
            url = f"rediss://{host}:{redis.tls_port}/1{options}"
            site = ForkedInstallation(tmp_path / "data", REDIS_URL=url)
            said = site.output_of("shell", "--no-imports", "--command", EACH_CLIENT)
            assert json.loads(said) == [accepted] * 4, url
