"""A club's own clock, by which its nights, due dates and reminders go."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.models import Club, EventKind


def club_zone(club: Club) -> ZoneInfo:
    """Until the club chooses one, that of its newest tournament."""
    zones = club.events.filter(kind=EventKind.TOURNAMENT).values_list("time_zone", flat=True)
    return ZoneInfo(club.time_zone or zones.order_by("pk").last() or "UTC")


def club_day(club: Club, moment: datetime) -> date:
    """What the club's calendar said at that moment."""
    return timezone.localdate(moment, club_zone(club))


def club_today(club: Club) -> date:
    return club_day(club, timezone.now())
