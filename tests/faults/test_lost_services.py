"""A cluster's PostgreSQL and Redis go away, and come back."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.long_jobs import Search
from tests.support.pages import only_twice
from tests.support.records import Records
from tests.support.room import Room
from tests.support.server import eventually
from tests.support.services import Redis, cluster_on
from tests.support.traffic import REPEATS, SLUG, Traffic

AWAY = "cannot reach its database"


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("services")
    with Redis() as redis, cluster_on(postgres.new_database(), redis.url, folder) as cluster:
        worker = cluster.start("worker", "--concurrency", "1")[0]
        token, server = cluster.token(), cluster.serve()
        yield SimpleNamespace(cluster=cluster, redis=redis, token=token, server=server)
        assert (worker.poll(), server.process.poll()) == (None, None)
        assert "Traceback" not in cluster.logs()


@contextmanager
def stopped(service, *, crash=False):
    service.stop(crash=crash)
    try:
        yield
    finally:
        service.start()


def is_subscribed(redis):
    """Sockets would catch up from the database anyway, but a second late for ever after."""
    with redis.client() as client:
        return all(client.pubsub_channels(f"*{topic}.*") for topic in ("event", "match"))


def test_work_goes_on_and_nothing_is_lost(site, postgres):
    server, redis, records = site.server, site.redis, Records(site.cluster)
    with Traffic([server], site.token, records) as traffic:
        for crash in (False, True) * REPEATS:
            with stopped(redis, crash=crash):
                traffic.is_answered()
                version = max(scorer.version for scorer in traffic.scorers)
                traffic.until(lambda version=version: traffic.viewer.frame["version"] >= version)
                assert server.http.get("/healthz").status_code == 503
            traffic.goes_on()
            eventually(lambda: is_subscribed(redis))

            redis.empty()
            traffic.goes_on()

            with stopped(postgres, crash=crash):
                traffic.is_told("database_away", traffic.scorers)
                page = server.http.get(f"/events/{SLUG}/")
                assert (page.status_code, AWAY in page.text) == (503, True)
                # Not by the clock: a request that waited for the pool would be logged as such.
                assert "get a connection" not in server.output()
            traffic.goes_on()

        with stopped(redis):
            search = Search([server], site.token, records, players=23)
        search.check()
    assert "Cannot reach Redis" in site.cluster.logs()
    assert "Cannot reach the database" in server.output()


def test_open_pages_outlast_both(site, postgres, device):
    room = Room(device, site.server, site.token, site.cluster.output_of("set_up_link"))
    room.works()
    with stopped(site.redis):
        room.works()
    site.redis.empty()
    room.works()

    with stopped(postgres):
        room.enter_at_the_desk()
        expect(room.desk.get_by_role("alert")).to_contain_text(AWAY)
        room.report_from_the_phone()
        expect(room.phone.locator("#unsent")).to_contain_text(AWAY)
        projector = device(f"{site.server.url}/events/room/screen/")
        expect(projector.get_by_text(AWAY)).to_be_visible()
    room.phone_report_arrives_once()
    room.send_again_at_the_desk()
    room.desk_entry_arrives()
    expect(projector.locator("#slide")).to_be_visible()
    room.works()

    # The socket stays open and tells of the change once, so the page itself must ask again.
    room.desk.route("**/events/room/desk/", only_twice(lambda route: route.fulfill(status=502)))
    site.server.record(site.token, "room", room.tables[0], [77, 3, 2, 1])
    expect(room.desk.locator("#table-1 input.score").first).to_have_value("77")
