"""The page that reviews a finished game. Its script fetches the review itself."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from frontend.common.pages import actor
from frontend.online.views import match_page
from tournaments.hosted.empire_builder.names import EMPIRE_BUILDER
from tournaments.models import MatchStatus
from tournaments.online.access import access_to_match


def review(request: HttpRequest, key: str) -> HttpResponse:
    access = access_to_match(key, actor(request))
    match = access.match
    if match.engine != EMPIRE_BUILDER or match.status != MatchStatus.FINISHED:
        return redirect("match", key)
    seats = {str(seat): seat for seat in range(len(match.seats))}
    reviewed = seats.get(request.GET.get("seat", ""), access.seat or 0)
    return match_page(request, access, "review", reviewed=reviewed)
