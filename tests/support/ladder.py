"""A ladder for tests, whose players are called A, B, C and so on."""

from tests.support.evening import Evening
from tournaments.events.ladder import challenges, placing
from tournaments.events.ladder.reading import ladder_of
from tournaments.events.stages.rules import current_stage


class Climbers(Evening):
    """Nobody is checked in, which a ladder does not ask for."""

    def __init__(self, names="ABCDE", **settings):
        super().__init__("ladder", **settings)
        self.enter(names, checked_in=False)

    def ladder(self):
        return ladder_of(current_stage(self.event))

    def order(self):
        ranked = [row for row in self.rows() if row["rank"]]
        assert [row["rank"] for row in ranked] == list(range(1, len(ranked) + 1))
        return "".join(row["label"] for row in ranked)

    def challenge(self, pair, actor=None):
        """Such as "EB", for E challenging B."""
        return challenges.make_challenge(self.event, actor or self.owner, *map(self.id, pair))

    def decide(self, table, *scores):
        self.record(table.number, scores or (1, 0), table.round.number)

    def played(self, pair, *scores):
        """By default, the challenger wins."""
        self.decide(table := self.challenge(pair), *scores)
        return table

    def withdraw(self, table, actor=None, confirmed=()):
        where = table.round.number, table.number
        challenges.withdraw_challenge(self.event, actor or self.owner, *where, confirmed)

    def away(self, name, away=True, actor=None):
        challenges.set_away(self.event, actor or self.owner, self.id(name), away=away)

    def set_rungs(self, names):
        placing.set_rungs(*self.desk, 1, [*map(self.id, names)])

    def move(self, **rungs):
        placing.move_to_rungs(*self.desk, 1, {self.id(name): to for name, to in rungs.items()})
