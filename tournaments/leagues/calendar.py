"""iCalendar feeds, and a club's events as one."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date

import icalendar
from django.db.models import Q
from django.utils import timezone

from tournaments.events.commitments import Span
from tournaments.events.timetable.commitments import day_span, event_uid, slot_span, slot_title
from tournaments.models import Club, Event, EventKind


def feed_of(name: str, entries: Iterable[icalendar.Event]) -> bytes:
    feed = icalendar.Calendar()
    feed.add("prodid", "-//Roundhouse//Club events//EN")
    feed.add("version", "2.0")
    for field in ("name", "x-wr-calname"):
        feed.add(field, icalendar.vText(name))
    for entry in entries:
        feed.add_component(entry)
    return bytes(feed.to_ical())


def calendar_entry(uid: str, sequence: int, title: str, span: Span, **more: str) -> icalendar.Event:
    """`more` has further properties, of which the empty ones are left out."""
    start: date = span.day if span.all_day else span.start
    end: date = span.end.astimezone(span.zone).date() if span.all_day else span.end
    entry = icalendar.Event()
    entry.add("uid", f"{uid}@roundhouse")
    entry.add("dtstamp", timezone.now())
    entry.add("sequence", sequence)
    entry.add("summary", title)
    entry.add("dtstart", start)
    entry.add("dtend", end)
    for name, value in more.items():
        if value:
            entry.add(name, value)
    return entry


def event_entries(
    club: Club, url_of: Callable[[Event], str], *, private: bool
) -> list[icalendar.Event]:
    """A whole day for each dated event, and an entry for each round that the timetable dates."""
    events = club.events.filter(Q() if private else Q(public=True), kind=EventKind.TOURNAMENT)
    listed = events.select_related("game").prefetch_related("stages__slots").order_by("pk")
    return [each for event in listed for each in _entries(event, url_of(event))]


def _entries(event: Event, url: str) -> Iterator[icalendar.Event]:
    about = {"url": url, "description": event.game.name if event.game else ""}
    if day := day_span(event, event.date):
        yield calendar_entry(event_uid(event, "day"), event.version, event.name, day, **about)
    for stage in event.stages.all():
        for slot in stage.slots.all():
            if span := slot_span(event, slot):
                uid = event_uid(event, f"{stage.order}-{slot.position}")
                title = slot_title(event, slot)
                yield calendar_entry(uid, event.version, title, span, location=slot.room, **about)
