"""What the views share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial, wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.utils import timezone

from frontend.common.forms import whole_number
from frontend.common.network import is_from_this_computer
from tournaments.accounts.actor import Actor, actor_of, require
from tournaments.db.snapshot import snapshot
from tournaments.events.access import Access, access_to
from tournaments.events.cuts.qualifiers import field_changes
from tournaments.events.format import format_of
from tournaments.events.lookups import rounds_to_list
from tournaments.events.pictures.stages import picture_title, pictured_stage
from tournaments.events.stages.queries import stages_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.ties import settled_ties
from tournaments.live.frames import room_body
from tournaments.models import Event, Role
from tournaments.online.hosted_game import hosted_game

View = Callable[..., HttpResponse]


def actor(request: HttpRequest) -> Actor:
    user = request.user if request.user.is_authenticated else None
    return actor_of(user, request.session, request.META.get("REMOTE_ADDR", ""))


def offers_demo(request: HttpRequest) -> bool:
    """Its sign-in has no password, so it is not for the phones in the hall."""
    return bool(settings.DEMO) and is_from_this_computer(request)


def is_enhanced(request: HttpRequest) -> bool:
    """Whether a form was sent by forms.js, which keeps the page and shows the reply inside it."""
    return request.headers.get("X-Requested-With") == "roundhouse-form"


def is_refresh(request: HttpRequest) -> bool:
    """Whether page.js is fetching a page that is already open, of which it uses only `#page`."""
    return request.headers.get("X-Requested-With") == "roundhouse-refresh"


@dataclass
class EventVisit:
    """A request for one of an event's pages, and what its sender may see."""

    request: HttpRequest
    access: Access

    @property
    def event(self) -> Event:
        return self.access.event

    @property
    def stage_asked(self) -> int | None:
        return whole_number(text) if (text := self.request.GET.get("stage")) else None

    def render(self, template: str | list[str], **context: Any) -> HttpResponse:
        event, stage = self.event, current_stage(self.event)
        common = {
            "access": self.access,
            "event": event,
            "stage": stage,
            "format": format_of(stage),
            "hosted": hosted_game(stage.engine),
            # Templates call it, so only the desk's pages pay for it.
            "field_changes": partial(field_changes, event),
            "settled_ties": cache(partial(settled_ties, event)),
            "picture_title": cache(lambda: picture_title(pictured_stage(stages_of(event)))),
            "rounds": list(rounds_to_list(event, drafts=self.access.is_staff)),
            # So that the clock runs even while the socket cannot connect.
            "room": {
                **room_body(event),
                "version": event.version,
                "now": round(time.time() * 1000),
            },
        }
        return render(self.request, template, common | context)


def event_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view an `EventVisit`. All that the view reads is of one version."""

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            visitor = actor(request)
            # Before the event is looked for, so that the answer is the same for every slug.
            if role and visitor.user is None:
                return redirect_to_login(request.get_full_path())
            with snapshot():
                access = access_to(slug, visitor)
                if request.method not in ("GET", "HEAD"):
                    return HttpResponseNotAllowed(["GET", "HEAD"])
                if role:
                    require(access.role, role)
                with timezone.override(access.event.time_zone):
                    return view(EventVisit(request, access), **arguments)

        return page

    return decorate


def page_of(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))
