"""Buttons and small forms post to `events/SLUG/do/NAME/`, which calls the function of that name."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest

from frontend.forms.results import whole_number
from tournaments.accounts.actor import Actor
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
