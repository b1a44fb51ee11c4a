"""What is posted to `events/SLUG/do/NAME/`. Importing a module that uses `action` adds to it."""

from dataclasses import dataclass
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.common.dispatch import Action, Actions, Post
from frontend.common.pages import actor
from tournaments.accounts.actor import Actor, require
from tournaments.errors import Forbidden
from tournaments.events.access import Access, access_to, own_entrant
from tournaments.events.receipts import act_once
from tournaments.models import Event, Role


@dataclass
class EventPost(Post):
    access: Access

    @property
    def event(self) -> Event:
        return self.access.event

    @property
    def actor(self) -> Actor:
        return self.access.actor

    @property
    def round(self) -> int:
        return self.integer("round")

    def admit(self, role: Role | None) -> None:
        if role:
            require(self.access.role, role)
        elif not (self.access.entrant or self.access.has_room_code or self.access.is_staff):
            raise Forbidden(_("Scan the room's code first."))


EVENT_ACTIONS = Actions[EventPost]()
action = EVENT_ACTIONS.register


def perform(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    post = EventPost(request, access_to(slug, actor(request)))
    return EVENT_ACTIONS.perform(name, post, reverse("event", args=[slug]))


def from_outbox(function: Action[EventPost]) -> Action[EventPost]:
    """For what a phone may send late, and more than once. See static/roundhouse/js/outbox/."""

    def as_its_sender(post: EventPost) -> str | None:
        sender, entrant = post.optional_integer("sender"), own_entrant(post.event, post.actor)
        if sender and (entrant is None or entrant.pk != sender):
            message = _("This phone no longer belongs to the player who entered this.")
            raise Forbidden(message, code="other_sender")
        return function(post)

    @wraps(function)
    def once(post: EventPost) -> str | None:
        return act_once(post.event, post.actor, post.text("client_id"), lambda: as_its_sender(post))

    return once
