"""The club's open tables, among merges, renames and corrections."""

from collections import Counter

from tournaments.accounts.club_time import club_today

GAME = "Sample race"


class Night:
    def __init__(self, league):
        self.league, self.api = league, league.api
        day = club_today(league.evening.club).isoformat()
        made = self.api.must("POST", "nights/", day=day, time="19:00")
        self.path, self.used = f"nights/{made['night']['id']}/", False
        self.actions = [self.gather, self.gather, self.leave, self.play]

    def tables(self, *states):
        return [each for each in self.api.get(self.path)["tables"] if each["state"] in states]

    def gather(self, dice):
        """Someone offers a table, and others join one or are allotted."""
        self.used, members = True, sorted(self.league.members())
        offer = {"game": GAME, "fewest": 2, "most": dice.randint(2, 3)}
        game = self.api.must("POST", f"{self.path}tables/", host=dice.choice(members), **offer)
        tables = self.tables("gathering", "ready")
        for who in dice.sample(members, 3):
            if dice.randrange(3):
                self.api.send(
                    "POST", f"open-tables/{dice.choice(tables)['id']}/chairs/", player=who
                )
            else:
                self.api.must("PUT", f"{self.path}choices/", player=who, games=[game["game_id"]])
        before = self.tables("gathering", "ready")
        self.api.must("POST", f"{self.path}allotment/")
        for old, new in zip(before, self.tables("gathering", "ready"), strict=True):
            assert new["seated"][: len(old["seated"])] == old["seated"], "They keep their chairs"
            assert new["seated"] == old["seated"] or new["state"] == "ready"

    def leave(self, dice):
        if tables := [each for each in self.tables("gathering", "ready") if each["seated"]]:
            table = dice.choice(tables)
            who = dice.choice(table["seated"])["player_id"]
            now = self.api.must("DELETE", f"open-tables/{table['id']}/chairs/{who}/")
            stay = [each["player_id"] for each in table["seated"] + table["waiting"][:1]]
            assert {each["player_id"] for each in now["seated"]} == set(stay) - {who}

    def play(self, dice):
        if tables := self.tables("ready"):
            table = dice.choice(tables)
            path = f"open-tables/{table['id']}/"
            self.api.must("POST", f"{path}start/")
            result = {each["player_id"]: dice.randint(1, 5) for each in table["seated"]}
            for _phone in range(2):
                self.league.store("POST", f"{path}result/", GAME, result)
                assert self.api.refusal is None

    def check(self):
        tables = self.tables("gathering", "ready") if self.used else []
        chairs = Counter(each["player_id"] for table in tables for each in table["seated"])
        assert max(chairs.values(), default=1) == 1, "Nobody has two chairs in one sitting"
        for table in tables:
            seated = [each["player_id"] for each in table["seated"]]
            assert (
                len(seated) == table["most"] if table["waiting"] else len(seated) <= table["most"]
            )
            assert table["host_id"] in (None, *seated)
