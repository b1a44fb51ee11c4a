"""How much work an import, an export or a deletion is, found out before any of it is done."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Length

from tournaments.models import (
    Action,
    Club,
    Entrant,
    Event,
    FileImport,
    ImportContent,
    Seat,
)
from tournaments.workers.bulk_request import FEW_ROWS


def rows_of(source: Club | Event) -> int:
    """The rows of which it has most. Past `FEW_ROWS`, it stops counting."""
    own: QuerySet[Any]
    if isinstance(source, Event):
        events, own = Event.objects.filter(pk=source.pk), Entrant.objects.filter(event=source)
    else:
        events, own = source.events.all(), source.players.all()
    seats = Seat.objects.filter(round__event__in=events)
    return sum(map(_count, (own, seats, Action.objects.filter(match__event__in=events))))


def size_of(job: FileImport) -> int:
    content = ImportContent.objects.filter(file_import=job)
    return content.values_list(Length("data"), flat=True).first() or 0


def _count(rows: QuerySet[Any]) -> int:
    return rows[: FEW_ROWS + 1].count()
