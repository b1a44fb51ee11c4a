"""A club's events as an iCalendar feed."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Club, Event, EventKind, Slot

# Outside these, adding a day or changing zone can leave the range of dates.
_YEARS = range(1900, 9000)


def calendar_feed(club: Club, url_of: Callable[[Event], str], *, private: bool) -> bytes:
    """A whole day for each dated event, and an entry for each round that the timetable dates."""
    feed = icalendar.Calendar()
    feed.add("prodid", "-//Roundhouse//Club events//EN")
    feed.add("version", "2.0")
    for name in ("name", "x-wr-calname"):
        feed.add(name, icalendar.vText(club.name))
    events = club.events.filter(Q() if private else Q(public=True), kind=EventKind.TOURNAMENT)
    for event in events.select_related("game").prefetch_related("stages__slots").order_by("pk"):
        for entry in _entries(event):
            entry.add("url", url_of(event))
            feed.add_component(entry)
    return bytes(feed.to_ical())


def _entries(event: Event) -> Iterator[icalendar.Event]:
    if event.date and event.date.year in _YEARS:
        yield _entry(event, "day", event.name, event.date, timedelta(days=1))
    for stage in event.stages.all():
        for slot in stage.slots.all():
            day = slot.date or event.date
            if day and day.year in _YEARS and (slot.time or day != event.date):
                yield _slot_entry(event, slot, day)


def _slot_entry(event: Event, slot: Slot, day: date) -> icalendar.Event:
    round_ = slot.name or _("Round %(number)s") % {"number": slot.position}
    title = " · ".join(filter(None, (event.name, slot.stage.name, round_)))
    start, length = day, timedelta(days=1)
    if slot.time:
        start = datetime.combine(day, slot.time, ZoneInfo(event.time_zone)).astimezone(UTC)
        length = timedelta(minutes=event.round_minutes)
    entry = _entry(event, f"{slot.stage.order}-{slot.position}", title, start, length)
    if slot.room:
        entry.add("location", slot.room)
    return entry


def _entry(event: Event, part: str, title: str, start: date, length: timedelta) -> icalendar.Event:
    entry = icalendar.Event()
    entry.add("uid", f"{event.slug}-{int(event.created_at.timestamp())}-{part}@roundhouse")
    entry.add("dtstamp", timezone.now())
    entry.add("sequence", event.version)
    entry.add("summary", title)
    entry.add("dtstart", start)
    entry.add("dtend", start + length)
    if event.game:
        entry.add("description", event.game.name)
    return entry
