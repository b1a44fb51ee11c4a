"""A tournament whose first stage is in groups, each of which the model ranks by itself."""

from itertools import pairwise
from string import ascii_uppercase

from tests.machine import model
from tests.machine.people import LOWEST_WINS
from tests.machine.tournament import Tournament, listed, seated


class InGroups(Tournament):
    def __init__(self, evening, names, dice, ready_made):
        super().__init__(evening, names, dice, ready_made)
        self.enter([names.new() for _ in range(5)])
        each = dice.choice([1, 2]) if len(self.stages) > 1 else None
        top = each and dice.choice([None, 2 * each + 1])
        self.api.must("PATCH", "stages/1/", groups=2, advance_per_group=each, advance_top=top)
        self.look()
        self.actions += [self.regroup, self.regroup, self.split]

    def look(self):
        super().look()
        groups = self.api.get("stages/1/groups/")["groups"]
        self.groups = dict(zip(ascii_uppercase, map(set, groups), strict=False))

    def regroup(self, dice):
        group = dice.choice([1, 2])
        self.api.send("PATCH", "stages/1/groups/", players=[self.anyone(dice)], group=group)

    def split(self, dice):
        how = dice.choice(["snake", "random", "teams_apart"])
        self.api.send("POST", "stages/1/groups/", split=how)

    def draw(self, dice):
        before = set(self.rounds)
        if drawn := super().draw(dice):
            self.look()
            for number, table in self.tables(1, drafts=True):
                if number not in before:
                    assert any({*seated(table)} <= group for group in self.groups.values())
        return drawn

    def expected(self, stage):
        """A table counts in the group of each of its players, since one may have moved."""
        if stage != 1 or not any(self.groups.values()):
            return super().expected(stage)
        totals = model.totals([], self.rules, [])
        for group in self.groups.values():
            rounds = [
                (self.results_with(round_, group), listed(round_["byes"]) & group)
                for round_ in self.rounds_of(1)
                if round_["state"] != "draft"
            ]
            own = model.totals(rounds, self.rules, self.penalties_in(1))
            totals |= {who: own[who] for who in group}
        return totals

    def results_with(self, round_, players):
        return [
            (result, table["game"] == LOWEST_WINS)
            for table in round_["tables"]
            if players
            & (result := self.results.get((round_["number"], table["number"]), {})).keys()
        ]

    def ranked_together(self, stage, rows):
        if stage["order"] != 1 or not any(self.groups.values()):
            return super().ranked_together(stage, rows)
        assert all(who in self.groups[row["group"]] for who, row in rows.items())
        return [group & rows.keys() for group in self.groups.values()]

    def may_part_the_level(self, stage):
        return super().may_part_the_level(stage) or bool(self.api.get("stages/1/cut/")["rulings"])

    def check_cut(self, order, through):
        if order != 1:
            return super().check_cut(order, through)
        assert not through & self.unranked
        assert "dropped" not in {self.status[who] for who in through}
        expected, each = self.expected(1), self.stages[1]["advance_per_group"]
        assert len(through) <= max(2 * each, self.stages[1]["advance_top"] or 0)
        for group in self.groups.values():
            able = {who for who in group - self.unranked if self.status[who] != "dropped"}
            left_out = [who for who in able - through if self.has_played(1, who)]
            assert len(through & group) >= each or not left_out
            for who in through & group:
                assert all(self.key(expected[out]) <= self.key(expected[who]) for out in left_out)
        return None

    def check_overall(self):
        if self.stage["order"] > 1:
            super().check_overall()
            assert not any("group" in row for row in self.api.rows("standings/"))
        else:
            rows = self.api.rows("standings/")
            assert rows == self.api.rows("standings/?stage=1")
            across = self.api.rows("standings/?across_groups=true")
            overall = {row["player_id"]: row["rank"] for row in across}
            for above, row in pairwise(row for row in rows if row["rank"]):
                if above.get("group") == row.get("group"):
                    gap = overall[row["player_id"]] - overall[above["player_id"]]
                    assert gap > 0 if row["rank"] > above["rank"] else gap == 0
