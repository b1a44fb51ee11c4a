"""Everything that a page can do to an event."""

from importlib import import_module
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.common.actions import ACTIONS, Post
from frontend.common.pages import actor, is_enhanced
from tournaments.accounts.actor import require
from tournaments.errors import Forbidden
from tournaments.events.access import access_to

_FEATURES = (
    "cuts",
    "entrants",
    "phone",
    "results",
    "rounds",
    "seating",
    "setup",
    "stages",
    "timetable",
)
for _feature in _FEATURES:
    import_module(f"frontend.events.{_feature}.actions")  # They register themselves.
import_module("frontend.hosted.pit.actions")
import_module("frontend.hosted.empire_builder.actions")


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
