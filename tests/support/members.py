"""A club whose members have their own links, and several events at known times."""

import re
from collections import namedtuple
from datetime import date, time
from decimal import Decimal

from django.test import Client

from tests.support.league import Sample
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import entering
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import report_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.setup.settings import create_event
from tournaments.events.timetable.scheduling import schedule_round
from tournaments.leagues.players.editing import set_own_link
from tournaments.models import Player, Table
from tournaments.nights.access import Sender
from tournaments.nights.offers import offer_table

SATURDAY = date(2040, 3, 24)
Form = namedtuple("Form", "action fields")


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

    def fixture(self, name, opponent, due_on):
        """An event of its own, in which Ana has one table to play."""
        sizes = {"smallest_table": 2, "largest_table": 2}
        event = self.new_event(name, "Ana", opponent, date=None, **sizes)
        publish_round(event, self.owner, draw_round(event, self.owner, seed=1).number)
        Table.objects.filter(round__event=event).update(due_on=due_on)
        return event

    def send_result(self, event, sender):
        """In which Ana wins."""
        ids = event.entrants.order_by("number").values_list("pk", flat=True)
        seats = [SeatEntry(pk, Decimal(2 - index)) for index, pk in enumerate(ids)]
        report_result(event, self.own(sender), 1, 1, seats, client_id="", revision=0)

    def calendar(self, name):
        self.own_browser(name).post(f"{self.home}do/make-my-calendar/", {"member": self.ids[name]})
        return f"/link/my-calendar/{self.player(name).calendar_link}/"

    def form_on(self, phone, action):
        """The address and the hidden fields of a form on the member's page."""
        page = phone.get(f"{self.home}me/").text
        found = re.search(rf'action="([^"]+/do/{action}/)"(.*?)</form>', page, re.DOTALL)
        return Form(found[1], dict(re.findall(r'"hidden" name="(\w+)" value="(.*?)"', found[2])))

    def night(self, day):
        return self.club.nights.create(day=day, usual_day=day, time=time(19))

    def offer(self, night, game, host, hour, most=4):
        offer = {"game": game, "fewest": 1, "most": most, "time": time(hour)}
        sender = Sender(self.club, self.own(host))
        return offer_table(sender, night.pk, offer | {"host": self.ids[host]})
