"""When a night and its tables are. What is stored is the club's wall clock, whatever the season."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.models import Night, OpenTable

# The small hours belong to the evening before.
DAWN = time(6)
# A table that has overrun is taken to need this much longer.
_OVERRUN = timedelta(minutes=10)


class Span(NamedTuple):
    start: datetime
    end: datetime

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def evening_of(zone: ZoneInfo) -> date:
    """The earliest day whose night is not over."""
    now = timezone.localtime(timezone=zone)
    return now.date() - timedelta(days=now.time() < DAWN)


def is_over(night: Night, zone: ZoneInfo) -> bool:
    return night.day < evening_of(zone)


def is_tonight(night: Night, zone: ZoneInfo) -> bool:
    return evening_of(zone) <= night.day <= timezone.localdate(timezone=zone)


def night_start(night: Night, zone: ZoneInfo) -> datetime:
    return _moment(night.day, night.time, zone)


def planned_start(table: OpenTable, zone: ZoneInfo) -> datetime:
    night = table.night
    if table.time is None:
        return night_start(night, zone)
    after_midnight = table.time < min(DAWN, night.time)
    return _moment(night.day + timedelta(days=after_midnight), table.time, zone)


def span_of(table: OpenTable, zone: ZoneInfo) -> Span:
    """When its players are busy, as far as can be told now."""
    now, length = timezone.now(), timedelta(minutes=table.minutes)
    going_on = not table.ended_at and not is_over(table.night, zone)
    start = table.started_at or planned_start(table, zone)
    if going_on and not table.started_at:
        start = max(start, now)
    end = table.ended_at or start + length
    return Span(start, max(end, now + _OVERRUN) if going_on else end)


def sitting_of(table: OpenTable) -> time:
    """Tables that have not started, and have the same sitting, compete for the same people."""
    return table.night.time if table.time is None else table.time


def _moment(day: date, clock: time, zone: ZoneInfo) -> datetime:
    """In UTC, where adding an hour means an hour even on the night that the clocks change."""
    return datetime.combine(day, clock, zone).astimezone(UTC)
