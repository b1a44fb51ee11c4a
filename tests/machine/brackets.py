"""What changes while a bracket is in play. The model knows no graph, only what must hold of any."""

from collections import Counter, defaultdict
from fractions import Fraction

from tests.machine.tournament import seated

BRACKETS = ("bracket", "double_elimination")


class WithBracket:
    """Mixed into a tournament whose last stage is one."""

    def __init__(self, evening, names, dice, ready_made):
        super().__init__(evening, names, dice, ready_made)
        chosen = {name: dice.random() < 0.5 for name in ("third_place", "replay_final")}
        chosen |= {"open_at_once": dice.random() < 0.3}
        self.api.must("PATCH", f"stages/{len(self.stages)}/", **chosen)
        self.look()
        self.actions += [self.reseed, self.swap_places, self.give_place, *[self.finish_one] * 4]

    @property
    def in_bracket(self):
        return self.stage["format"] in BRACKETS

    def carry_on(self, dice):
        tied = [each for each in self.tables() if each[1]["tied"]]
        for each in [] if self.finished else tied:
            self.decide(dice, *each)
        return (bool(tied) and not self.finished) or super().carry_on(dice)

    def finish_one(self, dice):
        """The next tables open while the others are still playing."""
        if waiting := [each for each in self.tables() if each[1]["status"] != "accepted"]:
            number, table = dice.choice(waiting)
            if len(table["seats"]) > 1:
                self.record(dice, number, table)
                self.look()
        if self.in_bracket and not self.finished:
            self.draw(dice)

    def decide(self, dice, number, table):
        at, decision = (number, table["number"]), dice.choice(["seed", "replay", "ruling"])
        order = dice.sample(seated(table), len(table["seats"]))
        path = f"rounds/{number}/tables/{table['number']}/result/decision/"
        reply = self.api.must("POST", path, decision=decision, players=order, reason="Sample")
        if decision == "replay":
            del self.results[at]
            return
        # Too small a change to pass anyone who was ahead, so `check` holds the decision to that.
        sign = 1 if self.is_won_low(table) else -1
        for seat in reply["seats"]:
            if not seat["forfeit"]:
                self.results[at][seat["player_id"]] += Fraction(sign * seat["place"], 100)

    def draw(self, dice):
        if not self.in_bracket:
            return super().draw(dice)
        if drawn := self.api.send("POST", "rounds/"):
            assert {who for table in drawn["tables"] for who in seated(table)} <= self.playing()
            if dice.random() < 0.8:
                self.publish(drawn["number"])
        return bool(drawn)

    def change_game(self, dice):
        if not any(table["decision"] for _number, table in self.tables(drafts=True)):
            super().change_game(dice)

    def reseed(self, dice):
        field = sorted(self.field(self.stage["order"]))
        players = dice.sample(field, dice.randint(0, len(field)))
        self.api.send("PUT", f"stages/{self.stage['order']}/seeds/", players=players)

    def swap_places(self, dice):
        players = dice.sample(sorted(self.status), 2)
        self.api.send("POST", f"stages/{self.stage['order']}/swap/", players=players)

    def give_place(self, dice):
        outside = [row for row in self.api.rows("standings/") if not row["rank"]]
        who = dice.choice(outside)["player_id"] if outside else self.anyone(dice)
        self.api.send("POST", f"stages/{self.stage['order']}/places/", player=who)

    def check_stage(self, stage):
        if stage["format"] not in BRACKETS:
            return super().check_stage(stage)
        lives, own = 2 if stage["format"] == "double_elimination" else 1, defaultdict(list)
        going_on = stage["advance_per_table"] or stage["largest_table"] // 2
        losses, playing = Counter(), set()
        for number, table in self.tables(stage["order"]):
            placed = self.placed(number, table)
            for who in seated(table):
                assert who not in playing, "Nobody goes on from a table that is not decided"
                assert losses[who] < lives + table["key"].startswith("third"), "Out is out"
                own[who].append(table["key"])
                if table["status"] != "accepted" or table["tied"]:
                    playing.add(who)
                else:
                    losses[who] += placed.get(who, going_on + 1) > going_on
        rows = self.api.rows(f"standings/?stage={stage['order']}")
        rank = {row["player_id"]: row["rank"] for row in rows if row["rank"]}
        assert rank.keys() >= own.keys() - self.unranked
        out = [rank[who] for who in rank if losses[who] >= lives]
        for who in playing & rank.keys():
            if own[who][-1] != "third":
                assert rank[who] == 1 < min(out, default=2), "All who are in lead all who are out"
        return None
