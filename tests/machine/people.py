"""An event's players and penalties, in any format."""

from tests.machine.script import Script

LOWEST_WINS = "Sample golf"


class Names:
    """Each is new, and is part of no other, so that a page can be searched for it."""

    def __init__(self):
        self.count = 0

    def new(self):
        self.count += 1
        return f"Sample{self.count:03} Player{self.count:03}"


class Entrants:
    """A method that takes `dice` is something that an organiser might do next."""

    PENALTIES = (-2, 1, 3)

    def __init__(self, evening, names):
        self.evening, self.names, self.api = evening, names, Script(evening, evening.api_url)
        self.status, self.unranked, self.penalties, self.finished = {}, set(), {}, False

    def enter(self, names, checked_in=True):
        players = [{"name": name} for name in names]
        if reply := self.api.send("POST", "players/", players=players, checked_in=checked_in):
            self.status |= {each["id"]: each["status"] for each in reply["players"]}

    def anyone(self, dice):
        return dice.choice(sorted(self.status))

    def playing(self):
        return {who for who, status in self.status.items() if status == "playing"}

    def set_status(self, who, status):
        if self.api.send("POST", "players/status/", players=[who], status=status):
            self.status[who] = status

    def call_everyone_back(self):
        for who in self.status.keys() - self.playing():
            self.set_status(who, "playing")
        self.check()

    def arrive_late(self, dice):
        """Now and then, with a name that someone else has."""
        namesake = self.api.get(f"players/{self.anyone(dice)}/")["players"][0]["name"]
        self.enter([namesake if dice.random() < 0.3 else self.names.new()], dice.random() < 0.8)

    def leave_or_return(self, dice):
        status = dice.choice(["dropped", "dropped", "sitting_out", "playing", "playing"])
        away = sorted(self.status.keys() - self.playing())
        self.set_status(
            dice.choice(away) if away and status == "playing" else self.anyone(dice), status
        )

    def edit(self, dice):
        who = self.anyone(dice)
        change = dice.choice(
            [
                {"name": self.names.new()},
                {"nickname": self.names.new()},
                {"team": "Reds"},
                {"ranked": who in self.unranked},
            ]
        )
        self.api.must("PATCH", f"players/{who}/", **change)
        if "ranked" in change:
            self.unranked ^= {who}

    def remove(self, dice):
        who = self.anyone(dice)
        if len(self.status) > 3 and self.api.send("DELETE", f"players/{who}/"):
            del self.status[who]
            self.penalties = {pk: each for pk, each in self.penalties.items() if each[1] != who}

    def penalise(self, dice):
        if self.penalties and dice.random() < 0.4:
            lifted = dice.choice(sorted(self.penalties))
            if self.api.send("DELETE", f"penalties/{lifted}/"):
                del self.penalties[lifted]
            return
        who, amount = self.anyone(dice), dice.choice(self.PENALTIES)
        if reply := self.api.send("POST", "penalties/", player=who, amount=amount, reason="Sample"):
            self.penalties[reply["id"]] = self.last_stage_of(who), who, amount

    def last_stage_of(self, who):
        return 1

    def penalties_in(self, stage):
        return [(who, amount) for at, who, amount in self.penalties.values() if at == stage]

    def check_players(self):
        assert {each["id"]: each["status"] for each in self.api.rows("players/")} == self.status
