"""Everything that a page can do to an event."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.actions import (  # noqa: F401 (they register themselves)
    empire,
    event,
    phone,
    pit,
    players,
    rounds,
    seats,
    stages,
    timetable,
)
from frontend.actions.registry import ACTIONS, Post
from frontend.views.common import actor, is_enhanced
from tournaments.accounts.actor import require
from tournaments.errors import Forbidden
from tournaments.selectors.access import access_to


def perform(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    access = access_to(slug, actor(request))
    if name not in ACTIONS:
        raise Http404
    function, role = ACTIONS[name]

    @require_POST
    def run(request: HttpRequest) -> HttpResponse:
        if role:
            require(access.role, role)
        elif not (access.entrant or access.has_room_code or access.is_staff):
            raise Forbidden(_("Scan the room's code first."), code="forbidden")
        post = Post(request, access.event, access.actor)
        if message := function(post):
            messages.success(request, message)
        if is_enhanced(request) and not post.go_to:
            return HttpResponse(status=204)
        return HttpResponseRedirect(post.go_to or _page_posted_from(request, slug))

    return run(request)


def _page_posted_from(request: HttpRequest, slug: str) -> str:
    home, path = reverse("event", args=[slug]), urlsplit(request.headers.get("Referer", "")).path
    return path if path.startswith(home) and "/do/" not in path else home
