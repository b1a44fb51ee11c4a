"""A club's own clock, by which its nights, due dates and reminders go."""

from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.models import Club, EventKind


def club_zone(club: Club) -> ZoneInfo:
    """Until the club chooses one, that of its newest tournament."""
    zones = club.events.filter(kind=EventKind.TOURNAMENT).values_list("time_zone", flat=True)
    return ZoneInfo(club.time_zone or zones.order_by("pk").last() or "UTC")


def club_today(club: Club) -> date:
    return timezone.localdate(timezone=club_zone(club))
