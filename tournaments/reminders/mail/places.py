"""News of a place: off an event's waiting list, or at an open table."""

from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from functools import partial
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from tournaments.accounts.club_time import club_zone
from tournaments.models import Chair, ChairKind, Club, Entrant, EntrantStatus, Event, OpenTable
from tournaments.nights.times import evening_of, planned_start
from tournaments.online.game_names import shown_title
from tournaments.reminders.news import Kind, News, Topic
from tournaments.reminders.tables import moment

_TIME_TO_UNDO = timedelta(minutes=1)


def places_in_events(
    events: Mapping[int, Event], entrants: Collection[int]
) -> Iterator[tuple[int, News]]:
    """By entrant. A place is news to someone whom an earlier look found waiting for it."""
    statuses = (EntrantStatus.WAITING, EntrantStatus.REGISTERED)
    found = Entrant.objects.filter(pk__in=[*entrants], status__in=statuses)
    for each in found.only("event", "status", "joined_version"):
        waiting = News(f"waiting:{each.pk}:{each.joined_version}")
        place = News(
            f"place:{each.pk}:{each.joined_version}",
            Kind.PLACE,
            Topic(events[each.event_id].name),
            lambda: _("You are off the waiting list. If you cannot come, please withdraw."),
            was=waiting.key,
            wait=_TIME_TO_UNDO,
        )
        yield each.pk, waiting if each.status == EntrantStatus.WAITING else place


def places_at_open_tables(club: Club, players: Collection[int]) -> Iterator[tuple[int, News]]:
    """By player. Not one that they took themselves, or that came with an archive."""
    zone = club_zone(club)
    chairs = Chair.objects.select_related("table__night__imported_by", "table__game").filter(
        player__in=players,
        kind__in=(ChairKind.ALLOTTED, ChairKind.PROMOTED),
        table__started_at=None,
        table__night__cancelled=False,
        table__night__day__gte=evening_of(zone),
    )
    for chair in chairs.order_by("pk"):
        table, night = chair.table, chair.table.night
        # An allotment that is undone and made again may give them the same table.
        occasion = chair.pk if chair.kind == ChairKind.PROMOTED else chair.kind
        news = News(
            f"chair:{table.pk}:{occasion}",
            Kind.PLACE,
            Topic(night.name or club.name),
            partial(_table_line, table, zone),
            quiet=night.imported_by is not None and chair.since <= night.imported_by.created_at,
            wait=_TIME_TO_UNDO,
        )
        yield chair.player_id, news


def _table_line(table: OpenTable, zone: ZoneInfo) -> str:
    parts = (
        shown_title(table.game.name),
        _("Table %(number)s") % {"number": table.number},
        moment(planned_start(table, zone).astimezone(zone)),
        table.night.place,
    )
    return " · ".join(filter(None, parts))
