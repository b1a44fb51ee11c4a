"""A challenge ladder. The model keeps a diary of its own, and reads the rungs off it each time."""

from tests.machine.people import Entrants

SCORES = {"won": (5, 3), "lost": (3, 5), "drawn": (4, 4)}


class Ladder(Entrants):
    def __init__(self, evening, names, dice):
        super().__init__(evening, names)
        self.reach, self.swaps = dice.randint(1, 3), False
        self.api.must("PUT", "stages/", ready_made="ladder", challenge_range=self.reach)
        # By table: its challenger and defender, and how it ended for the first, if it has.
        self.diary, self.pairs, self.outcomes, self.void = [], {}, {}, set()
        self.enter([names.new() for _ in range(dice.randint(5, 8))], checked_in=False)
        self.take_the_roll()
        for _ in range(3):
            self.play_one(dice)
        self.actions = [
            *(self.play_one, self.play_one, self.challenge, self.challenge, self.any_challenge),
            *(self.record, self.record, self.correct, self.correct, self.clear, self.make_void),
            *(self.withdraw, self.arrive_late, self.leave_or_return, self.leave_or_return),
            *(self.remove, self.move, self.reorder, self.change_rule, self.penalise),
        ]

    def rungs(self):
        order = []
        for what, subject, detail in self.diary:
            if what == "joins":
                order = [*order, subject]
            elif what == "leaves":
                order = [who for who in order if who != subject]
            elif what == "put":
                others = [who for who in order if who != subject]
                order = [*others[: detail - 1], subject, *others[detail - 1 :]]
            elif self.counted(subject) == "won" and {*self.pairs[subject]} <= {*order}:
                low, high = map(order.index, self.pairs[subject])
                if high < low:
                    passed = order[high:low]
                    passed = [*passed[1:], passed[0]] if detail else passed
                    order = [*order[:high], order[low], *passed, *order[low + 1 :]]
        return order

    def counted(self, table):
        return None if table in self.void else self.outcomes.get(table)

    def waiting(self):
        return [at for at in self.pairs if at not in self.outcomes and at not in self.void]

    def take_the_roll(self):
        members = {who for who, status in self.status.items() if status != "dropped"}
        self.diary += [("leaves", who, None) for who in self.rungs() if who not in members]
        for who in sorted(members - {*self.rungs()}):
            moves = [at for at, each in enumerate(self.diary) if each[0] in ("put", "played")]
            lately = self.diary[moves[-1] :] if moves else []
            if ("leaves", who, None) in lately:
                del self.diary[moves[-1] + lately.index(("leaves", who, None))]
            else:
                self.diary.append(("joins", who, None))

    def targets(self, who):
        order = self.rungs()
        here = [each for each in order if self.status[each] != "sitting_out"]
        held = [self.pairs[at] for at in self.waiting() if {*self.pairs[at]} <= {*order}]
        busy = {each for pair in held for each in pair}
        if who not in here or who in busy:
            return []
        played = [at for what, at, _rule in self.diary if what == "played" and self.counted(at)]
        last = {each: at for at in played for each in self.pairs[at]}
        above = here[: here.index(who)][-self.reach :]
        return [x for x in above if x not in busy and last.get(x, x) != last.get(who)]

    def send_challenge(self, *pair):
        allowed = pair[1] in self.targets(pair[0])
        made = self.api.send("POST", "challenges/", challenger=pair[0], defender=pair[1])
        assert bool(made) == allowed, self.api.refusal
        if made:
            at = f"rounds/{made['round']}/tables/{made['table']}/"
            assert at not in self.pairs
            self.pairs[at] = pair
            return at
        return None

    def challenge(self, dice):
        possible = [(who, other) for who in self.rungs() for other in self.targets(who)]
        return possible and self.send_challenge(*dice.choice(possible))

    def any_challenge(self, dice):
        self.send_challenge(self.anyone(dice), self.anyone(dice))

    def play_one(self, dice):
        if table := self.challenge(dice):
            self.enter_result(dice, table)

    def enter_result(self, dice, table):
        self.outcomes[table] = outcome = dice.choice(["won", "won", "won", "lost", "drawn"])
        scores = zip(self.pairs[table], SCORES[outcome], strict=True)
        seats = [{"player": who, "score": score} for who, score in scores]
        self.api.must("PUT", table + "result/", seats=seats)
        if not any(each[:2] == ("played", table) for each in self.diary):
            self.diary.append(("played", table, self.swaps))

    def record(self, dice):
        if self.waiting():
            self.enter_result(dice, dice.choice(self.waiting()))

    def correct(self, dice):
        if played := sorted(self.outcomes.keys() - self.void):
            self.enter_result(dice, dice.choice(played))

    def clear(self, dice):
        if played := sorted(self.outcomes.keys() - self.void):
            self.api.must("DELETE", (table := dice.choice(played)) + "result/")
            del self.outcomes[table]

    def make_void(self, dice):
        if self.pairs:
            table = dice.choice(sorted(self.pairs))
            method, path = ("DELETE", "ruling/") if table in self.void else ("POST", "void/")
            self.api.must(method, table + path)
            self.void ^= {table}

    def withdraw(self, dice):
        if self.waiting():
            self.api.must("DELETE", (table := dice.choice(self.waiting())) + "challenge/")
            del self.pairs[table]

    def put(self, places):
        before, kept = self.rungs(), self.diary
        self.diary = kept + [("put", who, rung) for who, rung in places]
        if self.rungs() == before:
            self.diary = kept

    def move(self, dice):
        if order := self.rungs():
            who, rung = dice.choice(order), dice.randint(1, len(order))
            self.api.must("PATCH", "stages/1/seeds/", seeds=[{"player": who, "seed": rung}])
            self.put([(who, rung)])

    def reorder(self, dice):
        players = dice.sample(self.rungs(), dice.randint(0, len(self.rungs())))
        self.api.must("PUT", "stages/1/seeds/", players=players)
        self.put([(who, rung) for rung, who in enumerate(players, 1)])

    def change_rule(self, dice):
        self.swaps = not self.swaps
        self.api.must("PATCH", "stages/1/", swap_rungs=self.swaps)
        if dice.random() < 0.3:
            self.api.must("POST", "ladder/replay/")
            self.diary = [(*x[:2], self.swaps) if x[0] == "played" else x for x in self.diary]

    def set_status(self, who, status):
        super().set_status(who, status)
        self.take_the_roll()

    def carry_on(self, dice):
        if self.waiting():
            self.record(dice)
        elif not self.finished:
            self.finished = bool(self.api.must("POST", "finish/"))
        return not self.finished

    def have_played(self):
        return {who for at, pair in self.pairs.items() if self.counted(at) for who in pair}

    def check(self):
        self.check_players()
        self.take_the_roll()
        rows = self.api.rows("standings/")
        ranked = [(row["rank"], row["player_id"]) for row in rows if row["rank"]]
        assert ranked == list(enumerate(self.rungs(), 1))
        for row in rows:
            own = [at for at, pair in self.pairs.items() if row["player_id"] in pair]
            assert row["games"] == len([*filter(self.counted, own)])
        for rung in self.api.rows("ladder/"):
            expected = [] if self.finished else self.targets(rung["player_id"])
            assert rung["may_challenge"] == expected, rung
