"""The same product on PostgreSQL and Redis."""

import psycopg
import pytest

from tests.support.server import Installation, eventually, next_frame


def worker_has_published(postgres_url, slug, version):
    with psycopg.connect(postgres_url) as database:
        found = database.execute(
            "SELECT published_version FROM tournaments_event WHERE slug = %s", [slug]
        ).fetchone()
        return found == (version,)


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
def test_a_result_reaches_a_socket_and_bots_finish_a_game(postgres_url, redis, tmp_path, mode):
    settings = {"DATABASE_URL": postgres_url}
    if mode == "cluster":
        settings |= {"REDIS_URL": redis.url, "SECRET_KEY": "sample" * 9}
    with Installation(tmp_path / "data", **settings) as installation:
        if mode == "cluster":
            installation.start("worker", "--concurrency", "1")
        writer = installation.serve()
        reader = installation.serve() if mode == "cluster" else writer
        token = installation.token()
        table = writer.start_event(token, mode, 8, public=True)["tables"][0]
        with reader.socket(mode) as socket:
            next_frame(socket)
            version = writer.record(token, mode, table, [9, 3, 2, 1])
            assert next_frame(socket, version=version)["results"][0]["points"] == "11"
        eventually(lambda: worker_has_published(postgres_url, mode, version))
        game = {"game": "pit", "options": {"hands": 1}, "seats": ["easy"] * 3, "pace": "instant"}
        match = writer.call(token, "POST", "matches/", **game)["id"]
        assert 1 in eventually(lambda: reader.call(token, "GET", f"matches/{match}/")["places"])
        options = {"goal_cash": 60, "goal_cities": 1}
        railway = game | {"game": "empire-builder", "options": options, "seats": ["hard"] * 2}
        match = writer.call(token, "POST", "matches/", **railway)["id"]
        assert 1 in eventually(
            lambda: reader.call(token, "GET", f"matches/{match}/")["places"], 120
        )
        assert (
            reader.call(token, "GET", f"matches/{match}/log/")["happenings"][-1]["type"] == "ended"
        )
        assert not (installation.data / "roundhouse.sqlite3").exists()
        logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
        assert "Traceback" not in logs
        assert "Cannot reach" not in logs
