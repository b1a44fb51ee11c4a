"""Any format, with partners. `Tournament` enters results by whatever sides a table has."""

from tests.machine.tournament import seated


class WithSides:
    """Mixed into a tournament."""

    def __init__(self, evening, names, dice, ready_made):
        super().__init__(evening, names, dice, ready_made)
        self.enter([names.new() for _ in range(4)])
        self.api.must("PATCH", "stages/1/", sides="2v2")
        self.look()
        self.actions += [self.change_partners, self.change_sides]

    def change_partners(self, dice):
        if tables := [each for each in self.tables(drafts=True) if len(each[1]["seats"]) > 1]:
            number, table = dice.choice(tables)
            self.api.send("POST", f"rounds/{number}/swap/", players=dice.sample(seated(table), 2))

    def change_sides(self, dice):
        sides = dice.choice(["", "2v2", "one-v-rest", "two-sides"])
        self.api.send("PATCH", f"stages/{self.stage['order']}/", sides=sides)
