"""A league's settings, its calendar, and seeding an event."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from frontend.common.network import shared_url
from frontend.common.pages import actor, page_of
from frontend.leagues.forms import LeagueForm, league_values
from frontend.leagues.pages import league_page, render_league
from tournaments.leagues import lookups
from tournaments.leagues.access import LeagueAccess, club_by_link, league_access
from tournaments.leagues.calendar import calendar_feed
from tournaments.leagues.players.profiles import rating_list
from tournaments.leagues.seeding import first_entries
from tournaments.leagues.settings import find_tournament
from tournaments.models import Club, Event, Role


@league_page(Role.ORGANISER)
def settings(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    return render_league(
        request,
        access,
        "leagues/settings.html",
        form=LeagueForm(initial=league_values(access.league)),
        restricted=lookups.restricted_events(access.club),
        games=lookups.games_by_name(access.club),
    )


@league_page(Role.ORGANISER)
def poster(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    return render_league(request, access, "leagues/poster.html")


@league_page(Role.ORGANISER)
def seeding(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    events, slug = lookups.undrawn_events(access.club), request.GET.get("event", "")
    chosen = find_tournament(access.club, slug) if slug.isprintable() and slug else None
    chosen = chosen or next(iter(events), None)
    context: dict[str, Any] = {"events": events, "chosen": chosen, "seasons": access.seasons()}
    if chosen:
        overall = {row.player_id: row.rating for row in rating_list(access)}
        in_game = {r.player_id: r.rating for r in rating_list(access, chosen.game_id) if r.rank}
        page = page_of(request, first_entries(chosen), 200)
        context |= {"page": page, "overall": overall, "in_game": in_game}
    return render_league(request, access, "leagues/seeding.html", **context)


@require_safe
def public_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    """A calendar app has no cookie, so a club's public events are reason enough to answer."""
    club = lookups.club_with_public_events(slug)
    return _calendar(request, club or league_access(slug, actor(request)).club, private=False)


@require_safe
def private_calendar(request: HttpRequest, link: str) -> HttpResponse:
    return _calendar(request, club_by_link(link, "league__calendar_link"), private=True)


def _calendar(request: HttpRequest, club: Club, *, private: bool) -> HttpResponse:
    def url_of(event: Event) -> str:
        return shared_url(request, reverse("event", args=[event.slug]))

    return HttpResponse(
        calendar_feed(club, url_of, private=private),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="{club.slug}.ics"'},
    )
