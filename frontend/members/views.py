"""A member's own page and calendar, and the organiser's list of their links."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe

from frontend.common.network import shared_url
from frontend.leagues.pages import ClubVisit, league_page
from frontend.leagues.views import calendar_response
from tournaments.accounts.actor import remember_link
from tournaments.db.snapshot import snapshot
from tournaments.members.calendar import member_feed, player_by_calendar_link
from tournaments.members.links import members_on_phone, named_players
from tournaments.members.overview import overview_of
from tournaments.models import Role

# A QR code is slow to draw, and this many cards fill whole sheets.
_CARDS_AT_ONCE = 120


@league_page()
def page(visit: ClubVisit) -> HttpResponse:
    access, player = visit.access, visit.access.player
    access.require_member()
    if player is None:
        return visit.render("members/no_link.html")
    # So that what is opened from here is theirs, even if the phone has since had a friend's link.
    if access.actor.links[-1] != player.link:
        remember_link(visit.request.session, player.link)
    return visit.render(
        "members/page.html",
        member=player,
        overview=overview_of(access.league, player),
        sharers=[each for each in members_on_phone(visit.club, access.actor) if each != player],
    )


@require_safe
def calendar(request: HttpRequest, link: str) -> HttpResponse:
    """A calendar service asks for no language, so the address names the member's."""
    asked = request.GET.get("language")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    with snapshot(), translation.override(language):
        player = player_by_calendar_link(link)
        feed = member_feed(player, partial(shared_url, request))
    return calendar_response(player.club, feed)


@league_page(Role.ORGANISER)
def links(visit: ClubVisit) -> HttpResponse:
    everyone = named_players(visit.club)
    return visit.render(
        "members/links.html",
        page=visit.page_of(visit.matching(everyone, lambda each: each.name), 100),
        without=sum(not each.link for each in everyone),
        any_link=any(each.link for each in everyone),
    )


@league_page(Role.ORGANISER)
def cards(visit: ClubVisit) -> HttpResponse:
    linked = [each for each in named_players(visit.club) if each.link]
    chosen = visit.matching(linked, lambda each: each.name)
    return visit.render("members/cards.html", page=visit.page_of(chosen, _CARDS_AT_ONCE))
