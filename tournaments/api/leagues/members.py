"""A member's own page, and everyone's own links."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.actor import require
from tournaments.api.inputs import PagingInput
from tournaments.api.leagues.base import LeagueView
from tournaments.api.leagues.outputs import RatingOutput
from tournaments.api.outputs import Output, page_of
from tournaments.api.views.base import paged
from tournaments.leagues.players.editing import find_player
from tournaments.members.links import issue_missing_links, named_players
from tournaments.members.nights import OWN
from tournaments.members.overview import overview_of
from tournaments.members.tables import KINDS, STATES
from tournaments.models import EntrantStatus, Player, Role


class _OfAnEvent(Output):
    event = s.SlugField(source="event.slug")
    name = s.CharField(source="event.name")


class MembersTableOutput(_OfAnEvent):
    round = s.IntegerField(source="table.round.number")
    table = s.IntegerField(source="table.number")
    revision = s.IntegerField(source="table.revision")
    kind = s.ChoiceField(KINDS)
    state = s.ChoiceField(STATES)
    others = s.ListField(child=s.CharField())
    due_on = s.DateField(source="table.due_on", allow_null=True)
    overdue = s.BooleanField(source="is_overdue")
    agreed_at = s.DateTimeField(allow_null=True)
    result = s.CharField(help_text="In words, if one has been sent.")


class CommitmentOutput(Output):
    title = s.CharField()
    day = s.DateField(source="span.day", help_text="On the club's own calendar.")
    all_day = s.BooleanField(source="span.all_day")
    start = s.DateTimeField(source="span.start")
    end = s.DateTimeField(source="span.end")
    place = s.CharField()
    tentative = s.BooleanField(help_text="They are on its waiting list.")
    path = s.CharField(help_text="Of its page.")


class MembersNightTableOutput(Output):
    id = s.IntegerField(source="card.table.pk")
    game = s.CharField(source="card.table.game.name")
    time = s.TimeField()
    own = s.ChoiceField(OWN)
    free = s.IntegerField(source="card.free")
    others = s.ListField(child=s.CharField())


class MembersNightOutput(Output):
    id = s.IntegerField(source="night.pk")
    day = s.DateField(source="night.day")
    tonight = s.BooleanField()
    tables = MembersNightTableOutput(many=True)


class OpenEventOutput(_OfAnEvent):
    date = s.DateField(source="event.date", allow_null=True)
    places_left = s.IntegerField(allow_null=True)


class MembersEventOutput(_OfAnEvent):
    player_id = s.IntegerField(source="entry.entrant.pk", help_text="Their id in that event.")
    status = s.ChoiceField(EntrantStatus.choices, source="entry.entrant.status")
    finished_at = s.DateTimeField(source="event.finished_at", allow_null=True)
    rank = s.IntegerField(allow_null=True, help_text="On a ladder, the rung.")
    out_of = s.IntegerField(allow_null=True)
    group = s.CharField()
    may_challenge = s.BooleanField()


class MembersSeasonOutput(Output):
    season = s.SlugField(source="season.slug")
    name = s.CharField(source="season.name")
    rank = s.IntegerField(allow_null=True)
    out_of = s.IntegerField(allow_null=True)
    division = s.CharField()
    move = s.ChoiceField(("up", "down"), allow_blank=True)


class MembersPageOutput(Output):
    player_id = s.IntegerField(source="player.pk")
    tables = MembersTableOutput(many=True, help_text="Most urgent first.")
    night = MembersNightOutput(allow_null=True)
    coming = CommitmentOutput(many=True)
    open_events = OpenEventOutput(many=True)
    events = MembersEventOutput(many=True)
    seasons = MembersSeasonOutput(many=True)
    rating = RatingOutput(allow_null=True)


class OwnLinkOutput(Output):
    player_id = s.IntegerField()
    name = s.CharField()
    url = s.URLField(allow_null=True)


class MembersPageView(LeagueView):
    output = MembersPageOutput

    def get(self, request: Request, player: int) -> Response:
        """What a member's own page shows them. For staff, or with that member's cookie."""
        if self.access.player is None or self.access.player.pk != player:
            require(self.access.role, Role.SCORER)
        return self.reply(overview_of(self.access.league, find_player(self.access.club, player)))


class OwnLinksView(LeagueView):
    read_role = Role.ORGANISER

    def show(self) -> Response:
        def row(player: Player) -> dict[str, Any]:
            path = player.link and reverse("member-link", args=[player.link])
            url = self.request.build_absolute_uri(path) if path else None
            return {"player_id": player.pk, "name": player.name, "url": url}

        return self.page(named_players(self.access.club), row)

    @paged(OwnLinkOutput)
    def get(self, request: Request) -> Response:
        """Each member's own link, if they have one."""
        return self.show()

    @extend_schema(parameters=[PagingInput], responses=page_of(OwnLinkOutput))
    def post(self, request: Request) -> Response:
        """Give a link to each member who has none."""
        issue_missing_links(*self.club_and_actor)
        return self.show()
