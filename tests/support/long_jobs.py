"""Work for the calculation queues that lasts long enough to be interrupted."""

import random
from datetime import date, timedelta

from tests.support.server import eventually


class Search:
    """Seats the first round of an event whose size no ready-made schedule fits."""

    def __init__(self, servers, token, records, players=203):
        self.servers, self.token, self.records, self.players = servers, token, records, players
        settings = {"planned_rounds": 14, "smallest_table": 4, "largest_table": 5}
        servers[0].call(token, "POST", "events/", name="Large", slug="large", **settings)
        people = [{"name": f"Player {number}"} for number in range(players)]
        self._call("POST", "players/", players=people, checked_in=True)
        self._call("POST", "rounds/", seed=1, wait=False)

    def _call(self, method, path, **body):
        return self.servers[0].call(self.token, method, f"events/large/{path}", **body)

    def under_way(self):
        """On a machine too busy to catch it running, this returns just after its end."""
        progress = "SELECT progress FROM tournaments_seatingsearch"
        eventually(lambda: self.records.value(progress) != 0, 120, longest_pause=0.05)

    def check(self):
        eventually(lambda: not self.records.rows("SELECT id FROM tournaments_seatingsearch"), 120)
        tables = self._call("GET", "rounds/1/")["tables"]
        seated = [seat["player_id"] for table in tables for seat in table["seats"]]
        assert len(seated) == len(set(seated)) == self.players
        assert self.records.times_audited("large", "seating_found") == 1


class Import:
    """A spreadsheet of plays, which is written in several transactions and then rated."""

    def __init__(self, servers, token, records, plays=1500):
        self.servers, self.token, self.records, self.plays = servers, token, records, plays
        chance, lines = random.Random(1), ["date,play,game,player,score"]
        for play in range(plays):
            day, people = date(2015, 1, 1) + timedelta(play // 50), chance.sample(range(30), 2)
            lines += [f"{day},{play},Sample game,Imported {n},{play + n}" for n in people]
        uploaded = servers[0].http.post(
            "/api/v1/clubs/my-club/imports/",
            files={"file": ("plays.csv", "\n".join(lines).encode())},
            headers={"Authorization": f"Token {token}"},
        )
        self.path = f"imports/{uploaded.raise_for_status().json()['id']}/"
        self._call("POST", f"{self.path}start/")

    def _call(self, method, path):
        return self.servers[0].call(self.token, method, f"clubs/my-club/{path}")

    def under_way(self):
        done = "SELECT done FROM tournaments_fileimport"
        eventually(lambda: self.records.value(done), 120, longest_pause=0.05)

    def check(self):
        state = "SELECT state FROM tournaments_fileimport"
        eventually(lambda: self.records.value(state) != "running", 120)
        status = self._call("GET", self.path)
        assert (status["state"], status["done"], status["new_players"]) == ("done", self.plays, 30)
        assert self._call("GET", "plays/?limit=1")["count"] == self.plays
        rated = self._call("GET", "ratings/?limit=1000")["results"]
        games = sum(row["games"] for row in rated if row["player"].startswith("Imported"))
        assert games == 2 * self.plays
