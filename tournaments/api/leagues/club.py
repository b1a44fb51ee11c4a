"""A league's settings and games, and what it does with the club's events."""

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.inputs import PagingInput
from tournaments.api.leagues import inputs, outputs
from tournaments.api.leagues.base import LeagueView
from tournaments.api.outputs import page_of
from tournaments.api.views.base import paged
from tournaments.leagues import seeding
from tournaments.leagues.access import season_access
from tournaments.leagues.change import league_of
from tournaments.leagues.lookups import club_games
from tournaments.leagues.players.profiles import rated_games
from tournaments.leagues.plays.game_rules import set_game_rule
from tournaments.leagues.settings import (
    find_game,
    find_tournament,
    release_events,
    rename_game,
    renew_link,
    update_league,
)
from tournaments.models import Event, Role


class _SettingsView(LeagueView):
    def show(self) -> Response:
        stored = league_of(self.access.club)
        data = dict(outputs.LeagueOutput(stored).data)
        if self.access.is_organiser:
            for kind in ("member", "calendar"):
                path = reverse(f"{kind}-link", args=[getattr(stored, f"{kind}_link")])
                data[f"{kind}_url"] = self.request.build_absolute_uri(path)
        return Response(data)


class LeagueSettingsView(_SettingsView):
    @extend_schema(responses=outputs.LeagueOutput)
    def get(self, request: Request) -> Response:
        """The league's settings and, for organisers, its private links."""
        return self.show()

    @extend_schema(request=inputs.LeagueSettingsInput, responses=outputs.LeagueOutput)
    def patch(self, request: Request) -> Response:
        """Change the league's settings."""
        update_league(*self.club_and_actor, self.read(inputs.LeagueSettingsInput))
        return self.show()


class RenewMemberLinkView(_SettingsView):
    @extend_schema(request=None, responses=outputs.LeagueOutput)
    def post(self, request: Request) -> Response:
        """Replace the members' link, shutting out all who have the old one."""
        renew_link(*self.club_and_actor, "member", ["renew_link"])
        return self.show()


class RenewCalendarLinkView(_SettingsView):
    @extend_schema(request=None, responses=outputs.LeagueOutput)
    def post(self, request: Request) -> Response:
        """Replace the address of the calendar that has private events."""
        renew_link(*self.club_and_actor, "calendar", ["renew_link"])
        return self.show()


class GamesView(LeagueView):
    @paged(outputs.ClubGameOutput)
    def get(self, request: Request) -> Response:
        """The games that have ratings or, for staff, all of the club's."""
        club = self.access.club
        games = club_games(club) if self.access.is_staff else rated_games(club)
        return self.page(games, lambda game: outputs.ClubGameOutput(game).data)


class OneGameView(LeagueView):
    @extend_schema(request=inputs.NewNameInput, responses=outputs.ClubGameOutput)
    def put(self, request: Request, game: int) -> Response:
        """Rename a game. Giving it another's name makes them one."""
        data = self.read(inputs.NewNameInput)
        renamed = rename_game(*self.club_and_actor, game, data["name"], data["confirm"])
        return Response(outputs.ClubGameOutput(renamed).data)

    @extend_schema(request=inputs.GameChangeInput, responses=outputs.ClubGameOutput)
    def patch(self, request: Request, game: int) -> Response:
        """Say which way a game is won, which ranks its plays again, or rename it."""
        data, found = self.read(inputs.GameChangeInput), find_game(self.access.club, game)
        with transaction.atomic():
            if "name" in data:
                found = rename_game(*self.club_and_actor, game, data["name"], data["confirm"])
            if "lowest_wins" in data:
                found = set_game_rule(
                    *self.club_and_actor, found.pk, data["lowest_wins"], data["confirm"]
                )
        return Response(outputs.ClubGameOutput(found).data)


class ReleaseView(LeagueView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, event: str) -> Response:
        """Let seasons and ratings show the results of an event that keeps them from outsiders."""
        release_events(*self.club_and_actor, [event])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event: str) -> Response:
        """Keep such an event's results out of open seasons and ratings again."""
        release_events(*self.club_and_actor, [event], released=False)
        return Response(status=204)


_SEEDS = page_of(outputs.SeedOutput)


class SeedsView(LeagueView):
    read_role = Role.SCORER

    def show(self, event: Event) -> Response:
        return self.page(seeding.first_entries(event), lambda entry: outputs.SeedOutput(entry).data)

    @extend_schema(parameters=[PagingInput], responses=_SEEDS)
    def get(self, request: Request, event: str) -> Response:
        """An event's players, in order of seed. For staff."""
        return self.show(find_tournament(self.access.club, event))

    @extend_schema(request=inputs.SeedingInput, responses=_SEEDS)
    def put(self, request: Request, event: str) -> Response:
        """Seed an event's first round by rating, or enter and seed a season's top players."""
        data, found = self.read(inputs.SeedingInput), find_tournament(self.access.club, event)
        if data["season"]:
            season = season_access(data["season"], self.actor)[1]
            seeding.seed_from_season(found, self.actor, season, data["top"])
        else:
            seeding.seed_by_rating(found, self.actor, overall=data["overall"])
        return self.show(found)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event: str) -> Response:
        """Clear the seeds."""
        seeding.clear_seeds(find_tournament(self.access.club, event), self.actor)
        return Response(status=204)
