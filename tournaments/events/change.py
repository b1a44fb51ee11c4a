"""The transaction that every write to an event runs in."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.db import direct_writes
from tournaments.db.prepared import prepared
from tournaments.errors import NotFound, Refused
from tournaments.events.format import format_of, heat_of
from tournaments.events.journal import TableRef, Touched, advance, combined, outdate
from tournaments.events.names import label_of, labels_at
from tournaments.events.write_watch import WriteWatch, watching
from tournaments.models import AuditEntry, Entrant, Event, Role, Round, Table
from tournaments.workers.broker import request_task
from tournaments.workers.write_queue import writes_are_waiting

# Sent with the `event`, unless more writes are waiting. Pages then hear of them all together.
committed = Signal()
# Long enough for the worker to find the event several versions behind, and so know it for a rush.
_DELAY_IN_A_RUSH = timedelta(seconds=0.1)


@dataclass
class Change:
    event: Event
    actor: Actor
    watch: WriteWatch
    declared: list[Touched] = field(default_factory=list)
    entries: list[AuditEntry] = field(default_factory=list)
    player: Entrant | None = None
    # Called last, still under the lock, for what must see the whole change.
    afterwards: list[Callable[[], None]] = field(default_factory=list)

    def log(self, action: str, by: Entrant | None = None, **details: Any) -> None:
        """Record what was done. A change that logs nothing leaves the version alone."""
        if isinstance(round_ := details.get("round"), Round):
            # Stored now, because a discarded round's number may go to another heat.
            details |= {"round": round_.number} | ({"heat": h} if (h := heat_of(round_)) else {})
            if "table" in details and format_of(round_.stage).in_own_time:
                details["seated"] = labels_at(round_, details["table"])
        self.player = by or self.player
        user = None if by else self.actor.user
        name = label_of(by) if by else user.username if user else ""
        details |= {"automatic": True} if not name and not self.actor.at_command_line else {}
        self.entries.append(
            AuditEntry(event=self.event, user=user, actor=name, action=action, details=details)
        )

    @contextmanager
    def touching(
        self, *, tables: Iterable[Table] = (), entrants: Iterable[int] = (), room: bool = False
    ) -> Iterator[None]:
        """Declare that the writes in this block touch nothing else, in the sense of `Touched`.

        A change with any write outside such a block is broad: everything is read and counted again.
        """
        refs = frozenset(TableRef(each.pk, each.round.number, each.number) for each in tables)
        self.declared.append(Touched(refs, frozenset(entrants), room))
        was, self.watch.declaring = self.watch.declaring, True
        try:
            yield
        finally:
            self.watch.declaring = was

    def revoke(self) -> None:
        """Have the event's open sockets prove their access again."""
        self.event.access_version += 1


@contextmanager
def change(event: Event, actor: Actor, role: Role | None = Role.ORGANISER) -> Iterator[Change]:
    """Lock and reload `event`, check the role, then save it with a new version and audit entries.

    With `role=None` the service checks a player's link itself.
    """
    with transaction.atomic():
        _lock(event)
        if role is not None:
            require(role_in(event.club_id, actor), role)
        before, was_published = _settings(event), event.published_version >= event.version
        with watching(event.pk) as watch:
            current = Change(event, actor, watch)
            yield current
            for follow_up in current.afterwards:
                follow_up()
        if not current.entries:
            if watch.wrote:
                event.stamp = event.broad_stamp = outdate(Event.objects.filter(pk=event.pk))
            return
        if current.player:
            # So that a player's link cannot fill the log.
            rates.spend(limits.PLAYERS_CHANGES, current.player.pk)
        narrow = current.declared and not watch.wrote_undeclared and _settings(event) == before
        advance(event, combined(current.declared) if narrow else None)
        for entry in current.entries:
            entry.version = event.version
        if len(current.entries) == 1:
            direct_writes.insert_few(current.entries)
        else:
            AuditEntry.objects.bulk_create(current.entries)
        transaction.on_commit(lambda: _tell_of(event, was_published))


def _tell_of(event: Event, was_published: bool) -> None:
    if not (in_a_rush := writes_are_waiting()):
        committed.send(Event, event=event)
    # Otherwise the worker has been asked already, and goes on until it has caught up.
    if was_published:
        delay = _DELAY_IN_A_RUSH if in_a_rush else timedelta()
        request_task("tournaments.refresh_event", event.pk, after=delay)


def _lock(event: Event) -> None:
    if not (found := _locked(event.pk)):
        raise NotFound(_("This event has been deleted."), code="no_event")
    # All of it, so that its club and game are read afresh too.
    event.__dict__.update(found[0].__dict__)


@prepared
def _locked(pk: int) -> QuerySet[Event]:
    return Event.objects.select_for_update(no_key=True).filter(pk=pk)


def _settings(event: Event) -> list[object]:
    columns = (each.attname for each in event._meta.concrete_fields)
    return [getattr(event, name) for name in columns if name != "access_version"]


def refuse_if_finished(event: Event) -> None:
    if event.finished_at:
        raise Refused(_("This event has finished. Reopen it first."), code="event_finished")
