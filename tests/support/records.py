"""What a running installation has stored, read behind its back."""

import json
import sqlite3
from contextlib import closing, suppress
from typing import NamedTuple

import psycopg

from games import registry
from tests.support.server import DATABASE


class Logged(NamedTuple):
    seq: int
    seat: int | None
    action: dict
    client_id: str
    clock_ms: int


def from_json(stored):
    return json.loads(stored) if isinstance(stored, str) else stored


class Records:
    def __init__(self, installation):
        self.installation, self._postgres = installation, None

    def rows(self, sql):
        if url := self.installation.env.get("DATABASE_URL"):
            # Connecting for each look would cost more than all that is being looked at.
            if self._postgres:
                with suppress(psycopg.OperationalError):
                    return self._postgres.execute(sql).fetchall()
            self._postgres = psycopg.connect(url, autocommit=True)
            self.installation.callback(self._postgres.close)
            return self._postgres.execute(sql).fetchall()
        with closing(sqlite3.connect(self.installation.data / DATABASE, timeout=30)) as database:
            return database.execute(sql).fetchall()

    def value(self, sql):
        found = self.rows(sql)
        return found[0][0] if found else None

    def published_version(self, slug):
        return self.value(f"SELECT published_version FROM tournaments_event WHERE slug = '{slug}'")

    def times_audited(self, slug, *actions):
        entries = self.rows(
            "SELECT action FROM tournaments_auditentry "
            f"WHERE event_id = (SELECT id FROM tournaments_event WHERE slug = '{slug}')"
        )
        return sum(action in actions for (action,) in entries)

    def moves_at(self, key, seats):
        return self.value(
            f"SELECT count(*) FROM tournaments_action WHERE seat IN ({', '.join(map(str, seats))}) "
            f"AND match_id = (SELECT id FROM tournaments_match WHERE key = '{key}')"
        )

    def checked_log(self, key):
        """A match's actions, once they have replayed to its snapshot with no tick to spare."""
        [(pk, game, options, seed, seats, snapshot, count)] = self.rows(
            "SELECT id, engine, options, seed, seats, snapshot, action_count "
            f"FROM tournaments_match WHERE key = '{key}'"
        )
        stored = self.rows(
            "SELECT seq, seat, action, client_id, clock_ms FROM tournaments_action "
            f"WHERE match_id = {pk} AND seq <= {count} ORDER BY seq"
        )
        log = [Logged(seq, seat, from_json(action), *rest) for seq, seat, action, *rest in stored]
        assert [each.seq for each in log] == list(range(1, count + 1))
        engine = registry.engine(game)
        state = engine.setup(from_json(options), len(from_json(seats)), seed)
        for each in log:
            if each.action["type"] == "tick":
                deadline = engine.due(state).deadline_ms
                assert deadline is not None
                assert deadline <= each.action["at"]
            state = engine.apply(state, each.seat, each.action).state
        assert engine.dump(state) == from_json(snapshot)
        return log
