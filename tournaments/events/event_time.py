"""An event's own calendar, by which its tables fall due."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.errors import Refused
from tournaments.models import Event, Table


def event_zone(event: Event) -> ZoneInfo:
    return ZoneInfo(event.time_zone)


def event_today(event: Event) -> date:
    return timezone.localdate(timezone=event_zone(event))


def check_day(event: Event, day: date) -> None:
    """A year that is far off has been mistyped."""
    if abs(day.year - event_today(event).year) > limits.DUE_YEARS:
        message = _("The date must be within %(years)s years of today.")
        raise Refused(message % {"years": limits.DUE_YEARS}, code="bad_date")


def end_of_day(event: Event, day: date) -> datetime:
    """The midnight at which a table that is due on that day becomes overdue."""
    return datetime.combine(day + timedelta(days=1), time.min, event_zone(event))


def day_played(table: Table, reported_at: datetime) -> date:
    """The day that its players agreed, if that had come when the result did."""
    moment = min(table.agreed_at or reported_at, reported_at)
    return timezone.localdate(moment, event_zone(table.round.event))
