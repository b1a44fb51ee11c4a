"""The front page, and checks on the server."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from frontend.common.network import lan
from frontend.common.pages import actor, offers_demo, page_of
from frontend.online.views import own_games
from frontend.site.happening import happening
from tournaments.accounts.clubs import listed_clubs, needs_set_up
from tournaments.demo.club import demo_match
from tournaments.demo.member import demo_member
from tournaments.events.access import own_players
from tournaments.online.hosted_game import GAMES
from tournaments.workers.health import answering


def home(request: HttpRequest) -> HttpResponse:
    visitor = actor(request)
    clubs, demo = listed_clubs(visitor), offers_demo(request)
    context = happening(visitor, clubs)
    context |= {
        "clubs": clubs,
        "members": own_players(visitor),
        "page": page_of(request, context["others"], 30),
        "needs_set_up": needs_set_up(),
        "demo": demo,
        "demo_match": demo_match() if demo else None,
        "demo_member": demo_member() if demo else None,
        "games": GAMES,
        "own_games": own_games(request),
    }
    return render(request, "home.html", context)


def health(request: HttpRequest) -> HttpResponse:
    parts = answering()
    body = {name: "ok" if up else "down" for name, up in parts.items()}
    if not (parts["database"] and parts["broker"]):
        return JsonResponse({"status": "down", **body}, status=503)
    # Without a worker it still serves pages and takes results.
    return JsonResponse({"status": "ok" if parts["worker"] else "degraded", **body})


def check(request: HttpRequest) -> HttpResponse:
    """What a phone opens to show that it can get through."""
    return render(request, "check.html")


@login_required
def connection(request: HttpRequest) -> HttpResponse:
    return render(request, "connection.html", {"lan": lan})
