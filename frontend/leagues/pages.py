"""What a league's views share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial, wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.utils import timezone

from frontend.common.pages import View, actor, page_of
from tournaments.accounts.actor import require
from tournaments.accounts.club_time import club_zone
from tournaments.common.text import name_key
from tournaments.db.snapshot import snapshot
from tournaments.leagues.access import LeagueAccess, league_access, season_access
from tournaments.leagues.lookups import refresh_edition
from tournaments.leagues.plays.queries import count_pending
from tournaments.leagues.recount import is_behind, recount_for_reading
from tournaments.models import Club, Role, Season

T = TypeVar("T")


@dataclass
class ClubVisit:
    """A request for one of a league's pages, and what its sender may see."""

    request: HttpRequest
    access: LeagueAccess

    @property
    def club(self) -> Club:
        return self.access.club

    def render(self, template: str, **context: Any) -> HttpResponse:
        access = self.access
        # Counted only by the templates that show it.
        waiting = cache(partial(count_pending, self.club)) if access.is_staff else 0
        common = {"access": access, "club": self.club, "behind": is_behind(access.league)}
        return render(self.request, template, common | {"waiting": waiting} | context)

    def page_of(self, items: Any, size: int) -> Page[Any]:
        return page_of(self.request, items, size)

    def matching(self, items: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
        """Those whose name has what was typed into the search box."""
        wanted = name_key(self.request.GET.get("q", "")[:100])
        return [item for item in items if not wanted or wanted in name_key(name_of(item))]

    def chosen_id(self, name: str) -> int | None:
        text = self.request.GET.get(name, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None


@dataclass
class SeasonVisit(ClubVisit):
    season: Season

    def render(self, template: str, **context: Any) -> HttpResponse:
        return super().render(template, season=self.season, **context)


def league_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view a `ClubVisit`."""
    return _page(
        lambda slug, request: ClubVisit(request, league_access(slug, actor(request))), role
    )


def season_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view a `SeasonVisit`."""
    return _page(
        lambda slug, request: SeasonVisit(request, *season_access(slug, actor(request))), role
    )


def _page(
    find: Callable[[str, HttpRequest], ClubVisit], role: Role | None
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            # Before it is looked for, so that the answer is the same for every slug.
            if role and actor(request).user is None:
                return redirect_to_login(request.get_full_path())
            visit = find(slug, request)
            if request.method not in ("GET", "HEAD"):
                return HttpResponseNotAllowed(["GET", "HEAD"])
            if role:
                require(visit.access.role, role)
            recount_for_reading(visit.club, only_if_quick=True)
            with snapshot(), timezone.override(club_zone(visit.club)):
                refresh_edition(visit.access.league)
                return view(visit, **arguments)

        return page

    return decorate
