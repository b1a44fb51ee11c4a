"""Counting and choosing among a round's tables, without reading their seats and results."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from tournaments.events.results.tables import OPEN, VOID
from tournaments.models import LIVE_STATUSES, Result, ResultStatus, Round, RoundState, Seat, Table

# The most urgent first.
UNSETTLED = (
    ResultStatus.DISPUTED.value,
    ResultStatus.PENDING.value,
    ResultStatus.PLAYING.value,
    OPEN,
)


@dataclass(frozen=True)
class Room:
    """A round's tables, with those of earlier rounds in play whose numbers it has not taken."""

    latest: Round


Tables = Round | Room


def _listed(tables: Tables) -> QuerySet[Table]:
    # An emptied table lingers only to hold the old versions of its result.
    if isinstance(tables, Round):
        return tables.tables.filter(seats__position=1)
    latest = tables.latest
    seated = Table.objects.filter(round__stage=latest.stage_id, seats__position=1)
    newer = seated.filter(number=OuterRef("number"), round__number__gt=OuterRef("round__number"))
    return seated.filter(Q(round=latest) | Q(round__state=RoundState.PUBLISHED), ~Exists(newer))


def rounds_of(tables: Tables) -> QuerySet[Round]:
    if isinstance(tables, Round):
        return Round.objects.filter(pk=tables.pk)
    in_play = Q(pk=tables.latest.pk) | Q(state=RoundState.PUBLISHED)
    return tables.latest.stage.rounds.filter(in_play).order_by("number")


def _tables(listed: Tables) -> QuerySet[Any]:
    live = Result.objects.filter(table=OuterRef("pk"), status__in=LIVE_STATUSES)
    without = Case(When(void="", then=Value(OPEN)), default=Value(VOID))
    status = Coalesce(Subquery(live.values("status")), without)
    return _listed(listed).alias(status=status)


def table_count(listed: Tables) -> int:
    return _tables(listed).count()


def status_counts(listed: Tables) -> Counter[str]:
    live = Result.objects.filter(table__in=_tables(listed), status__in=LIVE_STATUSES)
    counts = Counter(dict(live.values_list("status").annotate(Count("pk"))))
    counts[VOID] = _listed(listed).exclude(void="").count()
    counts[OPEN] = table_count(listed) - counts.total()
    return +counts


def table_ids(
    listed: Tables,
    *,
    numbers: Collection[int] | None = None,
    players: Collection[int] = (),
    statuses: Collection[str] | None = None,
) -> QuerySet[Any, tuple[int, int]]:
    """Numbers and ids, in order. With `numbers`, only those and the tables of `players`."""
    tables = _tables(listed)
    if numbers is not None:
        theirs = _seats(listed, players).values("table")
        tables = tables.filter(Q(number__in=numbers) | Q(pk__in=theirs))
    if statuses is not None:
        tables = tables.filter(status__in=statuses)
    return tables.order_by("number").values_list("number", "pk")


def count_before(tables: QuerySet[Any, Any], number: int) -> int:
    return tables.filter(number__lt=number).count()


def most_urgent(listed: Tables, most: int) -> list[dict[str, Any]]:
    """Tables with no accepted result: disputed ones, then unconfirmed ones, then the rest."""
    urgency = Case(*(When(status=status, then=rank) for rank, status in enumerate(UNSETTLED)))
    tables = _tables(listed).filter(status__in=UNSETTLED).order_by(urgency, "number")
    rows = tables.annotate(state=F("status")).values_list("number", "name", "game__name", "state")
    return [
        {"number": number, "name": name, "game": game or "", "status": status}
        for number, name, game, status in rows[:most]
    ]


def table_numbers_of(listed: Tables, players: Collection[int]) -> dict[int, int]:
    """By entrant id, for those who have a seat."""
    return dict(_seats(listed, players).values_list("entrant", "table__number"))


def _seats(listed: Tables, players: Collection[int]) -> QuerySet[Seat]:
    """A player's latest comes last."""
    if isinstance(listed, Round):
        return listed.seats.filter(entrant__in=players)
    seats = Seat.objects.filter(table__in=_listed(listed), entrant__in=players)
    return seats.order_by("round__number")
