"""Events in groups, whose players are seeded by number."""

from tests.support.stages import Cup
from tournaments.events.groups.queries import members_of
from tournaments.events.seating import grouping
from tournaments.events.stages.editing import add_stage
from tournaments.events.stages.queries import find_stage
from tournaments.events.stages.rules import current_stage


class Groups(Cup):
    def __init__(self, players, groups=2, ready_made="round-robin", size=2, **settings):
        sizes = {"smallest_table": max(2, size - 1), "largest_table": size}
        super().__init__(ready_made, players, groups=groups, **sizes | settings)
        for entry in current_stage(self.event).entries.select_related("entrant"):
            entry.seed = entry.entrant.number
            entry.save()

    def members(self, order=None):
        return [self.numbers(ids) for ids in members_of(find_stage(self.event, order)).values()]

    def numbers(self, ids):
        return [int(name[1:]) for name in self.names(ids)]

    def ids(self, *numbers):
        return [self.id(f"P{number}") for number in numbers]

    def set_groups(self, *groups, confirmed=()):
        grouping.set_groups(*self.desk, 1, [self.ids(*group) for group in groups], confirmed)

    def move(self, number, group, *confirmed):
        grouping.move_to_group(*self.desk, 1, self.ids(number), group, confirmed)

    def then(self, each, top=None, **settings):
        add_stage(*self.desk, settings)
        self.change_stage(1, advance_per_group=each, advance_top=top)

    def tables(self, number):
        return [sorted(int(name[1:]) for name in at) for at in self.plan(number)[0].values()]

    def rounds(self, count, scores=None):
        for _round in range(count):
            self.round(scores=scores)

    def ranks(self):
        return " ".join(f"{r.get('group', '')}{r['rank']}:{r['label']}" for r in self.rows())
