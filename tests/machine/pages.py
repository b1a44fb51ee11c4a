"""Opening every page of an event, a club and a season, as every kind of visitor."""

from itertools import cycle, islice, product
from math import ceil
from random import Random

from django.test import Client
from hypothesis import note

from tests.support.routes import all_routes
from tournaments.models import OpenTable, Play, Table

ROLES = ("owner", "organiser", "scorer", "player", "projector", "member", "stranger")
# Uploads and Pit's estimate do not depend on how an event went.
_ELSEWHERE = ("/imports/", "/pit/estimate/")


def _is_page(route):
    if route.is_api or route.methods or any(part in route.template for part in _ELSEWHERE):
        return False
    return route.template == "/" or (
        route.scope in ("events", "clubs", "seasons") and route.parameters
    )


class Tour:
    """Goes round the pairs of a page and a role. So many tours have a share each, and miss none."""

    def __init__(self, index, tours):
        stops = list(product(filter(_is_page, all_routes()), ROLES))
        Random(0).shuffle(stops)
        self.stops_owed = ceil(len(stops) / tours)
        self._stops = islice(cycle(stops), index * self.stops_owed, None)

    def next_stop(self):
        self.stops_owed -= 1
        return next(self._stops)


class Visitors:
    def __init__(self, evening, league):
        self.evening, self.league = evening, league
        self.clients = {role: evening.browser(evening.staff(role)) for role in ROLES[:3]}
        self.clients |= {role: Client() for role in ROLES[3:]}
        self.clients["projector"].get(f"/link/screen/{evening.event.screen_link}/")
        self.clients["member"].get(f"/link/member/{evening.club.league.member_link}/")

    def open(self, dice, route, role):
        event, club = self.evening.event, self.evening.club
        entrant = dice.choice(list(event.entrants.order_by("pk")))
        if role == "player":
            person = entrant.members.get(position=1) if event.pairs else entrant
            self.clients[role].get(f"/link/player/{person.link}/")

        def any_of(rows, *fields):
            return dice.choice(list(rows.order_by("pk").values_list(*fields)) or [(1, 1)])

        number, table = any_of(Table.objects.filter(round__event=event), "round__number", "number")
        slugs = {"events": event.slug, "clubs": club.slug, "seasons": self.league.slug}
        path = route.template.format(
            slug=slugs.get(route.scope),
            entrant_id=entrant.pk,
            number=number,
            table_number=table,
            order=any_of(event.stages, "order")[0],
            player_id=any_of(club.players, "pk")[0],
            record=any_of(club.import_records, "pk")[0],
            night_id=any_of(club.nights, "pk")[0],
            table_id=any_of(OpenTable.objects.filter(night__club=club), "pk")[0],
            play_id=any_of(Play.objects.filter(club=club), "pk")[0],
        )
        note(f"{role} opens {path}")
        reply = self.clients[role].get(path)
        assert reply.status_code < 500
        text = "" if reply.streaming else reply.content.decode(errors="replace")
        assert not [name for name in self.league.erased if name in text], "An erased name is back"
        if role == "stranger" and route.scope == "events" and not event.public:
            assert reply.status_code in (302, 404)
        return reply.status_code
