"""The pages of any online table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.common.forms import whole_number
from frontend.common.pages import EventVisit, actor
from tournaments.accounts.actor import Actor, remember_link
from tournaments.common.checks import confirm
from tournaments.errors import NotFound
from tournaments.models import Match
from tournaments.online import control, matches, tables
from tournaments.online.access import MatchAccess, access_to_match, takes_turns
from tournaments.online.frames import table_state
from tournaments.online.guided import is_learner, start_guided_game
from tournaments.online.hosted_game import GAMES, hosted_game
from tournaments.online.hosting import Hosting
from tournaments.online.next_table import is_playing, next_table
from tournaments.online.seats import placed_last

_OWN_GAMES, _OWN_GAMES_KEPT = "matches", 12


def sit(request: HttpRequest, match: Match, name: str) -> HttpResponse:
    return _hold_seat(request, match.key, matches.sit_down(match, actor(request), name))


def _hold_seat(request: HttpRequest, key: str, link: str) -> HttpResponse:
    remember_link(request.session, link)
    others = [held for held in request.session.get(_OWN_GAMES, ()) if held != key]
    request.session[_OWN_GAMES] = [*others, key][-_OWN_GAMES_KEPT:]
    return redirect("match", key)


@require_POST
def guided_game(request: HttpRequest) -> HttpResponse:
    match, link = start_guided_game(actor(request), hosted_game(request.GET.get("game", "")))
    return _hold_seat(request, match.key, link)


def seat_link(request: HttpRequest, link: str, key: str) -> HttpResponse:
    """Takes a quick game's seat to another device."""
    if access_to_match(key, Actor(links=[link])).seat is None:
        raise NotFound(_("There is no such game."), code="no_match")
    return _hold_seat(request, key, link)


def own_games(request: HttpRequest) -> list[dict[str, Any]]:
    """The quick games that this browser has a seat in, and that are not over."""
    return [
        {"match": match, "game": GAMES[match.engine].title, **table_state(match)}
        for match in tables.still_running(request.session.get(_OWN_GAMES, ()))
        if match.engine in GAMES
    ]


def match_page(request: HttpRequest, access: MatchAccess, name: str, **more: Any) -> HttpResponse:
    """The game's template of that name."""
    match, seats = access.match, table_state(access.match)["seats"]
    if match.outcome:
        forfeited = tables.forfeited(match)
        places = placed_last(match.outcome["places"], forfeited)
        for seat, *result in zip(seats, places, match.outcome["scores"], forfeited, strict=True):
            seat["place"], seat["score"], seat["forfeit"] = result
    game = GAMES[match.engine]
    playing = name == "table" and is_playing(access)
    context = {
        "playing": playing,
        "next_table": None if playing else next_table(access),
        "match": match,
        "game": game.title,
        "hosted": game,
        "guided": is_learner(match, access.seat),
        "has_replay": _has_replay(match),
        "hosting": Hosting(**match.hosting),
        "takes_turns": takes_turns(match),
        "seat": access.seat,
        "own": None if access.seat is None else seats[access.seat],
        "own_link": None if access.seat is None else match.seats[access.seat]["link"],
        "in_charge": access.in_charge,
        "may_call_time": access.may_call_time,
        "has_room": any(seat["free"] for seat in seats),
        "seats": seats,
        "roster": _roster(match, seats),
    }
    context |= game.table_context(match) | more
    template = f"{game.name}/{name}.html"
    if access.event:
        return EventVisit(request, access.event).render(template, **context)
    return render(request, template, context)


def _roster(match: Match, seats: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """By seat, and by place once there is a result. One hand of a score sheet is no result."""
    listed = [seat | {"index": index} for index, seat in enumerate(seats)]
    has_result = match.outcome and not match.sheet_id
    return sorted(listed, key=lambda seat: seat["place"]) if has_result else listed


def _has_replay(match: Match) -> bool:
    try:
        get_template(f"{match.engine}/replay.html")
    except TemplateDoesNotExist:
        return False
    return True


def table(request: HttpRequest, key: str) -> HttpResponse:
    access = access_to_match(key, actor(request))
    if replacement := tables.replacement_for(access):
        return redirect("match", replacement.key)
    return match_page(request, access, "table")


def replay(request: HttpRequest, key: str) -> HttpResponse:
    access = access_to_match(key, actor(request))
    if not (_has_replay(access.match) and GAMES[access.match.engine].can_replay(access.match)):
        return redirect("match", key)
    return match_page(request, access, "replay")


@require_POST
def order(request: HttpRequest, key: str) -> HttpResponse:
    access, wanted = access_to_match(key, actor(request)), request.POST.get("do")
    if wanted == "sit":
        return sit(request, access.match, request.POST.get("name", ""))
    if wanted == "ready" and access.seat is not None:
        matches.be_ready(access.match.pk, access.seat)
        return redirect("match", key)
    seat = whole_number(request.POST["seat"]) if "seat" in request.POST else None
    for known in control.ORDERS:
        if known == wanted:
            _confirm_if_final(access, known, request.POST.getlist("confirm"))
            control.give_order(access, known, seat)
            return redirect("match", key)
    raise NotFound(_("There is no such page."), code="not_found")


def _confirm_if_final(access: MatchAccess, order: control.Order, confirmed: list[str]) -> None:
    if order == "resign":
        confirm(confirmed, order, _("Resign? You place last, and cannot come back into the game."))
    elif order == "call_time":
        confirm(confirmed, order, GAMES[access.match.engine].call_time_question(access.match))
