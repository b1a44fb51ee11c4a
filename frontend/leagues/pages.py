"""What a league's views share."""

from collections.abc import Callable, Iterable
from functools import cache, partial, wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render

from frontend.common.pages import View, actor
from tournaments.accounts.actor import require
from tournaments.common.text import name_key
from tournaments.db.snapshot import snapshot
from tournaments.leagues.access import LeagueAccess, league_access, season_access
from tournaments.leagues.lookups import refresh_edition
from tournaments.leagues.plays.queries import count_pending
from tournaments.leagues.recount import is_behind, recount_for_reading
from tournaments.models import Role

T = TypeVar("T")


def league_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view a `LeagueAccess` in place of the slug."""
    return _page(lambda slug, request: (league_access(slug, actor(request)),), role)


def season_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view a `LeagueAccess` and the season."""
    return _page(lambda slug, request: season_access(slug, actor(request)), role)


def _page(find: Callable[[str, HttpRequest], Any], role: Role | None) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            # Before it is looked for, so that the answer is the same for every slug.
            if role and actor(request).user is None:
                return redirect_to_login(request.get_full_path())
            access, *more = find(slug, request)
            if request.method not in ("GET", "HEAD"):
                return HttpResponseNotAllowed(["GET", "HEAD"])
            if role:
                require(access.role, role)
            recount_for_reading(access.club, only_if_quick=True)
            with snapshot():
                refresh_edition(access.league)
                return view(request, access, *more, **arguments)

        return page

    return decorate


def render_league(
    request: HttpRequest, access: LeagueAccess, template: str, **context: Any
) -> HttpResponse:
    # Counted only by the templates that show it.
    waiting = cache(partial(count_pending, access.club)) if access.is_staff else 0
    common = {"access": access, "club": access.club, "behind": is_behind(access.league)}
    return render(request, template, common | {"waiting": waiting} | context)


def matching(request: HttpRequest, items: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Those whose name has what was typed into the search box."""
    wanted = name_key(request.GET.get("q", "")[:100])
    return [item for item in items if not wanted or wanted in name_key(name_of(item))]


def chosen_id(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None
