"""An event that is played in rounds. Roundhouse draws the seats, and the model knows the rest."""

from collections import Counter
from itertools import combinations, pairwise

from tests.machine import model
from tests.machine.chances import Claims
from tests.machine.people import LOWEST_WINS, Entrants


def seated(table):
    return [seat["player_id"] for seat in table["seats"]]


def sides_at(table):
    """By player. Empty if everyone plays alone."""
    return {seat["player_id"]: seat["side"] for seat in table["seats"] if seat["side"]}


def partnerships(players, sides):
    return {frozenset(x for x in players if sides.get(x, -x) == sides.get(y, -y)) for y in players}


def listed(players):
    return {player["player_id"] for player in players}


class Tournament(Entrants):
    def __init__(self, evening, names, dice, ready_made):
        super().__init__(evening, names)
        self.rules, self.results, self.rounds = dice.choice(model.RULES), {}, {}
        size = 2 if ready_made in ("round-robin", "double-elimination") else dice.choice([2, 3, 4])
        sizes = {"smallest_table": max(2, size - 1), "largest_table": size}
        self.api.must("PATCH", "", planned_rounds=dice.choice([1, 2, 3]), **sizes)
        self.api.must("PUT", "scoring/", **self.rules.choice)
        self.api.must("PUT", "stages/", ready_made=ready_made)
        self.enter([names.new() for _ in range(dice.randint(4, 7 if size == 2 else 11))])
        self.look()
        self.claims = Claims()
        self.actions = [
            *(self.carry_on,) * 7,
            *(self.arrive_late, self.leave_or_return, self.leave_or_return, self.edit, self.remove),
            *(self.correct, self.correct, self.clear, self.penalise, self.change_game),
            *(self.move, self.swap, self.go_back, self.hurry, self.replace, self.follow_results),
        ]

    # What Roundhouse decides is read back after every step.

    def look(self):
        event = self.api.get("")
        self.stages = {stage["order"]: stage for stage in event["stages"]}
        self.stage = [stage for stage in event["stages"] if stage["started"]][-1]
        self.finished = bool(event["finished_at"])
        numbers = [each["number"] for each in self.api.get("rounds/")]
        self.rounds = {number: self.api.get(f"rounds/{number}/") for number in numbers}
        # Changing who sits at a table, or with whom, clears its result.
        there = {
            (n, t["number"]): partnerships(seated(t), sides_at(t))
            for n, t in self.tables(drafts=True)
        }
        self.results = {
            at: r
            for at, r in self.results.items()
            if there.get(at) == partnerships(r, getattr(r, "sides", {}))
        }

    def tables(self, stage=None, drafts=False):
        return [
            (number, table)
            for number, round_ in self.rounds.items()
            if stage in (None, round_["stage"]) and (drafts or round_["state"] != "draft")
            for table in round_["tables"]
        ]

    def rounds_of(self, stage):
        return [each for each in self.rounds.values() if each["stage"] == stage]

    def field(self, stage):
        players = self.api.get(f"stages/{stage}/players/")["players"]
        return listed(each for each in players if not each["withdrawn"])

    # The planned path.

    def carry_on(self, dice):
        """Whatever comes next. False if nothing does."""
        order = self.stage["order"]
        rounds = self.rounds_of(order)
        waiting = [
            (n, t)
            for n, t in self.tables(order)
            if (n, t["number"]) not in self.results and len(t["seats"]) > 1
        ]
        if self.finished:
            return False
        if rounds and rounds[-1]["state"] == "draft":
            number = rounds[-1]["number"]
            return self.publish(number) or self.discard(number)
        if waiting:
            for each in waiting:
                self.record(dice, *each)
            return True
        if len(rounds) < (self.stage["planned_rounds"] or 99) and self.draw(dice):
            return True
        return self.end_stage()

    def draw(self, dice):
        before = len(self.rounds_of(self.stage["order"]))
        here = self.playing() & self.field(self.stage["order"])
        if self.stage["format"] == "heats":
            here = set(dice.sample(sorted(here), max(0, len(here) - dice.randint(0, 2))))
            others = sorted(self.status.keys() - here)
            self.api.send("POST", f"heats/{before + 1}/", players=others, signed_up=False)
            self.api.send("POST", f"heats/{before + 1}/", players=sorted(here))
        seed = dice.randrange(1000)
        drawn = self.api.send("POST", "rounds/", seed=seed)
        if not drawn and self.stage["format"] != "round_robin":
            drawn = self.api.send("POST", "rounds/", seed=seed, smallest_table=2, largest_table=4)
        if drawn and self.stage["format"] == "by_hand":
            order = dice.sample(sorted(here), len(here))
            tables = [list(pair) for pair in zip(order[::2], order[1::2], strict=False)]
            path = f"rounds/{drawn['number']}/seating/"
            drawn = self.api.must("PUT", path, tables=tables, byes=order[len(tables) * 2 :])
        if drawn:
            placed = [who for table in drawn["tables"] for who in seated(table)]
            placed += listed(drawn["byes"]) | listed(drawn["sitting_out"])
            assert sorted(placed) == sorted(here), "Each who is here is drawn once, and no other"
            if dice.random() < 0.8:
                self.publish(drawn["number"])
        return bool(drawn)

    def publish(self, number):
        return bool(self.api.send("POST", f"rounds/{number}/publish/"))

    def discard(self, number):
        return bool(self.api.send("DELETE", f"rounds/{number}/"))

    def record(self, dice, number, table):
        forfeits = dice.choice([0] * 8 + [0.5, 1])
        result = {
            who: model.FORFEIT if dice.random() < forfeits else dice.randint(1, 6)
            for who in seated(table)
        }
        if sides := sides_at(table):
            scores = model.BySides(result, sides)
            result = model.BySides(result | scores.for_players(scores.of_sides()), sides)
        seats = [self.seat_entry(who, score) for who, score in result.items()]
        path = f"rounds/{number}/tables/{table['number']}/result/"
        self.api.must("PUT", path, seats=seats, revision=table["revision"])
        self.results[number, table["number"]] = result

    def seat_entry(self, who, score):
        return (
            {"player": who, "forfeit": True} if score is None else {"player": who, "score": score}
        )

    def end_stage(self):
        order = self.stage["order"]
        if order == len(self.stages):
            return bool(self.api.send("POST", "finish/"))
        while ties := self.api.get(f"stages/{order}/cut/")["ties"]:
            if not self.api.send(
                "POST", f"stages/{order}/ties/", players=ties[0]["players"], toss=True
            ):
                break
        if self.api.send("POST", f"stages/{order}/cut/"):
            self.check_cut(order, self.field(order + 1))
            return True
        return bool(self.api.send("POST", "finish/"))

    # Off the path.

    def correct(self, dice):
        if tables := [(n, table) for n, table in self.tables() if len(table["seats"]) > 1]:
            self.record(dice, *dice.choice(tables))

    def clear(self, dice):
        if tables := self.tables():
            number, table = dice.choice(tables)
            self.api.must("DELETE", f"rounds/{number}/tables/{table['number']}/result/")
            self.results.pop((number, table["number"]), None)

    def last_stage_of(self, who):
        return max(order for order in self.stages if who in self.field(order))

    def change_game(self, dice):
        if tables := self.tables(drafts=True):
            number, table = dice.choice(tables)
            game = "" if table["game"] else LOWEST_WINS
            self.api.send("PUT", f"rounds/{number}/tables/{table['number']}/game/", game=game)

    def move(self, dice):
        if self.rounds:
            number, to = dice.choice(sorted(self.rounds)[-2:]), dice.choice([1, 2, "bye", "out"])
            players = dice.sample(sorted(self.status), dice.choice([1, 1, 2]))
            to = "new" if len(players) == 2 else to
            self.api.send("POST", f"rounds/{number}/move/", players=players, to=to)

    def swap(self, dice):
        if self.rounds:
            players = dice.sample(sorted(self.status), 2)
            self.api.send("POST", f"rounds/{max(self.rounds)}/swap/", players=players)

    def go_back(self, dice):
        order = self.stage["order"]
        last = (self.rounds_of(order) or [None])[-1]
        if self.finished:
            self.api.must("POST", "reopen/")
        elif last is None:
            self.api.send("DELETE", f"stages/{order - 1}/cut/")
        elif last["state"] == "draft":
            self.discard(last["number"])
        else:
            step = "reopen" if last["state"] == "closed" and dice.random() < 0.5 else "unpublish"
            self.api.send("POST", f"rounds/{last['number']}/{step}/")

    def hurry(self, dice):
        """On to the next round or stage, whatever is missing."""
        step = dice.choice(["close", "draw", "draw", "end"])
        if step == "close" and self.rounds:
            self.api.send("POST", f"rounds/{max(self.rounds)}/close/")
        elif step == "draw" and not self.finished:
            self.draw(dice)
        else:
            self.end_stage()

    def replace(self, dice):
        reply = self.api.send("POST", "alternates/", player=self.anyone(dice))
        if reply and reply["alternate"]:
            assert reply["alternate"] in self.field(self.stage["order"])

    def follow_results(self, dice):
        path = f"stages/{self.stage['order']}/players/"
        self.api.send("POST", path, follow_results=dice.random() < 0.7)

    # What must hold.

    def placed(self, number, table):
        result = self.results.get((number, table["number"]), {})
        return model.places(result, self.is_won_low(table))

    def is_won_low(self, table):
        return table["game"] == LOWEST_WINS

    def expected(self, stage):
        rounds = []
        for round_ in self.rounds_of(stage):
            if round_["state"] != "draft":
                results = [
                    (result, self.is_won_low(table))
                    for table in round_["tables"]
                    if (result := self.results.get((round_["number"], table["number"])))
                ]
                rounds.append((results, listed(round_["byes"])))
        return model.totals(rounds, self.rules, self.penalties_in(stage))

    def check(self):
        self.look()
        self.check_players()
        for number, table in self.tables():
            shown = {s["player_id"]: s["place"] for s in table["seats"] if not s["forfeit"]}
            if (number, table["number"]) in self.results:
                assert (table["status"], shown) == ("accepted", self.placed(number, table))
            else:
                self.check_unfinished(number, table)
        for order, stage in self.stages.items():
            if stage["started"]:
                self.check_stage(stage)
            if stage["format"] == "round_robin":
                met = Counter(
                    pair
                    for _n, t in self.tables(order)
                    for pair in combinations(sorted(seated(t)), 2)
                )
                assert set(met.values()) <= {1}, "A round robin has no rematch"
        self.check_overall()
        self.claims.check(self.evening.event)

    def check_unfinished(self, number, table):
        assert table["status"] == "open"

    def check_stage(self, stage):
        expected = self.expected(stage["order"])
        rows = {r["player_id"]: r for r in self.api.rows(f"standings/?stage={stage['order']}")}
        assert {who for who, row in expected.items() if row["games"]} <= rows.keys()
        for who, row in rows.items():
            assert row["games"] == expected[who]["games"], row
            assert model.is_shown_as(expected[who]["points"], row["points"]), (expected[who], row)
            assert (row["rank"] is None) == (who in self.unranked), row
        if stage["format"] == "knockout":
            return
        may_part = self.may_part_the_level(stage)
        for players in self.ranked_together(stage, rows):
            keys = {who: self.key(expected[who]) for who in players - self.unranked}
            for who, rank in model.ranks(keys).items():
                level = list(keys.values()).count(keys[who]) - 1 if may_part else 0
                assert rank <= rows[who]["rank"] <= rank + level, rows[who]

    def ranked_together(self, stage, rows):
        return [rows.keys()]

    def may_part_the_level(self, stage):
        """Whether something that the model does not know can separate those whom it has level."""
        return not self.rules.whole

    def key(self, totals):
        return tuple(totals[metric] for metric in self.rules.rank_by)

    def check_cut(self, order, through):
        assert not through & self.unranked
        assert "dropped" not in {self.status[who] for who in through}
        able = {who for who in self.field(order) - self.unranked if self.status[who] != "dropped"}
        if self.stages[order]["format"] != "knockout":
            expected = self.expected(order)
            last_in = min(self.key(expected[who]) for who in through)
            left_out = [who for who in able - through if self.has_played(order, who)]
            assert all(self.key(expected[who]) <= last_in for who in left_out)
            return
        for number, table in self.deciding_tables(order):
            placed = self.placed(number, table)
            if len(table["seats"]) == 1:
                assert able & set(seated(table)) <= through, "Whoever is left alone goes on"
                continue
            if (number, table["number"]) not in self.results:
                continue  # Its players were level, and `end_stage` had a toss for them.
            assert through & set(seated(table)) <= placed.keys(), "Only those who played go on"
            for out in able & placed.keys() - through:
                assert all(placed[out] >= placed[who] for who in through & placed.keys())

    def deciding_tables(self, stage):
        """A knock-out that is played over several rounds is not decided by any one of them."""
        return self.tables(stage) if len(self.rounds_of(stage)) == 1 else []

    def has_played(self, stage, who):
        return any(who in self.placed(*each) for each in self.tables(stage))

    def have_played(self):
        return {who for each in self.tables() for who in self.placed(*each)}

    def check_overall(self):
        rows = self.api.rows("standings/")
        assert len(listed(rows)) == len(rows)
        assert self.have_played() <= listed(rows)
        ranked = [row for row in rows if row["rank"]]
        assert not listed(ranked) & self.unranked
        for position, (above, row) in enumerate(pairwise(ranked), start=2):
            assert row["rank"] in (above["rank"], position)
            assert row.get("stage", 1) <= above.get("stage", 1), "Who went further comes first"
        if self.stage["format"] == "knockout":
            self.check_knockout({row["player_id"]: row["rank"] for row in ranked})

    def check_knockout(self, rank):
        order = self.stage["order"]
        if order == len(self.stages):
            assert len({frozenset(seated(t)) for _n, t in self.tables(order)}) <= 1, "One final"
        byes = {
            who for r in self.rounds_of(order) if r["state"] != "draft" for who in listed(r["byes"])
        }
        for number, table in self.deciding_tables(order):
            placed = {who: p for who, p in self.placed(number, table).items() if who in rank}
            for one, other in combinations(sorted(placed, key=placed.get), 2):
                assert placed[one] == placed[other] or rank[one] < rank[other]
            beaten = [who for who, place in placed.items() if place > 1]
            for who in byes & rank.keys() & self.playing():
                assert all(rank[who] < rank[out] for out in beaten), "A bye is above the beaten"
