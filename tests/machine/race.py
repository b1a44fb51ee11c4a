"""A Pit event with table switching and real cards, in which every corner is a plain one."""

from collections import Counter

from tests.machine.people import Entrants

TARGET = 400


class Race(Entrants):
    PENALTIES = (-150, -50, 25, 75)

    def __init__(self, evening, names, dice):
        super().__init__(evening, names)
        options = {"target": TARGET, "table_max": 4, "bull_and_bear": False}
        self.api.must("PUT", "pit/", switching=True, options=options)
        self.enter([names.new() for _ in range(dice.randint(6, 10))])
        self.api.must("POST", "switching/", order="start")
        self.hands = {}
        self.look()
        self.actions = [
            *(self.carry_on,) * 6,
            *(self.arrive_late, self.leave_or_return, self.edit, self.remove),
            *(self.correct, self.take_back, self.penalise, self.give_order),
        ]

    def look(self):
        self.sheet = self.api.get("switching/")
        self.finished = bool(self.api.get("")["finished_at"])

    def path(self, table):
        return f"rounds/{self.sheet['round']}/tables/{table}/sheet/"

    def carry_on(self, dice):
        tables = [table for table in self.sheet["tables"] if table["in_play"]]
        if self.finished or not tables:
            return False
        table = dice.choice(tables)
        winner, cards = (
            dice.choice(table["players"])["player_id"],
            dice.choice(table["commodities"]),
        )
        hand = {"deal": table["deal"], "winner": winner, "commodity": cards["name"]}
        sheet = self.api.must("POST", self.path(table["number"]) + "hands/", **hand)
        number = max(each["number"] for each in sheet["hands"] if each["winner"])
        self.hands[number] = table["number"], winner, cards
        if dice.random() < 0.2:
            # Again, as if the answer had been lost.
            self.api.send("POST", self.path(table["number"]) + "hands/", **hand)
        return True

    def correct(self, dice):
        if self.hands:
            number = dice.choice(sorted(self.hands))
            (table, _winner, cards), winner = self.hands[number], self.anyone(dice)
            path = f"{self.path(table)}hands/{number}/"
            if self.api.send("PUT", path, winner=winner, commodity=cards["name"]):
                self.hands[number] = table, winner, cards

    def take_back(self, dice):
        if self.hands:
            number = max(self.hands)
            if self.api.send("DELETE", f"{self.path(self.hands[number][0])}hands/{number}/"):
                del self.hands[number]

    def give_order(self, dice):
        self.api.send(
            "POST", "switching/", order=dice.choice(["force", "force", "call_time", "play_on"])
        )

    def have_played(self):
        return {row["player_id"] for row in self.api.rows("standings/") if row["games"]}

    def check(self):
        self.look()
        self.check_players()
        totals = Counter()
        for _table, winner, cards in self.hands.values():
            totals[winner] += cards["value"]
        for who, amount in self.penalties_in(1):
            totals[who] -= amount
        rows = self.api.rows("standings/")
        assert {row["player_id"]: int(row["points"]) for row in rows if row["games"]} == {
            row["player_id"]: totals[row["player_id"]] for row in rows if row["games"]
        }
        assert {winner for _t, winner, _c in self.hands.values()} <= {r["player_id"] for r in rows}
        for table in self.sheet["tables"]:
            assert all(each["total"] == totals[each["player_id"]] for each in table["players"])
        seated = [each["player_id"] for t in self.sheet["tables"] for each in t["players"]]
        assert len(seated) == len(set(seated))
        if any(totals[who] >= TARGET for who in seated):
            assert self.sheet["status"] != "playing", "Reaching the target ends the race"
