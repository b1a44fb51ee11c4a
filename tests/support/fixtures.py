"""A league of fixtures for tests. Whoever was entered earlier wins."""

from collections import Counter
from decimal import Decimal
from itertools import combinations

from tests.support.evening import NAMES, Evening
from tournaments.events.due.queries import due_tables_of, fixtures_data
from tournaments.events.fixtures.drawing import draw_fixtures
from tournaments.events.fixtures.withdrawing import withdraw_player
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result


def names_at(table):
    return sorted(seat["player"] for seat in table["seats"])


class Season(Evening):
    def __init__(self, players, size=2, draw=True, **settings):
        super().__init__("fixtures", smallest_table=size, largest_table=size, **settings)
        if size == 2:
            self.score_by("win-draw")
        self.enter(players)
        if draw:
            self.publish()

    def publish(self, *confirmed, **options):
        draw_fixtures(*self.desk, seed=1, confirmed=confirmed, **options)

    def fixtures(self, *names):
        """Each with its round's number, among those that have all these players."""
        listed = fixtures_data(self.event, due_tables_of(self.event), unconfirmed=True)
        return [(number, table) for number, table in listed if {*names} <= {*names_at(table)}]

    def where(self, *names):
        number, table = self.fixtures(*names)[0]
        return number, table["number"]

    def statuses(self, *names):
        return Counter(table["status"] for _number, table in self.fixtures(*names))

    def meetings(self):
        return Counter(pair for _n, at in self.fixtures() for pair in combinations(names_at(at), 2))

    def games(self):
        return Counter(name for _number, table in self.fixtures() for name in names_at(table))

    def play_out(self, *names, most=None):
        to_play = [each for each in self.fixtures(*names) if each[1]["status"] == "open"]
        for number, table in to_play[:most]:
            seats = [
                SeatEntry(x["player_id"], forfeit=True)
                if x["forfeit"]
                else SeatEntry(x["player_id"], Decimal(50 - NAMES.index(x["player"])))
                for x in table["seats"]
            ]
            record_result(*self.desk, number, table["number"], seats)

    def withdraw(self, name, strike):
        withdraw_player(*self.desk, self.id(name), strike=strike)
