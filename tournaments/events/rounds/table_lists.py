"""Counting and choosing among a round's tables, without reading their seats and results."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from tournaments.models import LIVE_STATUSES, Result, ResultStatus, Round

OPEN = "open"
# The most urgent first.
UNSETTLED = (
    ResultStatus.DISPUTED.value,
    ResultStatus.PENDING.value,
    ResultStatus.PLAYING.value,
    OPEN,
)


def _tables(round_: Round) -> QuerySet[Any]:
    live = Result.objects.filter(table=OuterRef("pk"), status__in=LIVE_STATUSES)
    status = Coalesce(Subquery(live.values("status")), Value(OPEN))
    # An emptied table lingers only to hold the old versions of its result.
    return round_.tables.filter(seats__position=1).alias(status=status)


def table_count(round_: Round) -> int:
    return _tables(round_).count()


def status_counts(round_: Round) -> Counter[str]:
    live = Result.objects.filter(table__in=_tables(round_), status__in=LIVE_STATUSES)
    counts = Counter(dict(live.values_list("status").annotate(Count("pk"))))
    counts[OPEN] = table_count(round_) - counts.total()
    return +counts


def table_ids(
    round_: Round,
    *,
    numbers: Collection[int] | None = None,
    players: Collection[int] = (),
    statuses: Collection[str] | None = None,
) -> QuerySet[Any, tuple[int, int]]:
    """Numbers and ids, in order. With `numbers`, only those and the tables of `players`."""
    tables = _tables(round_)
    if numbers is not None:
        theirs = round_.seats.filter(entrant__in=players).values("table")
        tables = tables.filter(Q(number__in=numbers) | Q(pk__in=theirs))
    if statuses is not None:
        tables = tables.filter(status__in=statuses)
    return tables.order_by("number").values_list("number", "pk")


def count_before(tables: QuerySet[Any, Any], number: int) -> int:
    return tables.filter(number__lt=number).count()


def most_urgent(round_: Round, most: int) -> list[dict[str, Any]]:
    """Tables with no accepted result: disputed ones, then unconfirmed ones, then the rest."""
    urgency = Case(*(When(status=status, then=rank) for rank, status in enumerate(UNSETTLED)))
    tables = _tables(round_).filter(status__in=UNSETTLED).order_by(urgency, "number")
    rows = tables.annotate(state=F("status")).values_list("number", "name", "game__name", "state")
    return [
        {"number": number, "name": name, "game": game or "", "status": status}
        for number, name, game, status in rows[:most]
    ]


def table_numbers_of(round_: Round, players: Collection[int]) -> dict[int, int]:
    """By entrant id, for those who have a seat."""
    return dict(round_.seats.filter(entrant__in=players).values_list("entrant", "table__number"))
