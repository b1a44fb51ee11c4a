"""A club's nights, one night, one table, and the projector. All but that are for members."""

from datetime import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.common.pages import actor, is_refresh
from frontend.leagues.pages import ClubVisit, league_page
from frontend.leagues.plays.picker import picker_context
from frontend.nights import forms, presenters
from frontend.nights.identity import claimed
from tournaments.accounts.actor import remember_link
from tournaments.accounts.club_time import club_today, club_zone
from tournaments.common.text import name_order
from tournaments.db.snapshot import snapshot
from tournaments.leagues.access import club_by_link
from tournaments.leagues.lookups import anonymised_ids
from tournaments.leagues.names import Audience, labels
from tournaments.models import Night, Role
from tournaments.nights import audit, lookups
from tournaments.nights.access import rights_of, screen_league
from tournaments.nights.board import board_of
from tournaments.online.game_names import shown_title


@league_page()
def nights(visit: ClubVisit) -> HttpResponse:
    visit.access.require_member()
    club, past = visit.club, "past" in visit.request.GET
    listed = lookups.past_nights(club) if past else lookups.coming_nights(club)
    form = forms.NewNightForm(initial={"day": club_today(club), "time": time(19), "every_weeks": 1})
    page = visit.page_of(listed, 20)
    return visit.render("nights/nights.html", page=page, past=past, form=form, zone=club_zone(club))


@league_page()
def tonight(visit: ClubVisit) -> HttpResponse:
    visit.access.require_member()
    if found := lookups.next_night(visit.club):
        return redirect("night", visit.club.slug, found.pk)
    return redirect("nights", visit.club.slug)


def _context(visit: ClubVisit, night: Night) -> dict[str, Any]:
    access, gone = visit.access, anonymised_ids(visit.club)
    rights = rights_of(access, claimed(visit.request, visit.club))
    return {
        "night": night,
        "board": board_of(night, access.labels),
        "rights": rights,
        "me": access.labels.get(rights.me or 0, ""),
        "names": sorted((x for pk, x in access.labels.items() if pk not in gone), key=name_order),
        "games": lookups.known_games(access),
    }


@league_page()
def night(visit: ClubVisit, night_id: int) -> HttpResponse:
    visit.access.require_member()
    context = _context(visit, lookups.find_night(visit.club, night_id))
    board, rights = context["board"], context["rights"]
    # Saving the session renews it, so a member who keeps coming never needs the link again.
    if not is_refresh(visit.request):
        visit.request.session.modified = True
    return visit.render(
        "nights/night.html",
        called_off=lookups.called_off(visit.club),
        sections=presenters.sections(board, rights),
        on_offer=presenters.games_on_offer(board),
        titles={card.table.game_id: shown_title(card.table.game) for card in board.cards},
        choices=presenters.choice_fields(board, rights.me),
        blank_choices=presenters.choice_fields(board, None),
        form=forms.OfferForm(initial={"host": context["me"]}),
        **context,
    )


@league_page(Role.ORGANISER)
def night_settings(visit: ClubVisit, night_id: int) -> HttpResponse:
    found = lookups.find_night(visit.club, night_id)
    page = visit.page_of(audit.entries_of(found), 50)
    return visit.render(
        "nights/settings.html",
        night=found,
        board=board_of(found, visit.access.labels),
        form=forms.NightForm(initial=forms.night_values(found)),
        page=page,
        lines=[audit.worded(entry, visit.access.labels) for entry in page],
    )


@league_page()
def table(visit: ClubVisit, table_id: int) -> HttpResponse:
    visit.access.require_member()
    found = lookups.find_table(visit.club, table_id)
    context = _context(visit, found.night)
    return visit.render(
        "nights/table.html",
        shown=presenters.Shown(context["board"].card_of(found), context["rights"]),
        form=forms.TableForm(initial=forms.table_values(found, visit.access.labels)),
        **context,
    )


@league_page()
def table_result(visit: ClubVisit, table_id: int) -> HttpResponse:
    """The league's own form for a play, with the table's game and people filled in."""
    visit.access.require_member()
    found = lookups.find_table(visit.club, table_id)
    card = board_of(found.night, visit.access.labels).card_of(found)
    context = picker_context(visit.access, game=shown_title(found.game), players=card.player_ids)
    context["picker"]["start"]["played_on"] = found.night.day
    context |= {"action": "log-table", "open_table": found, "sent": card.play}
    return visit.render("nights/result.html", **context)


@require_safe
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    """It follows the club from one night to the next, and shows names as the public sees them."""
    screen_league(slug, actor(request))
    with snapshot():
        league = screen_league(slug, actor(request))
        club, context = league.club, dict[str, Any]()
        if found := lookups.next_night(club):
            board = board_of(found, labels(club.pk, Audience.PUBLIC))
            playing = [card for card in board.cards if card.state == "playing"]
            context = {"board": board, "cards": presenters.on_screen(board), "playing": playing}
        with timezone.override(club_zone(club)):
            context |= {"club": club, "league": league, "night": found}
            return render(request, "nights/screen.html", context)


def screen_link(request: HttpRequest, link: str) -> HttpResponse:
    club = club_by_link(link, "league__screen_link")
    remember_link(request.session, link)
    return redirect("night-screen", club.slug)


def tonight_link(request: HttpRequest, link: str) -> HttpResponse:
    """The members' link, leading to the tables."""
    club = club_by_link(link, "league__member_link")
    remember_link(request.session, link)
    return redirect("tonight", club.slug)
