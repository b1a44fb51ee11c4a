"""A bracket for tests, run through the API as a script would. P1 is the top seed."""

from tests.support.evening import Evening
from tournaments.events.format import format_of
from tournaments.events.stages.rules import current_stage


class Draw(Evening):
    def __init__(self, players, ready_made="bracket", **settings):
        super().__init__(ready_made, **settings)
        entrants = self.enter([f"P{number}" for number in range(1, players + 1)])
        self.client = self.api()
        self.send("PUT", "stages/1/seeds/", players=[each.pk for each in entrants])

    def send(self, method, path, expect=None, **body):
        """`expect` is the code of a refusal."""
        reply = getattr(self.client, method.lower())(self.api_url + path, body, format="json")
        data = reply.json()
        assert (data["code"] if reply.status_code >= 400 else None) == expect, data
        return data

    def open(self):
        """Draw and publish what is ready. Returns its tables, as in “1-8”."""
        number = self.draw()
        return [self.pairing(names) for names in self.plan(number)[0].values()]

    @staticmethod
    def pairing(names):
        return "-".join(name[1:] for name in names)

    def bracket(self):
        return format_of(current_stage(self.event)).bracket(drafts=True)

    def tables(self, *statuses):
        names = dict(self.event.entrants.values_list("pk", "name"))
        listed = self.bracket().having(*statuses)
        return [self.pairing(sorted(names[p] for p in table.players)) for table in listed]

    def path(self, *players):
        """Of the latest table at which these players met."""
        ids = {self.id(f"P{number}") for number in players}
        drawn = [each for each in self.bracket().drawn.values() if {*each.players} == ids]
        table = max(drawn, key=lambda each: each.round)
        return f"rounds/{table.round}/tables/{table.number}/"

    def finish(self, *players, scores=None, forfeits=(), expect=None, **more):
        """The winner comes first."""
        seats = [
            {"player": f"P{number}"}
            | ({"forfeit": True} if number in forfeits else {"score": score})
            for number, score in zip(players, scores or range(9, 0, -1), strict=False)
        ]
        return self.send("PUT", self.path(*players) + "result/", expect, seats=seats, **more)

    def seeds_hold(self):
        """To the end."""
        while not self.bracket().is_complete:
            if self.tables("ready"):
                self.open()
            for table in self.tables("open"):
                self.finish(*sorted(map(int, table.split("-"))))

    def ranks(self):
        return {int(name[1:]): rank for name, rank in self.column("rank").items()}
