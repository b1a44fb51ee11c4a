"""A club's players, their ratings and their profiles."""

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView
from tournaments.api.views.base import CONFIRM, Data, no_content, paged, takes
from tournaments.leagues.lookups import club_players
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
    output = outputs.ClubPlayerOutput

    @property
    def game(self) -> int | None:
        chosen: int | None = self.read(inputs.GameFilterInput, self.request.query_params)["game"]
        return chosen

    def show(self, player_id: int, status: int = 200) -> Response:
        player = find_player(self.access.club, player_id)
        return self.reply(player, status)

    def profile(self, player_id: int) -> profiles.Profile:
        return profiles.profile(self.access, self.access.find_player(player_id).pk, self.game)


class RatingsView(_PlayersView):
    @paged(outputs.RatingOutput, inputs.GameFilterInput)
    def get(self, request: Request) -> Response:
        """Ratings, best first, overall or in one game."""
        rows, version = profiles.rating_list(self.access, self.game), self.access.league.edition
        return self.page(rows, outputs.RatingOutput, version=version)


class ClubPlayersView(_PlayersView):
    read_role = Role.SCORER

    @paged(outputs.ClubPlayerOutput)
    def get(self, request: Request) -> Response:
        """Everyone whom the club knows. For staff."""
        everyone = club_players(self.access.club)
        return self.page(everyone, outputs.ClubPlayerOutput)

    @takes(inputs.NewNameInput, responses={201: outputs.ClubPlayerOutput})
    def post(self, data: Data) -> Response:
        """Add a player."""
        return self.show(add_player(*self.club_and_actor, data["name"], data["confirm"]).pk, 201)


class OneClubPlayerView(_PlayersView):
    @extend_schema(
        "clubs_player_retrieve", [inputs.GameFilterInput], responses=outputs.ProfileOutput
    )
    def get(self, request: Request, player: int) -> Response:
        """A profile: rating, best games, records with and against others, and places in events."""
        return Response(outputs.ProfileOutput(self.profile(player)).data)

    @takes(inputs.ClubPlayerChangeInput)
    def patch(self, data: Data, player: int) -> Response:
        """Rename a player, or hide them from public pages."""
        with transaction.atomic():
            if "name" in data:
                rename_player(*self.club_and_actor, player, data["name"], data["confirm"])
            if "hidden" in data:
                set_hidden(*self.club_and_actor, player, data["hidden"])
        return self.show(player)

    @extend_schema(parameters=[CONFIRM])
    @no_content
    def delete(self, request: Request, player: int) -> None:
        """Delete a player who has never played."""
        delete_player(*self.club_and_actor, player, self.confirmed)


class PlayerHistoryView(_PlayersView):
    @paged(outputs.PastGameOutput, inputs.GameFilterInput)
    def get(self, request: Request, player: int) -> Response:
        """A player's games, newest first, with the rating after each."""
        page = self.page(self.profile(player).seats, lambda seat: seat)
        games = profiles.past_games(self.access, page.data["results"], in_game=bool(self.game))
        page.data["results"] = outputs.PastGameOutput(games, many=True).data
        return page


class MergeView(_PlayersView):
    @takes(inputs.MergeInput)
    def post(self, data: Data, player: int) -> Response:
        """Give this player a duplicate's history. Refused if the two sat at one table."""
        merge_players(*self.club_and_actor, player, data["duplicate"], data["confirm"])
        return self.show(player)


class AnonymiseView(_PlayersView):
    read_role = write_role = Role.OWNER

    @paged(outputs.MentionOutput)
    def get(self, request: Request, player: int) -> Response:
        """The notes and other texts that have only a part of a player's name."""
        mentions = anonymising.mentions_of(find_player(self.access.club, player))
        return self.page(mentions, outputs.MentionOutput)

    @takes(inputs.AnonymisingInput)
    def post(self, data: Data, player: int) -> Response:
        """Erase a player's name and contact details for good. Their results stand."""
        anonymising.anonymise_player(*self.club_and_actor, player, data["confirm"], data["clear"])
        return self.show(player)


class OwnLinkView(_PlayersView):
    @extend_schema(responses=outputs.MemberLinkOutput)
    def post(self, request: Request, player: int) -> Response:
        """Give a member a new link of their own, and end their old one."""
        link = set_own_link(*self.club_and_actor, player, wanted=True).link
        return Response({"url": request.build_absolute_uri(reverse("member-link", args=[link]))})

    @no_content
    def delete(self, request: Request, player: int) -> None:
        """End a member's own link."""
        set_own_link(*self.club_and_actor, player, wanted=False)
