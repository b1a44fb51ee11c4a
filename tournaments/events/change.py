"""The transaction that every write to an event runs in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.errors import NotFound, Refused
from tournaments.events.format import heat_of
from tournaments.events.names import label_of
from tournaments.models import AuditEntry, Entrant, Event, Role, Round
from tournaments.workers.broker import request_task


@dataclass
class Change:
    event: Event
    actor: Actor
    entries: list[AuditEntry] = field(default_factory=list)
    player: Entrant | None = None

    def log(self, action: str, by: Entrant | None = None, **details: Any) -> None:
        """Record what was done. A change that logs nothing leaves the version alone."""
        if isinstance(round_ := details.get("round"), Round):
            # Stored now, because a discarded round's number may go to another heat.
            details |= {"round": round_.number} | ({"heat": h} if (h := heat_of(round_)) else {})
        self.player = by or self.player
        user = None if by else self.actor.user
        name = label_of(by) if by else user.username if user else ""
        details |= {"automatic": True} if not name and not self.actor.at_command_line else {}
        self.entries.append(
            AuditEntry(event=self.event, user=user, actor=name, action=action, details=details)
        )

    def revoke(self) -> None:
        """Have the event's open sockets prove their access again."""
        self.event.access_version += 1


@contextmanager
def change(event: Event, actor: Actor, role: Role | None = Role.ORGANISER) -> Iterator[Change]:
    """Lock and reload `event`, check the role, then save it with a new version and audit entries.

    With `role=None` the service checks a player's link itself.
    """
    with transaction.atomic():
        try:
            event.refresh_from_db(from_queryset=Event.objects.select_for_update(no_key=True))
        except Event.DoesNotExist:
            raise NotFound(_("This event has been deleted."), code="no_event") from None
        if role is not None:
            require(role_in(event.club_id, actor), role)
        current = Change(event, actor)
        yield current
        if current.entries:
            if current.player:
                # So that a player's link cannot fill the log.
                rates.spend(limits.PLAYERS_CHANGES, current.player.pk)
            event.version += 1
            event.save()
            for entry in current.entries:
                entry.version = event.version
            AuditEntry.objects.bulk_create(current.entries)
            transaction.on_commit(lambda: request_task("tournaments.refresh_event", event.pk))


def refuse_if_finished(event: Event) -> None:
    if event.finished_at:
        raise Refused(_("This event has finished. Reopen it first."), code="event_finished")
