"""Making a series' nights, and their standing tables, some weeks before they are due."""

from datetime import date, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from tournaments.accounts.actor import COMMAND_LINE
from tournaments.accounts.club_time import club_zone
from tournaments.common import limits
from tournaments.leagues.change import league_change
from tournaments.models import ChairKind, Club, Night, NightSeries, OpenTable, StandingTable
from tournaments.nights.chairs import rivals
from tournaments.nights.times import evening_of

AHEAD = timedelta(weeks=12)
# What a standing table hands on to its copies, besides its host.
OFFER_FIELDS = ("game_id", "fewest", "most", "time", "minutes", "note")


def _horizon() -> date:
    return timezone.now().date() + AHEAD


def clubs_behind() -> set[int]:
    """Those for which the sweep should have more nights made."""
    due = NightSeries.objects.filter(next_on__lte=_horizon(), club__in=Club.objects.all())
    return set(due.values_list("club_id", flat=True))


def plan_ahead(club_id: int) -> None:
    if club := Club.objects.filter(pk=club_id).first():
        with league_change(club, COMMAND_LINE):
            for series in club.night_series.filter(next_on__lte=_horizon()):
                extend(series)


def extend(series: NightSeries) -> None:
    """Days that went by while the server was off get no night."""
    day, step = series.next_on, timedelta(weeks=series.every_weeks)
    if day is None:
        return
    day += step * max(0, -((day - evening_of(club_zone(series.club))) // step))
    standing = list(series.standing_tables.order_by("pk"))
    while day <= _horizon():
        details = {"name": series.name, "place": series.place, "time": series.time}
        night = series.nights.create(club=series.club, day=day, usual_day=day, **details)
        for each in standing:
            copy_to(night, each)
        day += step
    series.next_on = day
    series.save()


def later_nights(night: Night) -> QuerySet[Night]:
    """Of its series, leaving out any that are over."""
    return Night.objects.exclude(series=None).filter(
        series=night.series_id,
        usual_day__gt=night.usual_day,
        day__gte=evening_of(club_zone(night.club)),
    )


def next_number(night: Night) -> int:
    """A removed table's is not given out again, since the log and people's memories have it."""
    tables = night.open_tables.aggregate(last=Max("number"))["last"] or 0
    return max(tables, night.log.aggregate(last=Max("table_number"))["last"] or 0) + 1


def copy_to(night: Night, standing: StandingTable) -> None:
    if night.open_tables.count() < limits.NIGHT_TABLES:
        offer = {name: getattr(standing, name) for name in OFFER_FIELDS}
        table = night.open_tables.create(number=next_number(night), standing=standing, **offer)
        seat_standing_host(table, standing.host_id)


def seat_standing_host(table: OpenTable, host_id: int | None) -> None:
    """Unless they have other plans for that night, or the table has filled without them."""
    if host_id is None or rivals(table, host_id):
        return
    seated = table.chairs.exclude(kind=ChairKind.WAITING)
    if not seated.filter(player=host_id).exists():
        if seated.count() >= table.most:
            return
        table.chairs.create(player_id=host_id, kind=ChairKind.JOINED, since=timezone.now())
    table.host_id = host_id
    table.save()
