"""What is posted to `clubs/SLUG/do/NAME/` and `seasons/SLUG/do/NAME/`."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from frontend.common.dispatch import Actions, Post
from frontend.common.pages import actor
from tournaments.accounts.actor import Actor, require
from tournaments.leagues.access import LeagueAccess, league_access, season_access
from tournaments.models import Club, Role, Season


@dataclass
class ClubPost(Post):
    access: LeagueAccess

    @property
    def club(self) -> Club:
        return self.access.club

    @property
    def actor(self) -> Actor:
        return self.access.actor

    def admit(self, role: Role | None) -> None:
        if role:
            require(self.access.role, role)
        self.access.require_member()


@dataclass
class SeasonPost(ClubPost):
    season: Season


CLUB_ACTIONS, SEASON_ACTIONS = Actions[ClubPost](), Actions[SeasonPost]()
club_action, season_action = CLUB_ACTIONS.register, SEASON_ACTIONS.register


def perform_for_club(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    post = ClubPost(request, league_access(slug, actor(request)))
    return CLUB_ACTIONS.perform(name, post, reverse("club", args=[slug]))


def perform_for_season(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    post = SeasonPost(request, *season_access(slug, actor(request)))
    return SEASON_ACTIONS.perform(name, post, reverse("season", args=[slug]))
