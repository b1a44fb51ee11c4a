"""A club's players, their ratings and their profiles."""

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.inputs import Paging
from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView
from tournaments.api.outputs import page_of
from tournaments.api.views.base import CONFIRM
from tournaments.leagues.players import anonymising, profiles
from tournaments.leagues.players.editing import (
    add_player,
    delete_player,
    find_player,
    merge_players,
    rename_player,
    set_hidden,
    set_own_link,
)
from tournaments.models import Role


class _PlayersView(LeagueView):
    @property
    def game(self) -> int | None:
        chosen: int | None = self.read(inputs.GameFilter, self.request.query_params)["game"]
        return chosen

    def show(self, player_id: int, status: int = 200) -> Response:
        player = find_player(self.access.club, player_id)
        return Response(outputs.ClubPlayer(player).data, status)

    def profile(self, player_id: int) -> profiles.Profile:
        return profiles.profile(self.access, self.access.find_player(player_id).pk, self.game)


class Ratings(_PlayersView):
    @extend_schema(parameters=[Paging, inputs.GameFilter], responses=page_of(outputs.Rating))
    def get(self, request: Request) -> Response:
        """Ratings, best first, overall or in one game."""
        rows, version = profiles.rating_list(self.access, self.game), self.access.league.edition
        return self.page(rows, lambda row: outputs.Rating(row).data, version=version)


class Players(_PlayersView):
    read_role = Role.SCORER

    @extend_schema(parameters=[Paging], responses=page_of(outputs.ClubPlayer))
    def get(self, request: Request) -> Response:
        """Everyone whom the club knows. For staff."""
        everyone = self.access.club.players.order_by("pk")
        return self.page(everyone, lambda player: outputs.ClubPlayer(player).data)

    @extend_schema(request=inputs.NewName, responses={201: outputs.ClubPlayer})
    def post(self, request: Request) -> Response:
        """Add a player."""
        data = self.read(inputs.NewName)
        return self.show(add_player(*self.office, data["name"], data["confirm"]).pk, 201)


class OnePlayer(_PlayersView):
    @extend_schema("clubs_player_retrieve", [inputs.GameFilter], responses=outputs.Profile)
    def get(self, request: Request, player: int) -> Response:
        """A profile: rating, best games, head-to-head records and places in events."""
        return Response(outputs.Profile(self.profile(player)).data)

    @extend_schema(request=inputs.ClubPlayerChange, responses=outputs.ClubPlayer)
    def patch(self, request: Request, player: int) -> Response:
        """Rename a player, or hide them from public pages."""
        data = self.read(inputs.ClubPlayerChange)
        with transaction.atomic():
            if "name" in data:
                rename_player(*self.office, player, data["name"], data["confirm"])
            if "hidden" in data:
                set_hidden(*self.office, player, data["hidden"])
        return self.show(player)

    @extend_schema(parameters=[CONFIRM], responses={204: None})
    def delete(self, request: Request, player: int) -> Response:
        """Delete a player who has never played."""
        delete_player(*self.office, player, self.confirmed)
        return Response(status=204)


class History(_PlayersView):
    @extend_schema(parameters=[Paging, inputs.GameFilter], responses=page_of(outputs.PastGame))
    def get(self, request: Request, player: int) -> Response:
        """A player's games, newest first, with the rating after each."""
        page = self.page(self.profile(player).outings, lambda outing: outing)
        games = profiles.past_games(self.access, page.data["results"], in_game=bool(self.game))
        page.data["results"] = outputs.PastGame(games, many=True).data
        return page


class Merge(_PlayersView):
    @extend_schema(request=inputs.Merge, responses=outputs.ClubPlayer)
    def post(self, request: Request, player: int) -> Response:
        """Give this player a duplicate's history. Refused if the two sat at one table."""
        data = self.read(inputs.Merge)
        merge_players(*self.office, player, data["duplicate"], data["confirm"])
        return self.show(player)


class Anonymise(_PlayersView):
    read_role = write_role = Role.OWNER

    @extend_schema(parameters=[Paging], responses=page_of(outputs.Mention))
    def get(self, request: Request, player: int) -> Response:
        """The notes and other texts that have only a part of a player's name."""
        mentions = anonymising.mentions_of(find_player(self.access.club, player))
        return self.page(mentions, lambda each: outputs.Mention(each).data)

    @extend_schema(request=inputs.Anonymising, responses=outputs.ClubPlayer)
    def post(self, request: Request, player: int) -> Response:
        """Erase a player's name and contact details for good. Their results stand."""
        data = self.read(inputs.Anonymising)
        anonymising.anonymise_player(*self.office, player, data["confirm"], data["clear"])
        return self.show(player)


class OwnLink(_PlayersView):
    @extend_schema(request=None, responses=outputs.MemberLink)
    def post(self, request: Request, player: int) -> Response:
        """Give a member a new link of their own, and end their old one."""
        link = set_own_link(*self.office, player, wanted=True).link
        return Response({"url": request.build_absolute_uri(reverse("member-link", args=[link]))})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player: int) -> Response:
        """End a member's own link."""
        set_own_link(*self.office, player, wanted=False)
        return Response(status=204)
