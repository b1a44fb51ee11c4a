"""Buttons and forms post to `clubs/SLUG/do/NAME/` or `seasons/SLUG/do/NAME/`."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
    HttpResponseRedirect,
)

from frontend.common.forms import whole_number
from frontend.common.pages import is_enhanced
from tournaments.accounts.actor import Actor, require
from tournaments.common.text import parse_number
from tournaments.leagues.access import LeagueAccess
from tournaments.models import Club, Role


@dataclass
class LeaguePost:
    """An action sets `go_to` to leave the page, or `reply` to answer a script."""

    request: HttpRequest
    access: LeagueAccess
    go_to: str | None = None
    reply: HttpResponse | None = None

    @property
    def office(self) -> tuple[Club, Actor]:
        """The first two arguments of most services."""
        return self.access.club, self.access.actor

    @property
    def confirmed(self) -> list[str]:
        return self.request.POST.getlist("confirm")

    def text(self, name: str) -> str:
        return self.request.POST.get(name, "").replace("\0", "")

    def integer(self, name: str) -> int:
        return whole_number(self.text(name))

    def number(self, name: str) -> Decimal:
        return parse_number(self.text(name))


Action = TypeVar("Action", bound=Callable[..., str | None])


class Actions(dict[str, tuple[Callable[..., str | None], Role | None]]):
    """Each returns what to tell the person, if the page will not show it by itself."""

    def open_to(self, role: Role | None) -> Callable[[Action], Action]:
        """The service has the last word on `role`. This only spares reading a stranger's form."""

        def register(function: Action) -> Action:
            self[function.__name__.replace("_", "-")] = (function, role)
            return function

        return register

    def perform(self, name: str, post: LeaguePost, home: str, *more: object) -> HttpResponse:
        if name not in self:
            raise Http404
        if post.request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        function, role = self[name]
        if role:
            require(post.access.role, role)
        post.access.require_member()
        if message := function(post, *more):
            messages.success(post.request, message)
        if post.reply:
            return post.reply
        if is_enhanced(post.request) and not post.go_to:
            return HttpResponse(status=204)
        path = urlsplit(post.request.headers.get("Referer", "")).path
        came_from = path if path.startswith(home) and "/do/" not in path else home
        return HttpResponseRedirect(post.go_to or came_from)
