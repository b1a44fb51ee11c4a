"""Two web processes and two workers, on PostgreSQL and Redis."""

from contextlib import ExitStack
from itertools import pairwise
from types import SimpleNamespace

import httpx
import pytest
from celery import Celery

from games import registry
from tests.support.forking import ForkedInstallation
from tests.support.long_jobs import Import, Search
from tests.support.records import Records
from tests.support.server import Server, eventually, next_frame
from tests.support.services import Redis, cluster_on
from tests.support.sockets import SocketPlayer, at_once, cookie_of, open_market, trade_to_corners

# The worker takes a move that is this near to being due.
EARLY_MS = 20


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    """All four start together, on a database that has no tables yet."""
    database, folder = postgres.new_database(migrated=False), tmp_path_factory.mktemp("cluster")
    with Redis() as redis, cluster_on(database, redis.url, folder) as cluster:
        workers = [cluster.start("worker", "--concurrency", "2")[0] for _ in range(2)]
        starting = [cluster.start("serve", "--port", "0") for _ in range(2)]
        servers = [Server(*each) for each in starting]
        broker = cluster.enter_context(Celery(broker=redis.url, set_as_current=False))
        token, records = cluster.token(), Records(cluster)
        yield SimpleNamespace(servers=servers, token=token, records=records, broker=broker)
        assert [worker.poll() for worker in workers] == [None, None]
        assert not cluster.data.joinpath("roundhouse.sqlite3").exists()
        assert "Traceback" not in cluster.logs()
        assert "Cannot reach" not in cluster.logs()


def call(site, method, path, **body):
    return site.servers[0].call(site.token, method, path, **body)


def pester(site, until):
    """Asks for all pending work several times over, so that the workers race for it."""

    def ask():
        due = "SELECT id, action_count, seats FROM tournaments_match WHERE due_at IS NOT NULL"
        for pk, actions, seats in site.records.rows(due) * 2:
            site.broker.send_task("tournaments.advance_match", [pk])
            if any(seat["asked"] for seat in seats):
                site.broker.send_task("tournaments.think_for_bot", [pk, actions], queue="bots")
        for (pk,) in site.records.rows("SELECT id FROM tournaments_scoresheet") * 3:
            site.broker.send_task("tournaments.advance_sheet", [pk])
        return until()

    return eventually(ask, 120, longest_pause=0.05)


def test_processes_that_start_together_migrate_once(site):
    applied = site.records.rows("SELECT app, name FROM django_migrations")
    assert ("tournaments", "0001_initial") in applied
    assert len(applied) == len(set(applied))


def test_a_result_entered_at_one_process_reaches_a_socket_at_the_other(site):
    writer, reader = site.servers
    table = writer.start_event(site.token, "night", 8, public=True)["tables"][0]
    with reader.socket("night") as socket:
        next_frame(socket)
        version = writer.record(site.token, "night", table, [9, 3, 2, 1])
        assert next_frame(socket, version=version)["results"][0]["points"] == "11"
    eventually(lambda: site.records.published_version("night") == version)


def test_players_of_one_table_on_different_processes_trade_and_one_bell_counts(site):
    key = call(site, "POST", "matches/", game="pit", seats=["human"] * 3)["id"]
    with ExitStack() as stack:
        players = []
        for seat in range(3):
            # Even a player's own seat and socket need not be at the same process.
            sits, plays = site.servers[seat % 2], site.servers[1 - seat % 2]
            seated = httpx.post(f"{sits.url}/api/v1/matches/{key}/seat/", json={}, trust_env=False)
            players.append(SocketPlayer(stack, plays, key, cookie_of(seated)))
        trade_to_corners(open_market(players))
        replies = at_once(*(lambda player=player: player.act("corner") for player in players))
        [rung] = [reply["seq"] for reply in replies if reply["type"] == "ack"]
        assert [sum(player.see(rung)["corners"]) for player in players] == [1, 1, 1]
    site.records.checked_log(key)


@pytest.mark.parametrize(("game", "seats"), [("pit", 6), ("empire-builder", 2)])
def test_each_bot_move_is_made_once(site, game, seats):
    """One made twice would follow its twin sooner than a bot ever moves."""
    key = call(site, "POST", "matches/", game=game, seats=["hard"] * seats)["id"]
    pester(site, lambda: site.records.moves_at(key, range(seats)) >= 3 * seats)
    log, least = site.records.checked_log(key), registry.engine(game).tempo.bot_pause_ms[0]
    for seat in range(seats):
        times = [each.clock_ms for each in log if each.seat == seat]
        assert all(later - earlier >= least - EARLY_MS for earlier, later in pairwise(times))


def test_each_deadline_is_met_once(site):
    call(site, "POST", "events/", name="Race", slug="race")
    call(site, "PUT", "events/race/pit/", switching=True, online=False, options={"minutes": 0.02})
    people = [{"name": name} for name in "ABCDEF"]
    call(site, "POST", "events/race/players/", players=people, checked_in=True)
    call(site, "POST", "events/race/switching/", order="start")
    pester(site, lambda: site.records.times_audited("race", "deadline_passed"))
    assert site.records.times_audited("race", "deadline_passed") == 1


def test_each_online_table_hands_in_one_result(site):
    call(site, "POST", "events/", name="Bots", slug="bots")
    call(
        site,
        "PUT",
        "events/bots/pit/",
        switching=False,
        online=True,
        pace="instant",
        options={"hands": 1},
    )
    call(site, "POST", "events/bots/players/bots/", count=8, level="hard")
    call(site, "POST", "events/bots/rounds/", seed=1)
    tables = call(site, "POST", "events/bots/rounds/1/publish/")["tables"]
    own = "SELECT key, due_at FROM tournaments_match WHERE table_id IS NOT NULL"
    pester(site, lambda: [due for _key, due in site.records.rows(own)] == [None] * len(tables))
    assert site.records.times_audited("bots", "result_entered") == len(tables)
    for key, _due in site.records.rows(own):
        site.records.checked_log(key)


def test_searches_imports_and_recounts_reach_their_queues(site):
    jobs = [
        kind(site.servers, site.token, site.records, size)
        for kind, size in [(Search, 23), (Import, 300)]
    ]
    for job in jobs:
        job.check()
    table = site.servers[0].start_event(site.token, "rated", 4, public=True)["tables"][0]
    site.servers[1].record(site.token, "rated", table, [9, 3, 2, 1])
    # Read from the database, since a request for the ratings would count them itself.
    rated = (
        "SELECT count(*) FROM tournaments_ratedseat o JOIN tournaments_event e ON e.id = event_id"
    )
    eventually(lambda: site.records.value(f"{rated} WHERE slug = 'rated'") == 4)


def test_the_embedded_server_runs_on_postgresql_alone(postgres, tmp_path):
    url = postgres.new_database()
    with ForkedInstallation(tmp_path / "data", DATABASE_URL=url) as installation:
        token, server, records = installation.token(), installation.serve(), Records(installation)
        table = server.start_event(token, "night", 8)["tables"][0]
        version = server.record(token, "night", table, [9, 3, 2, 1])
        eventually(lambda: records.published_version("night") == version)
        game = {"game": "empire-builder", "seats": ["easy"] * 2}
        key = server.call(token, "POST", "matches/", **game)["id"]
        eventually(lambda: records.moves_at(key, [0, 1]) > 1, 120)
        assert not (installation.data / "roundhouse.sqlite3").exists()
        assert "Traceback" not in installation.logs()
