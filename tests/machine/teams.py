"""A team championship with named seats and factions, whose teams change as it goes."""

from collections import Counter

from tests.machine.tournament import Tournament, seated

SEATS, FACTIONS = ["East", "South", "West", "North"], ["Elves", "Giants"]


class InTeams(Tournament):
    def __init__(self, evening, names, dice, ready_made):
        super().__init__(evening, names, dice, ready_made)
        self.enter([names.new() for _ in range(16 - len(self.status))])
        rounds = dice.choice([2, 3])
        self.api.must("PATCH", "", seat_names=SEATS, factions=FACTIONS, planned_rounds=rounds)
        self.look()

    def mend_the_teams(self):
        """As the refusal asks: a team for everyone, and four in each until play has begun."""
        here = [each for each in self.api.rows("players/") if each["status"] == "playing"]
        if not self.rounds:
            self.enter([self.names.new() for _ in range(-len(here) % 4)])
            here = [each for each in self.api.rows("players/") if each["status"] == "playing"]
        sizes, teams = Counter(), [f"Team {n}" for n in range(-(-len(here) // 4))]
        for each in here:
            if (team := each["team"]) not in teams or sizes[team] == 4:
                team = min(teams, key=sizes.__getitem__)
                self.api.must("PATCH", f"players/{each['id']}/", team=team)
            sizes[team] += 1

    def draw(self, dice):
        before = set(self.rounds)
        if not (drawn := super().draw(dice)) and self.api.refusal == "bad_teams":
            self.mend_the_teams()
            drawn = super().draw(dice)
            assert self.api.refusal != "bad_teams"
        if drawn:
            self.look()
            team_of = {each["id"]: each["team"] for each in self.api.rows("players/")}
            for number in self.rounds.keys() - before:
                tables = [seated(table) for table in self.rounds[number]["tables"]]
                if len(tables) >= 4:
                    assert all(len({team_of[who] for who in at}) == len(at) for at in tables)
        return drawn

    def seat_entry(self, who, score):
        return super().seat_entry(who, score) | {"faction": FACTIONS[who % 2]}

    def check(self):
        super().check()
        best = {}
        for number, table in self.tables():
            placed = self.placed(number, table)
            for who, name in zip(seated(table), SEATS, strict=False):
                if len(placed) > 1 and who in placed and who not in self.unranked:
                    best[name, who] = best.get((name, who), 0) + 1
        rows = self.api.rows("best-as/")
        assert {
            (r["name"], r["player_id"]): r["games"] for r in rows if r["kind"] == "seat"
        } == best
        assert all(r["name"] in (*SEATS, FACTIONS[r["player_id"] % 2]) for r in rows)
