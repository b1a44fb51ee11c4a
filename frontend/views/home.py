"""The front page, and checks on the server."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from frontend.network import lan
from frontend.views.common import actor, page_of
from frontend.views.matches import own_games
from tournaments.accounts.clubs import clubs_of, needs_set_up
from tournaments.demo import demo_match
from tournaments.health import answering
from tournaments.selectors.access import listed_events


def home(request: HttpRequest) -> HttpResponse:
    visitor = actor(request)
    clubs = list(clubs_of(visitor))
    context = {
        "clubs": clubs,
        "page": page_of(request, listed_events(visitor), 30),
        "needs_set_up": needs_set_up(),
        "demo": settings.DEMO,
        "demo_match": demo_match() if settings.DEMO else None,
        "own_games": own_games(request),
    }
    return render(request, "home.html", context)


def health(request: HttpRequest) -> HttpResponse:
    parts = answering()
    body = {name: "ok" if up else "down" for name, up in parts.items()}
    if all(parts.values()):
        return JsonResponse({"status": "ok", **body})
    return JsonResponse({"status": "down", **body}, status=503)


def check(request: HttpRequest) -> HttpResponse:
    """What a phone opens to show that it can get through."""
    return render(request, "check.html")


@login_required
def connection(request: HttpRequest) -> HttpResponse:
    return render(request, "connection.html", {"lan": lan})
