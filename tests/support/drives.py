"""Events in which partners change, with players called A, B, C and so on."""

from string import ascii_uppercase

from tests.support.evening import Evening
from tournaments.events.lookups import find_round
from tournaments.events.rounds import lifecycle
from tournaments.events.seating.report import seating_report
from tournaments.events.seating.seats import set_seating


class Drive(Evening):
    def __init__(self, ready_made, players, **settings):
        super().__init__(ready_made, **settings)
        self.enter(ascii_uppercase[:players])

    def seat(self, *tables):
        """A table "ACBD" is A and B against C and D."""
        number = lifecycle.draw_round(*self.desk, by_hand=True).number
        set_seating(*self.desk, number, [[self.id(name) for name in table] for table in tables])
        lifecycle.publish_round(*self.desk, number)

    def win(self, *tables, number=1, scores=(9, 4)):
        for table in tables or self.plan(number)[0]:
            self.record(table, scores * 2, number)

    def round(self):
        self.win(number=(number := self.draw()))
        return number

    def sides(self, number):
        """Such as ["AB v CD"], however the tables have been turned."""
        return [
            " v ".join(sorted("".join(sorted(table[side::2])) for side in (0, 1)))
            for table in self.plan(number)[0].values()
        ]

    def review(self, number):
        return seating_report(find_round(self.event, number))
