"""A club whose members have their own links, and several events at known times."""

from datetime import date, time

from django.test import Client

from tests.support.league import Sample
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import entering
from tournaments.events.setup.settings import create_event
from tournaments.events.timetable.scheduling import schedule_round
from tournaments.leagues.players.editing import set_own_link
from tournaments.models import Player

SATURDAY = date(2040, 3, 24)


class Members(Sample):
    def player(self, name):
        return Player.objects.get(pk=self.ids[name])

    def link(self, name):
        given = self.player(name).link
        return given or set_own_link(*self.as_owner, self.ids[name], wanted=True).link

    def own(self, name):
        return Actor(links=[self.link(name)])

    def own_browser(self, *names):
        client = Client()
        for name in names:
            client.get(f"/link/member/{self.link(name)}/")
        return client

    def new_event(self, name, *players, at=None, ready_made="", **settings):
        """Private unless it is said otherwise. With `at`, its first round is at that hour."""
        usual = {"name": name, "date": SATURDAY, "time_zone": "Europe/London"}
        event = create_event(*self.as_owner, usual | settings, ready_made=ready_made)
        if at is not None:
            schedule_round(event, self.owner, 1, 1, {"time": time(at)})
        if players:
            self.put_in(event, *players)
        return event

    def put_in(self, event, *names, confirmed=()):
        people = [entering.Person(name) for name in names]
        return entering.add_entrants(
            event, self.owner, people, checked_in=True, confirmed=confirmed
        )
