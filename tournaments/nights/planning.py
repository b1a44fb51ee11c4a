"""Setting up a night, and moving, cancelling or stopping it."""

from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import check_range, confirm
from tournaments.common.text import clean_name
from tournaments.errors import Conflict, Refused
from tournaments.models import Chair, Night, NightSeries, OpenTable, Role
from tournaments.models.fields import new_link
from tournaments.nights.access import Sender
from tournaments.nights.chairs import refuse_double_booking
from tournaments.nights.change import NightChange, night_change
from tournaments.nights.lookups import coming_nights, find_night
from tournaments.nights.repeating import extend, later_nights
from tournaments.nights.times import evening_of, is_over

_FURTHEST = timedelta(days=731)
_SHARED = ("name", "place", "time")


def create_night(
    sender: Sender, day: date, time: time, *, name: str = "", place: str = "", every_weeks: int = 0
) -> Night:
    """With `every_weeks`, it is the first of a series."""
    with night_change(sender, Role.ORGANISER) as current:
        club = sender.club
        details = _checked(current, {"name": name, "place": place, "time": time, "day": day})
        check_range(_("Weeks between nights"), every_weeks, 0, limits.WEEKS_BETWEEN_NIGHTS)
        if coming_nights(club).count() >= limits.COMING_NIGHTS:
            message = _("A club may have %(limit)s nights to come.")
            raise Refused(message % {"limit": limits.COMING_NIGHTS}, code="too_many_nights")
        if club.nights.filter(day=day, cancelled=False).exists():
            message = _("The club already has a night on that day. Add another?")
            confirm(sender.confirmed, "same_day", message)
        night = club.nights.create(usual_day=day, **details)
        if every_weeks:
            night.series = club.night_series.create(
                every_weeks=every_weeks,
                next_on=day + timedelta(weeks=every_weeks),
                **{key: details[key] for key in _SHARED},
            )
            night.save()
            extend(night.series)
        league = current.access.league
        league.screen_link = league.screen_link or new_link()
        current.log(night, "created")
        return night


def _checked(current: NightChange, given: Mapping[str, Any]) -> dict[str, Any]:
    details, today = dict(given), evening_of(current.zone)
    for key in details.keys() & {"name", "place"}:
        details[key] = clean_name(details[key])
    if "time" in details:
        details["time"] = time(details["time"].hour, details["time"].minute)
    if not today <= details.get("day", today) <= today + _FURTHEST:
        raise Refused(_("Choose a day from today to two years ahead."), code="bad_date")
    return details


def change_night(
    sender: Sender, night_id: int, changes: Mapping[str, Any], *, and_later: bool = False
) -> Night:
    """`changes` has any of `name`, `place`, `day` and `time`. Tables and chairs go with it."""
    with night_change(sender, Role.ORGANISER) as current:
        night = find_night(sender.club, night_id)
        was = f"{night.day} {night.time:%H:%M}"
        new = {key: value for key, value in changes.items() if value != getattr(night, key)}
        new = _checked(current, new)
        if "day" in new and night.open_tables.exclude(started_at=None).exists():
            message = _("Tables have been played on this night, so it stays on its day.")
            raise Conflict(message, code="night_begun")
        for key, value in new.items():
            setattr(night, key, value)
        night.revision += 1
        if and_later and night.series:
            _change_series(night, night.series, set(changes))
        night.save()
        if "time" in changes:
            _refuse_double_bookings(current, [night, *(later_nights(night) if and_later else ())])
        if new.keys() & {"day", "time"}:
            current.log(night, "moved", detail=was)
        if new.keys() & {"name", "place"}:
            current.log(night, "changed")
        return night


def _refuse_double_bookings(current: NightChange, nights: list[Night]) -> None:
    """Tables with no time move with their night, and may land on others' time."""
    moved = OpenTable.objects.filter(night__in=nights, time=None, started_at=None)
    for table in moved.select_related("night").order_by("night__day", "number"):
        try:
            refuse_double_booking(current, table)
        except Conflict as clash:
            raise Conflict(f"{table.night.day}: {clash}", code="double_booked") from None


def _change_series(night: Night, series: NightSeries, keys: set[str]) -> None:
    """What was changed for one of the later nights alone stays as it is."""
    later = later_nights(night)
    later.update(revision=F("revision") + 1)
    for key in keys.intersection(_SHARED):
        later.filter(**{key: getattr(series, key)}).update(**{key: getattr(night, key)})
        setattr(series, key, getattr(night, key))
    if "day" in keys:
        shift = night.day - night.usual_day
        for each in list(later):
            if each.day == each.usual_day:
                each.day += shift
            each.usual_day += shift
            each.save()
        night.usual_day = night.day
        series.next_on = series.next_on and series.next_on + shift
    series.save()


def set_cancelled(sender: Sender, night_id: int, cancelled: bool) -> None:
    """Its tables and chairs are kept, in case it is put back on."""
    with night_change(sender, Role.ORGANISER) as current:
        night = find_night(sender.club, night_id)
        if night.cancelled == cancelled:
            return
        if is_over(night, current.zone):
            raise Conflict(_("This night is over."), code="night_over")
        if cancelled and Chair.objects.filter(table__night=night).exists():
            message = _("People have chairs on this night. Cancel it all the same?")
            confirm(sender.confirmed, "cancel_night", message)
        night.cancelled, night.revision = cancelled, night.revision + 1
        night.save()
        current.log(night, "cancelled" if cancelled else "reinstated")


def stop_repeating(sender: Sender, night_id: int) -> None:
    """This night is the last. A later one that people have signed up for is shown as cancelled."""
    with night_change(sender, Role.ORGANISER) as current:
        night = find_night(sender.club, night_id)
        if night.series is None:
            return
        message = _("Make this the last of these nights? The later ones will be called off.")
        confirm(sender.confirmed, "stop_repeating", message)
        later = later_nights(night)
        for each in _in_use(later).filter(cancelled=False):
            each.cancelled, each.revision = True, each.revision + 1
            each.save()
            current.log(each, "cancelled")
        later.exclude(pk__in=_in_use(later).values("pk")).delete()
        night.series.next_on = None
        night.series.save()
        current.log(night, "stopped")


def _in_use(nights: QuerySet[Night]) -> QuerySet[Night]:
    guests = Chair.objects.filter(Q(table__host=None) | ~Q(player=F("table__host")))
    tables = OpenTable.objects.filter(night__in=nights).filter(
        Q(standing=None) | Q(started_at__isnull=False) | Q(pk__in=guests.values("table"))
    )
    return nights.filter(Q(pk__in=tables.values("night")) | Q(wishes__isnull=False)).distinct()


def renew_screen_link(sender: Sender) -> None:
    with night_change(sender, Role.ORGANISER) as current:
        league = current.access.league
        if league.screen_link:
            message = _("The old link will stop working, for everyone who has it.")
            confirm(sender.confirmed, "renew_link", message)
        league.screen_link = new_link()
        league.access_version += 1
