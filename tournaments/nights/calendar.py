"""Club nights as entries of the club's calendar."""

from collections.abc import Callable, Iterator

import icalendar
from django.utils.translation import gettext as _

from tournaments.accounts.club_time import club_zone
from tournaments.events.commitments import Span
from tournaments.leagues.calendar import calendar_entry
from tournaments.models import Club, Night
from tournaments.nights.times import night_start

# A night has no set end.
_MINUTES = 4 * 60


def night_entries(club: Club, url_of: Callable[[Night], str]) -> Iterator[icalendar.Event]:
    zone = club_zone(club)
    for night in club.nights.order_by("day", "time", "pk"):
        yield calendar_entry(
            f"club-night-{club.slug}-{night.pk}",
            night.revision,
            night.name or _("Club night"),
            Span.at(night_start(night, zone), _MINUTES, zone),
            url=url_of(night),
            location=night.place,
            status="CANCELLED" if night.cancelled else "",
        )
