"""An event for tests, driven through the real services."""

from contextlib import contextmanager
from decimal import Decimal
from itertools import count

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tournaments.accounts.actor import Actor
from tournaments.accounts.clubs import create_club
from tournaments.accounts.tokens import create_token
from tournaments.errors import Refused
from tournaments.events.entrants import entering
from tournaments.events.lookups import find_round, seat_plan
from tournaments.events.results import recording
from tournaments.events.results.lines import SeatEntry
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import searches, seats
from tournaments.events.setup.settings import create_event, set_scoring, update_event
from tournaments.events.standings.current import current_standings
from tournaments.models import Membership, SeatingSearch, User
from tournaments.scoring import parse_scoring, preset

NAMES = ["Ana", "Bo", "Chidi", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Lena"]
_serial = count(1)


@contextmanager
def refused(code, kind=Refused):
    with pytest.raises(kind) as caught:
        yield caught
    assert caught.value.code == code


def run_searches():
    for pk in SeatingSearch.objects.values_list("pk", flat=True):
        searches.run_search(pk)


class Evening:
    def __init__(self, ready_made="", **settings):
        self.owner = Actor(User.objects.create_user(f"owner{next(_serial)}", password="sample"))
        self.club = create_club(self.owner.user, "Sample club")
        self.event = create_event(
            self.club, self.owner, {"name": "Night", **settings}, ready_made=ready_made
        )
        self.desk = (self.event, self.owner)
        self.url = f"/events/{self.event.slug}/"
        self.api_url = f"/api/v1/events/{self.event.slug}/"

    def set(self, **settings):
        update_event(*self.desk, settings)

    def score_by(self, name=None, **keys):
        set_scoring(*self.desk, preset(name) if name else parse_scoring(keys))

    def staff(self, role):
        user = User.objects.create_user(f"{role}{next(_serial)}")
        Membership.objects.create(club=self.club, user=user, role=role)
        return Actor(user)

    def enter(self, who, checked_in=True, **details):
        if isinstance(who, int):
            who = (NAMES + [f"Player {n}" for n in range(len(NAMES), who)])[:who]
        people = [entering.Person(name, **details) for name in who]
        return entering.add_entrants(*self.desk, people, checked_in=checked_in)

    def entrant(self, name):
        return self.event.entrants.get(name=name)

    def id(self, name):
        return self.entrant(name).pk

    def phone(self, name):
        return Actor(links=[self.entrant(name).link])

    def mark(self, status, *names, confirmed=()):
        entering.set_status(*self.desk, [self.id(name) for name in names], status, confirmed)

    def seat_in_order(self, size=4):
        playing = self.event.entrants.filter(status="playing").order_by("number")
        ids = [entrant.pk for entrant in playing]
        number = lifecycle.draw_round(*self.desk, by_hand=True).number
        tables = [ids[start : start + size] for start in range(0, len(ids), size)]
        seats.set_seating(*self.desk, number, tables)
        lifecycle.publish_round(*self.desk, number)

    def draw(self, *confirmed, publish=True, **options):
        number = lifecycle.draw_round(*self.desk, seed=1, confirmed=confirmed, **options).number
        if publish:
            lifecycle.publish_round(*self.desk, number)
        return number

    def plan(self, number=1):
        """Names by table number, and the names with a bye."""
        names = dict(self.event.entrants.values_list("pk", "name"))
        tables, byes = seat_plan(find_round(self.event, number))
        return {n: [names[p] for p in ids] for n, ids in tables.items()}, [names[p] for p in byes]

    def seats(self, table, scores, number=1):
        players = seat_plan(find_round(self.event, number))[0][table]
        return [SeatEntry(p, Decimal(str(s))) for p, s in zip(players, scores, strict=False)]

    def record(self, table, scores, number=1, **options):
        entries = self.seats(table, scores, number)
        return recording.record_result(*self.desk, number, table, entries, **options)

    def report(self, name, table, scores, client_id="", revision=0):
        return recording.report_result(
            self.event,
            self.phone(name),
            1,
            table,
            self.seats(table, scores),
            client_id=client_id,
            revision=revision,
        )

    def play(self, number=1, **options):
        for table in self.plan(number)[0]:
            self.record(table, range(9, 0, -1), number, **options)

    def rows(self):
        return list(current_standings(self.event).rows)

    def column(self, key="points"):
        return {row["label"]: row[key] for row in self.rows()}

    def version(self):
        self.event.refresh_from_db()
        return self.event.version

    def browser(self, actor=None):
        client = Client()
        client.force_login(
            (actor or self.owner).user, "tournaments.accounts.backends.AnyCaseBackend"
        )
        return client

    def phone_browser(self, name):
        client = Client()
        client.get(f"/link/player/{self.entrant(name).link}/")
        return client

    def api(self, actor=None):
        client = APIClient()
        client.credentials(
            HTTP_AUTHORIZATION=f"Token {create_token((actor or self.owner).user, 't')}"
        )
        return client
