"""A league of fixtures, whose results come in any order, among rulings and withdrawals."""

from collections import Counter
from datetime import date, timedelta
from itertools import combinations

from tests.machine.model import FORFEIT
from tests.machine.tournament import Tournament, seated


class AsFixtures(Tournament):
    """`results` is what counts, which follows from what was `entered` and what has been ruled."""

    def __init__(self, evening, names, dice, ready_made):
        self.entered, self.forfeits, self.void, self.left, self.due = {}, {}, set(), {}, {}
        super().__init__(evening, names, dice, ready_made)
        self.draw(dice)
        self.look()
        self.actions = [
            *(self.carry_on, self.correct, self.correct, self.correct, self.clear, self.penalise),
            *(self.extend, self.give_walkover, self.make_void, self.undo_ruling, self.edit) * 2,
            *(self.withdraw, self.withdraw, self.leave_or_return, self.bring_back),
            *(self.arrive_late, self.draw),
        ]

    def look(self):
        super().look()
        self.left = {who: how for who, how in self.left.items() if self.status[who] == "dropped"}
        self.results = {
            (number, table["number"]): result
            for number, table in self.tables()
            if (result := self.counted(number, table))
        }

    def struck_at(self, table):
        return {who for who in seated(table) if self.left.get(who) == "struck"}

    def absent_at(self, number, table):
        ruled = self.forfeits.get((number, table["number"]), set())
        return ruled | (self.left.keys() & seated(table))

    def is_void(self, number, table):
        others = len(table["seats"]) - len(self.struck_at(table))
        return (number, table["number"]) in self.void or others < 2

    def counted(self, number, table):
        if self.is_void(number, table):
            return None
        if entered := self.entered.get((number, table["number"])):
            return entered | dict.fromkeys(self.struck_at(table), FORFEIT)
        absent = self.absent_at(number, table)
        if len(table["seats"]) - len(absent) < 2:
            return {who: FORFEIT if who in absent else 1 for who in seated(table)}
        return None

    def any_table(self, dice, *, to_play=False):
        """Its round's number, itself and its path. None if there is none."""
        listed = [
            (number, table, f"rounds/{number}/tables/{table['number']}/")
            for number, table in self.tables()
            if table["status"] == "open" or (table["status"] != "void" and not to_play)
        ]
        return dice.choice(listed) if listed else None

    def carry_on(self, dice):
        if self.finished:
            return False
        waiting = [each for each in self.tables() if each[1]["status"] == "open"]
        for each in dice.sample(waiting, min(len(waiting), 4)):
            self.record(dice, *each)
        return bool(waiting) or self.draw(dice) or self.end_stage()

    def draw(self, dice):
        if not self.api.send("POST", "rounds/", seed=dice.randrange(1000)):
            return False
        self.status |= {who: "playing" for who, was in self.status.items() if was == "registered"}
        self.look()
        games = Counter(who for _number, table in self.tables() for who in seated(table))
        assert self.playing() <= games.keys()
        if self.stage["largest_table"] == 2:
            met = Counter(frozenset(seated(table)) for _number, table in self.tables())
            assert {met[frozenset(pair)] for pair in combinations(self.playing(), 2)} == {1}
        return True

    def record(self, dice, number, table):
        super().record(dice, number, table)
        at = number, table["number"]
        self.entered[at] = self.results[at] | dict.fromkeys(self.struck_at(table), FORFEIT)

    def correct(self, dice):
        if found := self.any_table(dice):
            self.record(dice, *found[:2])

    def clear(self, dice):
        if (found := self.any_table(dice)) and not self.absent_at(*found[:2]):
            number, table, path = found
            self.api.must("DELETE", f"{path}result/")
            self.entered.pop((number, table["number"]), None)

    def extend(self, dice):
        if found := self.any_table(dice, to_play=True):
            number, table, path = found
            day = date.fromisoformat(table["due"]["on"]) + timedelta(dice.randint(-30, 30))
            if self.api.send("PUT", f"{path}due/", due_on=str(day)):
                self.due[number, table["number"]] = str(day)

    def give_walkover(self, dice):
        if found := self.any_table(dice, to_play=True):
            number, table, path = found
            ruled = dice.sample(seated(table), dice.randint(1, len(table["seats"])))
            self.api.must("POST", f"{path}walkover/", forfeits=ruled)
            self.forfeits.setdefault((number, table["number"]), set()).update(ruled)

    def make_void(self, dice):
        if found := self.any_table(dice):
            number, table, path = found
            self.api.must("POST", f"{path}void/", revision=table["revision"])
            self.void.add((number, table["number"]))

    def undo_ruling(self, dice):
        if ruled := sorted(self.void | self.forfeits.keys()):
            number, table = at = dice.choice(ruled)
            self.api.must("DELETE", f"rounds/{number}/tables/{table}/ruling/")
            if at in self.void:
                self.void.remove(at)
            else:
                del self.forfeits[at]

    def withdraw(self, dice):
        who, how = self.anyone(dice), dice.choice(["struck", "walkovers"])
        if self.api.send("PUT", f"players/{who}/withdrawal/", strike=how == "struck"):
            self.status[who], self.left[who] = "dropped", how

    def bring_back(self, dice):
        if self.left:
            self.set_status(dice.choice(sorted(self.left)), "playing")

    def check_unfinished(self, number, table):
        assert table["status"] == ("void" if self.is_void(number, table) else "open")
        assert {*table["due"]["absent"]} == self.absent_at(number, table)
        usual = self.rounds[number]["date"]
        assert table["due"]["on"] == self.due.get((number, table["number"]), usual)
