"""What each version of an event touched, so that whatever is kept of it can catch up cheaply.

Only a narrow change, which declared all its writes, has an entry. Any other leaves a gap, and a
gap means that anything may have changed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.db import direct_writes
from tournaments.db.prepared import prepared
from tournaments.models import Event, JournalEntry
from tournaments.models.fields import new_stamp

# Past so many versions, or tables and entrants, reading everything again costs little more.
MOST_STEPS, _MOST_TOUCHED = 1000, 1000


class Mark(NamedTuple):
    """One state of an event. A rollback or a restore can repeat a version, but never its stamp."""

    version: int
    stamp: int


class TableRef(NamedTuple):
    pk: int
    round: int
    number: int


@dataclass(frozen=True)
class Touched:
    """`tables` have another result, date or time, and `room` is a clock or an announcement.

    `entrants` have another status, penalty or link. Names, teams and seats are all as they were.
    """

    tables: frozenset[TableRef] = frozenset()
    entrants: frozenset[int] = frozenset()
    room: bool = False


class Step(NamedTuple):
    start: Mark
    touched: Touched


def mark_of(event: Event) -> Mark:
    return Mark(event.version, event.stamp)


def read_mark(event_id: int) -> Mark:
    if not (found := _marks(event_id)):
        raise Event.DoesNotExist
    return Mark(*found[0])


@prepared
def _marks(event_id: int) -> QuerySet[Event, tuple[int, int]]:
    return Event.objects.filter(pk=event_id).values_list("version", "stamp")


def combined(parts: Iterable[Touched]) -> Touched | None:
    """None if it is too much to follow."""
    listed = list(parts)
    tables = frozenset(table for each in listed for table in each.tables)
    entrants = frozenset(entrant for each in listed for entrant in each.entrants)
    if len(tables) + len(entrants) > _MOST_TOUCHED:
        return None
    return Touched(tables, entrants, any(each.room for each in listed))


def touched_since(event: Event, version: int) -> Touched | None:
    """After `version`, up to the one that `event` has. None stands for everything."""
    steps = _steps_to(event.pk, version, mark_of(event))
    return None if steps is None else combined(step.touched for step in steps)


def steps_between(event_id: int, start: Mark, end: Mark) -> list[Step] | None:
    """None unless narrow changes alone lead from `start` to `end`."""
    steps = _steps_to(event_id, start.version, end)
    return steps if steps is not None and (steps[0].start if steps else end) == start else None


def touched_between(event_id: int, start: Mark, end: Mark) -> Touched | None:
    steps = steps_between(event_id, start, end)
    return None if steps is None else combined(step.touched for step in steps)


def _steps_to(event_id: int, version: int, end: Mark) -> list[Step] | None:
    if version == end.version:
        return []
    if not 0 < end.version - version <= MOST_STEPS:
        return None
    steps, reached = [], end
    for entry in _entries(event_id, version, end.version):
        if (entry.version, entry.stamp) != reached:
            return None
        reached = Mark(entry.version - 1, entry.follows)
        tables = frozenset(TableRef(*table) for table in entry.tables)
        steps.append(Step(reached, Touched(tables, frozenset(entry.entrants), entry.room)))
    return steps[::-1] if reached.version == version else None


@prepared
def _entries(event_id: int, after: int, last: int) -> QuerySet[JournalEntry]:
    entries = JournalEntry.objects.filter(event=event_id, version__gt=after, version__lte=last)
    return entries.order_by("-version")


def advance(event: Event, touched: Touched | None) -> None:
    """Save a locked event with its next version."""
    follows, event.stamp = event.stamp, new_stamp()
    event.version += 1
    if touched is None:
        event.broad_stamp = event.stamp
        event.save()
        # Nothing can catch up across this version.
        JournalEntry.objects.filter(event=event).delete()
        return
    direct_writes.update(event, "version", "stamp", "access_version")
    entry = JournalEntry(
        event_id=event.pk,
        version=event.version,
        stamp=event.stamp,
        follows=follows,
        tables=sorted(touched.tables),
        entrants=sorted(touched.entrants),
        room=touched.room,
    )
    direct_writes.insert_few([entry])


def outdate(events: QuerySet[Event]) -> int:
    """Have all that is kept of these events read again, with no new version. Returns the stamp."""
    stamp = new_stamp()
    events.update(stamp=stamp, broad_stamp=stamp)
    return stamp
