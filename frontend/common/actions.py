"""Buttons and small forms post to `events/SLUG/do/NAME/`, which calls the function of that name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.http import HttpRequest
from django.utils.translation import gettext as _

from frontend.common.forms import whole_number
from tournaments.accounts.actor import Actor
from tournaments.errors import Forbidden
from tournaments.events.access import own_entrant
from tournaments.events.receipts import act_once
from tournaments.models import Event, Role


@dataclass
class Post:
    """An action sets `go_to` to leave the page that it was posted from."""

    request: HttpRequest
    event: Event
    actor: Actor
    go_to: str | None = None

    @property
    def confirmed(self) -> list[str]:
        return self.request.POST.getlist("confirm")

    @property
    def round(self) -> int:
        return self.integer("round")

    def text(self, name: str) -> str:
        return self.request.POST.get(name, "")

    def integer(self, name: str) -> int:
        return whole_number(self.text(name))

    def optional_integer(self, name: str) -> int | None:
        return self.integer(name) if self.text(name) else None

    def integers(self, name: str) -> list[int]:
        return [whole_number(text) for text in self.request.POST.getlist(name)]


Action = Callable[[Post], str | None]
"""Returns what to tell the person, if the page will not show it by itself."""

ACTIONS: dict[str, tuple[Action, Role | None]] = {}


def action(role: Role | None) -> Callable[[Action], Action]:
    """The service has the last word on `role`. This check only spares reading a stranger's form."""

    def register(function: Action) -> Action:
        ACTIONS[function.__name__.replace("_", "-")] = (function, role)
        return function

    return register


def from_outbox(function: Action) -> Action:
    """For what a phone may send late, and more than once. See static/roundhouse/js/outbox/."""

    def as_its_sender(post: Post) -> str | None:
        sender, entrant = post.optional_integer("sender"), own_entrant(post.event, post.actor)
        if sender and (entrant is None or entrant.pk != sender):
            message = _("This phone no longer belongs to the player who entered this.")
            raise Forbidden(message, code="other_sender")
        return function(post)

    @wraps(function)
    def once(post: Post) -> str | None:
        return act_once(post.event, post.actor, post.text("client_id"), lambda: as_its_sender(post))

    return once
