"""A club's league for tests, driven through the real services."""

from datetime import date
from decimal import Decimal

from django.test import Client

from tests.support.evening import NAMES, Evening
from tournaments.accounts.actor import Actor
from tournaments.leagues.change import league_of
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.plays import adding
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons.editing import create_season
from tournaments.leagues.seasons.standings import season_table
from tournaments.models import Player, Rating

DAY = date(2024, 3, 1)


class Sample(Evening):
    """Ana to Hana are the club's players. Its one event is public, and has nobody in it yet."""

    def __init__(self):
        super().__init__(public=True, date=DAY)
        self.as_owner = (self.club, self.owner)
        self.ids = {n: Player.objects.create(club=self.club, name=n).pk for n in NAMES[:8]}
        self.home = f"/clubs/{self.club.slug}/"

    @property
    def member(self):
        return Actor(links=[league_of(self.club).member_link])

    def member_browser(self):
        client = Client()
        client.get(f"/link/member/{league_of(self.club).member_link}/")
        return client

    def new_play(self, game="Catan", day=DAY, key="", note="", **scores):
        seats = [adding.NewSeat(self.ids[name], Decimal(score)) for name, score in scores.items()]
        return adding.NewPlay(game, day, seats, key, note)

    def add(self, *arguments, season=None, **scores):
        added = adding.add_plays(
            *self.as_owner, [self.new_play(*arguments, **scores)], season=season
        )
        assert added.skipped == []
        return added.added[0]

    def season(self, **settings):
        return create_season(*self.as_owner, {"name": "Spring", **settings})

    def table(self, season):
        recount(self.club)
        season.refresh_from_db()
        return season_table(season, labels(self.club.pk, Audience.STAFF))

    def totals(self, season, key="points"):
        return {row["player"]: row[key] for row in self.table(season).data()}

    def ratings(self):
        """By name, and by game or None for overall."""
        recount(self.club)
        names = dict(self.club.players.values_list("pk", "name"))
        games = dict(self.club.games.values_list("pk", "name"))
        return {
            (names[r.player_id], games.get(r.game_id)): (r.mu, r.sigma, r.games, r.wins)
            for r in Rating.objects.filter(tally__league__club=self.club)
        }
