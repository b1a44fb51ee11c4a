"""Every entrant is a fixed pair, which to the model is one player."""

from tournaments.events.entrants.lineups import Lineups


class InPairs:
    """Mixed into a tournament of any format."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.actions += [self.substitute] * 4

    def enter(self, names, checked_in=True):
        players = [{"name": name, "partner": {"name": self.names.new()}} for name in names]
        if reply := self.api.send("POST", "players/", players=players, checked_in=checked_in):
            self.status |= {each["id"]: each["status"] for each in reply["players"]}

    def members(self, who):
        return self.api.get(f"players/{who}/")["players"][0]["members"]

    def arrive_late(self, dice):
        """Two who come alone, and are paired up."""
        players = [{"name": self.names.new()} for _ in range(2)]
        if reply := self.api.send("POST", "players/", players=players, checked_in=True):
            alone = [each["id"] for each in reply["players"]]
            assert not self.api.send("POST", "players/status/", players=alone, status="playing")
            [pair] = self.api.must("POST", "players/pair-up/", players=alone)["players"]
            self.status[pair["id"]] = pair["status"]
            self.set_status(pair["id"], "playing")

    def edit(self, dice):
        who = self.anyone(dice)
        member = dice.choice(self.members(who)[:2])["id"]
        # Named after one of the two, so that erasing them must reach it.
        named = {"pair_name": f"Team {self.members(who)[0]['name']}"}
        own = {dice.choice(["name", "nickname"]): self.names.new()}
        path, change = dice.choice([(f"players/{who}/", named), (f"pair-members/{member}/", own)])
        self.api.must("PATCH", path, **change)

    def substitute(self, dice):
        """By someone new, or by someone who comes back. No result changes hands."""
        who, before = self.anyone(dice), self.credits()
        members = self.members(who)
        name = dice.choice([self.names.new(), *(each["name"] for each in members[2:])])
        path = f"pair-members/{dice.choice(members[:2])['id']}/substitute/"
        [pair] = self.api.must("POST", path, name=name)["players"]
        assert name in pair["name"]
        assert self.credits() == before

    def players_behind(self):
        """By pair, everyone who has played for it."""
        behind = {}
        for (_number, who), two in self.credits().items():
            behind.setdefault(who, set()).update(two)
        return behind

    def credits(self):
        """By round and pair, the club's players who are credited with its result."""
        self.evening.event.refresh_from_db()
        lineups = Lineups.read(self.evening.event)
        found = {
            (number, who): set(lineups.players(who, number))
            for number, table in self.tables()
            for who in self.placed(number, table)
        }
        assert all(len(two) == 2 for two in found.values())
        return found
