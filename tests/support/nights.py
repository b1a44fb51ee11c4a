"""Club nights for tests, driven through the real services."""

from datetime import time
from decimal import Decimal

from tests.support.league import Sample
from tournaments.accounts.club_time import club_today
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat
from tournaments.nights import allotting, chairs, offers, planning, playing
from tournaments.nights.access import Sender
from tournaments.nights.board import board_of
from tournaments.nights.lookups import find_night

CATAN = {"game": "Catan", "fewest": 2, "most": 3}


def table_tonight(sample, every_weeks=0, **offer):
    desk = Sender(*sample.as_owner, confirmed=["overlap"])
    night = planning.create_night(desk, club_today(sample.club), time(19), every_weeks=every_weeks)
    return offers.offer_table(desk, night.pk, CATAN | offer)


def busy_night(sample):
    """With a row in each of a night's tables."""
    desk, ids = Sender(*sample.as_owner, confirmed=["overlap"]), sample.ids
    table = table_tonight(sample, every_weeks=8, host=ids["Ana"], repeats=True, note="Bring dice")
    chairs.join(desk, table.pk, ids["Bo"])
    allotting.rank_games(desk, table.night_id, [table.game_id], ids["Chidi"])
    playing.log_result(desk, table.pk, scores(sample, Ana=10, Bo=7))


def scores(sample, game="Catan", **scored):
    seats = [EnteredSeat(sample.ids[name], Decimal(score)) for name, score in scored.items()]
    return EnteredPlay(game, None, seats)


class ClubNight(Sample):
    """A weekly night at 19:00, of which `night` is today's."""

    def __init__(self):
        super().__init__()
        self.night = planning.create_night(
            self.by(), club_today(self.club), time(19), every_weeks=1
        )

    def by(self, name=None, *confirmed):
        """The owner, or a member who holds the club's link and says that they are `name`."""
        if name is None:
            return Sender(*self.as_owner, confirmed=confirmed)
        return Sender(self.club, self.member, self.ids[name], confirmed)

    def offer(self, *joining, by=None, night=None, **offer):
        table = offers.offer_table(
            self.by(by, "same_game"), (night or self.night).pk, CATAN | offer
        )
        for name in joining:
            chairs.join(self.by(name), table.pk)
        return table

    def rank(self, name, *tables):
        allotting.rank_games(self.by(name), self.night.pk, [table.game_id for table in tables])

    def board(self, night=None):
        found = find_night(self.club, (night or self.night).pk)
        return board_of(found, labels(self.club.pk, Audience.STAFF))

    def at(self, table):
        """Who sits, and who waits."""
        card = self.board(table.night).card_of(table)
        return [each.label for each in card.seated], [each.label for each in card.waiting]

    def nights(self):
        return list(self.club.nights.order_by("usual_day"))
