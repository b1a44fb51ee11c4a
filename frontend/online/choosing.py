"""Choosing a built-in game, for a quick game or for an event."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.common.forms import posted
from frontend.common.pages import actor, event_page, render_event
from frontend.hosted.empire_builder.forms import EmpireEventForm, QuickEmpireForm
from frontend.hosted.pit.forms import PitEventForm, QuickPitForm
from frontend.online.views import sit
from tournaments.events.access import Access
from tournaments.events.stages.rules import current_stage
from tournaments.models import Role
from tournaments.online.game_names import shown_title
from tournaments.online.hosting import EMPIRE_BUILDER, HOSTED_GAMES, PIT
from tournaments.online.matches import create_quick_game

# The options and the seats of a game that is started with one tap.
_FIRST_GAMES: dict[str, tuple[dict[str, Any], list[str]]] = {
    PIT: ({"target": 250}, ["human", "easy", "easy", "easy"]),
    EMPIRE_BUILDER: (
        {"rich_start": True, "fast_trains": True, "goal_cash": 150, "goal_cities": 4},
        ["human", "easy", "easy"],
    ),
}


def _chosen_game(request: HttpRequest, default: str = "") -> str:
    game = request.GET.get("game", default)
    return game if game in HOSTED_GAMES else PIT


def quick_game(request: HttpRequest) -> HttpResponse:
    game = _chosen_game(request)
    form = QuickPitForm if game == PIT else QuickEmpireForm
    if request.method != "POST":
        context = {"form": form(), "game": game, "games": HOSTED_GAMES}
        return render(request, "online/new.html", context)
    (options, kinds), name, hosting = _FIRST_GAMES[game], "", None
    if "at_once" not in request.POST:
        data = posted(form, request)
        name, options, kinds = data["name"], form.options(data), form.kinds(data)
        hosting = QuickEmpireForm.hosting(data) if game == EMPIRE_BUILDER else None
    match = create_quick_game(actor(request), game, options, kinds, hosting=hosting)
    return sit(request, match, name)


@event_page(Role.ORGANISER)
def settings(request: HttpRequest, access: Access) -> HttpResponse:
    event, stage = access.event, current_stage(access.event)
    named = {
        each.casefold(): game
        for game, name in HOSTED_GAMES.items()
        for each in (name, shown_title(name))
    }
    game = _chosen_game(request, stage.engine or named.get(str(event.game).casefold(), ""))
    form, folder = (PitEventForm, "pit") if game == PIT else (EmpireEventForm, "empire")
    context = {"form": form.showing(event, stage), "game": game, "games": HOSTED_GAMES}
    return render_event(request, access, f"{folder}/settings.html", **context)
