"""A league's settings, its calendar, and seeding an event."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.common.network import shared_url
from frontend.common.pages import actor, page_of
from frontend.leagues.forms import LeagueForm, league_values
from frontend.leagues.pages import league_page, render_league
from tournaments.common.text import name_key
from tournaments.errors import NotFound
from tournaments.leagues.access import LeagueAccess, league_access
from tournaments.leagues.calendar import calendar_feed
from tournaments.leagues.players.profiles import rating_list
from tournaments.leagues.seeding import first_entries
from tournaments.leagues.settings import find_tournament
from tournaments.leagues.sources import RESTRICTED
from tournaments.models import Club, Event, EventKind, Release, Role


@league_page(Role.ORGANISER)
def settings(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    league, released = access.league, Release.objects.filter(event=OuterRef("pk"))
    restricted = access.club.events.filter(RESTRICTED).annotate(released=Exists(released))
    return render_league(
        request,
        access,
        "leagues/settings.html",
        form=LeagueForm(initial=league_values(league)),
        restricted=restricted.order_by("-pk"),
        games=sorted(access.club.games.all(), key=lambda game: name_key(game.name)),
    )


@league_page(Role.ORGANISER)
def poster(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    return render_league(request, access, "leagues/poster.html")


@league_page(Role.ORGANISER)
def seeding(request: HttpRequest, access: LeagueAccess) -> HttpResponse:
    undrawn = access.club.events.filter(kind=EventKind.TOURNAMENT, rounds=None, finished_at=None)
    events, slug = list(undrawn.order_by("-pk")), request.GET.get("event", "")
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
    club = Club.objects.filter(slug=slug, events__public=True).first()
    return _calendar(request, club or league_access(slug, actor(request)).club, private=False)


@require_safe
def private_calendar(request: HttpRequest, link: str) -> HttpResponse:
    if club := Club.objects.filter(league__calendar_link=link).first():
        return _calendar(request, club, private=True)
    raise NotFound(_("This link or code does not work. Ask the organiser for a new one."))


def _calendar(request: HttpRequest, club: Club, *, private: bool) -> HttpResponse:
    def url_of(event: Event) -> str:
        return shared_url(request, reverse("event", args=[event.slug]))

    return HttpResponse(
        calendar_feed(club, url_of, private=private),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="{club.slug}.ics"'},
    )
