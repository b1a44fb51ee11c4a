"""A league's settings, its calendar, and seeding an event."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from frontend.common.network import shared_url
from frontend.common.pages import actor
from frontend.leagues.forms import LeagueForm, league_values
from frontend.leagues.pages import ClubVisit, league_page
from tournaments.leagues import lookups
from tournaments.leagues.access import club_by_link, league_access
from tournaments.leagues.calendar import event_entries, feed_of
from tournaments.leagues.players.profiles import rating_list
from tournaments.leagues.seeding import first_entries
from tournaments.leagues.settings import find_tournament
from tournaments.models import Club, Event, Night, Role
from tournaments.nights.calendar import night_entries


@league_page(Role.ORGANISER)
def settings(visit: ClubVisit) -> HttpResponse:
    return visit.render(
        "leagues/settings.html",
        form=LeagueForm(initial=league_values(visit.access.league)),
        restricted=lookups.restricted_events(visit.club),
        games=lookups.games_by_name(visit.club),
    )


@league_page(Role.ORGANISER)
def poster(visit: ClubVisit) -> HttpResponse:
    return visit.render("leagues/poster.html")


@league_page(Role.ORGANISER)
def seeding(visit: ClubVisit) -> HttpResponse:
    events, slug = lookups.undrawn_events(visit.club), visit.request.GET.get("event", "")
    chosen = find_tournament(visit.club, slug) if slug.isprintable() and slug else None
    chosen = chosen or next(iter(events), None)
    context: dict[str, Any] = {
        "events": events,
        "chosen": chosen,
        "seasons": visit.access.seasons(),
    }
    if chosen:
        overall = {row.player_id: row.rating for row in rating_list(visit.access)}
        in_game = {
            r.player_id: r.rating for r in rating_list(visit.access, chosen.game_id) if r.rank
        }
        page = visit.page_of(first_entries(chosen), 200)
        context |= {"page": page, "overall": overall, "in_game": in_game}
    return visit.render("leagues/seeding.html", **context)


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

    def night_url(night: Night) -> str:
        return shared_url(request, reverse("night", args=[club.slug, night.pk]))

    entries = event_entries(club, url_of, private=private)
    if private:
        entries += night_entries(club, night_url)
    return calendar_response(club, feed_of(club.name, entries))


def calendar_response(club: Club, feed: bytes) -> HttpResponse:
    return HttpResponse(
        feed,
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="{club.slug}.ics"'},
    )
