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
from tournaments.api.views.base import Data, no_content, paged, takes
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
    output = outputs.LeagueOutput

    def show(self) -> Response:
        stored = league_of(self.access.club)
        data = dict(outputs.LeagueOutput(stored).data)
        if self.access.is_organiser:
            for kind in ("member", "calendar"):
                path = reverse(f"{kind}-link", args=[getattr(stored, f"{kind}_link")])
                data[f"{kind}_url"] = self.request.build_absolute_uri(path)
        return Response(data)


class LeagueSettingsView(_SettingsView):
    def get(self, request: Request) -> Response:
        """The league's settings and, for organisers, its private links."""
        return self.show()

    @takes(inputs.LeagueSettingsInput)
    def patch(self, data: Data) -> Response:
        """Change the league's settings."""
        update_league(*self.club_and_actor, data)
        return self.show()


class RenewMemberLinkView(_SettingsView):
    def post(self, request: Request) -> Response:
        """Replace the members' link, shutting out all who have the old one."""
        renew_link(*self.club_and_actor, "member", ["renew_link"])
        return self.show()


class RenewCalendarLinkView(_SettingsView):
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
        return self.page(games, outputs.ClubGameOutput)


class OneGameView(LeagueView):
    output = outputs.ClubGameOutput

    @takes(inputs.NewNameInput)
    def put(self, data: Data, game: int) -> Response:
        """Rename a game. Giving it another's name makes them one."""
        renamed = rename_game(*self.club_and_actor, game, data["name"], data["confirm"])
        return self.reply(renamed)

    @takes(inputs.GameChangeInput)
    def patch(self, data: Data, game: int) -> Response:
        """Say which way a game is won, which ranks its plays again, or rename it."""
        found = find_game(self.access.club, game)
        with transaction.atomic():
            if "name" in data:
                found = rename_game(*self.club_and_actor, game, data["name"], data["confirm"])
            if "lowest_wins" in data:
                found = set_game_rule(
                    *self.club_and_actor, found.pk, data["lowest_wins"], data["confirm"]
                )
        return self.reply(found)


class ReleaseView(LeagueView):
    @no_content
    def put(self, request: Request, event: str) -> None:
        """Let seasons and ratings show the results of an event that keeps them from outsiders."""
        release_events(*self.club_and_actor, [event])

    @no_content
    def delete(self, request: Request, event: str) -> None:
        """Keep such an event's results out of open seasons and ratings again."""
        release_events(*self.club_and_actor, [event], released=False)


_SEEDS = page_of(outputs.SeedOutput)


class SeedsView(LeagueView):
    read_role = Role.SCORER

    def show(self, event: Event) -> Response:
        return self.page(seeding.first_entries(event), outputs.SeedOutput)

    @extend_schema(parameters=[PagingInput], responses=_SEEDS)
    def get(self, request: Request, event: str) -> Response:
        """An event's players, in order of seed. For staff."""
        return self.show(find_tournament(self.access.club, event))

    @takes(inputs.SeedingInput, responses=_SEEDS)
    def put(self, data: Data, event: str) -> Response:
        """Seed an event's first round by rating, or enter and seed a season's top players."""
        found = find_tournament(self.access.club, event)
        if data["season"]:
            season = season_access(data["season"], self.actor)[1]
            seeding.seed_from_season(found, self.actor, season, data["top"], data["confirm"])
        else:
            seeding.seed_by_rating(found, self.actor, overall=data["overall"])
        return self.show(found)

    @no_content
    def delete(self, request: Request, event: str) -> None:
        """Clear the seeds."""
        seeding.clear_seeds(find_tournament(self.access.club, event), self.actor)
