"""The projector's socket. Like a league's, it says only that something has changed."""

from tournaments.accounts.actor import Actor
from tournaments.leagues.live import LeagueConsumer
from tournaments.live.sockets import Admission
from tournaments.nights.access import screen_league


class NightScreenConsumer(LeagueConsumer):
    def admit(self, actor: Actor, name: str) -> Admission:
        league = screen_league(name, actor)
        return Admission(league.pk, None, league.edition, league.access_version)
