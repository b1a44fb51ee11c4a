"""Tables that play a series."""

from decimal import Decimal
from itertools import count

from tests.support.evening import Evening
from tournaments.events.lookups import find_round
from tournaments.events.results import recording
from tournaments.events.results.lines import SeatEntry
from tournaments.events.rounds.data import round_data
from tournaments.scoring import GameScore

_LETTERS = {"W": GameScore(None, "won"), "D": GameScore(None, "drawn"), "": GameScore()}
_serial = count()


class SeriesTable(Evening):
    """Ana and Bo, or more, at one table. A game is "88-70", or only who won it: "W-" or "-W"."""

    def __init__(self, size=2, games_to_win=2, **settings):
        sizes = {"smallest_table": size, "largest_table": size}
        super().__init__(games_to_win=games_to_win, **sizes, **settings)
        self.enter(size)
        self.seat_in_order(size)
        self.players = [seat["player_id"] for seat in self.table["seats"]]

    @property
    def table(self):
        self.event.refresh_from_db()
        return round_data(self.event, find_round(self.event, 1), unconfirmed=True)["tables"][0]

    @property
    def state(self):
        table = self.table
        return table["status"], "-".join(seat["score"] or "" for seat in table["seats"])

    def entries(self, games, won=None, forfeit=None):
        cells = [[_LETTERS.get(x) or GameScore(Decimal(x)) for x in g.split("-")] for g in games]
        return [
            SeatEntry(
                player,
                won and Decimal(won[seat]),
                forfeit=seat == forfeit,
                games=[game[seat] for game in cells],
            )
            for seat, player in enumerate(self.players)
        ]

    def at_desk(self, *games, won=None, forfeit=None, **options):
        entries = self.entries(games, won, forfeit)
        return recording.record_result(*self.desk, 1, 1, entries, **options)

    def from_phone(self, name, *games, won=None, revision=None, **options):
        return recording.report_result(
            *(self.event, self.phone(name), 1, 1, self.entries(games, won)),
            client_id=f"sent{next(_serial)}",
            revision=self.table["revision"] if revision is None else revision,
            **options,
        )
