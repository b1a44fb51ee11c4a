"""Choosing a hosted game, for a quick game or for an event."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.common.forms import posted
from frontend.common.pages import EventVisit, actor, event_page
from frontend.online.forms import OptionsForm, event_form, quick_form
from frontend.online.views import sit
from tournaments.events.stages.rules import current_stage
from tournaments.models import Role
from tournaments.online.game_names import shown_title
from tournaments.online.hosted_game import GAMES, HostedGame
from tournaments.online.matches import create_quick_game


def _chosen_game(request: HttpRequest, default: str = "") -> HostedGame:
    return GAMES.get(request.GET.get("game", default)) or next(iter(GAMES.values()))


def _context(game: HostedGame, form: OptionsForm) -> dict[str, Any]:
    fields = game.templates("online/option_fields.html")
    return {"form": form, "game": game, "games": GAMES, "option_fields": fields}


def quick_game(request: HttpRequest) -> HttpResponse:
    game = _chosen_game(request)
    if request.method != "POST":
        context = _context(game, quick_form(game)())
        return render(request, "online/new.html", context)
    name, options, hosting = "", game.first_options, None
    kinds = ["human", *["easy"] * game.first_bots]
    if "at_once" not in request.POST:
        form = quick_form(game)
        data = posted(form, request)
        name, options, hosting = data["name"], form.options(data), form.hosting(data)
        kinds = ["human"] * (1 + data["friends"]) + [data["level"]] * data["bots"]
    match = create_quick_game(actor(request), game.name, options, kinds, hosting=hosting)
    return sit(request, match, name)


@event_page(Role.ORGANISER)
def settings(visit: EventVisit) -> HttpResponse:
    event = visit.event
    named = {
        title.casefold(): name
        for name, game in GAMES.items()
        for title in (game.title, shown_title(game.title))
    }
    likely = current_stage(event).engine or named.get(str(event.game).casefold(), "")
    game = _chosen_game(visit.request, likely)
    form = event_form(game)
    context = _context(game, form(initial=form.stored(event, game)))
    return visit.render(game.templates("online/settings.html"), **context)
