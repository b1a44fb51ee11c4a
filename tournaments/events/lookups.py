"""Finding an event's rounds and tables, and who plays in them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.db.prepared import prepared
from tournaments.errors import NotFound
from tournaments.events.format import FORMATS
from tournaments.models import (
    Attendance,
    Entrant,
    Event,
    Presence,
    Result,
    ResultStatus,
    Round,
    RoundState,
    Seat,
    SeatingSearch,
    Stage,
    StageEntry,
    Table,
)
from tournaments.seating import PastRound


def visible_rounds(event: Event, *, drafts: bool = False) -> QuerySet[Round]:
    rounds = event.rounds.select_related("stage").order_by("number")
    return rounds if drafts else rounds.exclude(state=RoundState.DRAFT)


def rounds_to_list(event: Event, *, drafts: bool = False) -> QuerySet[Round]:
    """Without a ladder's, which mean nothing to people and grow without end."""
    unlisted = [name for name, each in FORMATS.items() if each.has_rungs]
    return visible_rounds(event, drafts=drafts).exclude(stage__format__in=unlisted)


def published_rounds(stage: Stage) -> QuerySet[Round]:
    """In play or closed, in order."""
    return stage.rounds.exclude(state=RoundState.DRAFT).order_by("number")


def has_begun(stage: Stage) -> bool:
    return published_rounds(stage).exists()


def draft_of(holder: Event | Stage) -> Round | None:
    return holder.rounds.filter(state=RoundState.DRAFT).first()


def latest_round(event: Event, *, drafts: bool = False) -> Round | None:
    return visible_rounds(event, drafts=drafts).last()


@prepared
def _numbered_round(event_id: int, number: int) -> QuerySet[Round]:
    return Round.objects.filter(event=event_id, number=number).select_related("stage")


def find_round(event: Event, number: int, *, drafts: bool = True) -> Round:
    for round_ in _numbered_round(event.pk, number):
        if drafts or round_.state != RoundState.DRAFT:
            round_.event = event
            return round_
    raise NotFound(_("There is no round %(round)s.") % {"round": number}, code="no_round")


@prepared
def _numbered_table(round_id: int, number: int) -> QuerySet[Table]:
    # An emptied table lingers only to hold the old versions of its result.
    return Table.objects.filter(round=round_id, number=number, seats__position=1)


def find_table(round_: Round, number: int) -> Table:
    for table in _numbered_table(round_.pk, number):
        table.round = round_
        return table
    raise NotFound(
        _("Round %(round)s has no table %(table)s.") % {"round": round_.number, "table": number},
        code="no_table",
    )


def table_ids_of(entrant: Entrant, round_: Round) -> list[int]:
    return list(round_.seats.filter(entrant=entrant).values_list("table_id", flat=True))


def table_ids_in(entrant: Entrant, stage: Stage) -> list[int]:
    return list(entrant.seats.filter(round__stage=stage).values_list("table_id", flat=True))


def locked_seats(round_: Round) -> set[int]:
    """Entrant ids."""
    return set(round_.seats.filter(locked=True).values_list("entrant_id", flat=True))


def search_for(round_: Round) -> SeatingSearch | None:
    return SeatingSearch.objects.filter(round=round_).first()


def seat_plan(round_: Round) -> tuple[dict[int, list[int]], list[int]]:
    """Entrant ids by table number, in seat order; and those with a bye."""
    tables: dict[int, list[int]] = {}
    for number, entrant in _seated(round_.pk):
        tables.setdefault(number, []).append(entrant)
    return tables, [entrant for (entrant,) in _byes(round_.pk)]


@prepared
def _seated(round_id: int) -> QuerySet[Seat, tuple[int, int]]:
    seats = Seat.objects.filter(round=round_id).order_by("table__number", "position")
    return seats.values_list("table__number", "entrant_id")


@prepared
def _byes(round_id: int) -> QuerySet[Attendance, tuple[int]]:
    byes = Attendance.objects.filter(round=round_id, presence=Presence.BYE)
    return byes.order_by("entrant_id").values_list("entrant_id")


def open_tables(rounds: Sequence[Round]) -> list[tuple[int, int]]:
    """Round and table numbers that have no accepted result, and are not void."""
    return sorted(_open(rounds).values_list("round__number", "number"))


def open_table_ids(round_: Round) -> list[int]:
    return list(_open([round_]).values_list("pk", flat=True))


def _open(rounds: Sequence[Round]) -> QuerySet[Table]:
    accepted = Result.objects.filter(table=OuterRef("pk"), status=ResultStatus.ACCEPTED)
    return Table.objects.filter(~Exists(accepted), round__in=rounds, seats__position=1, void="")


def entries_of(stage: Stage) -> QuerySet[StageEntry]:
    """In seed order, with those who have withdrawn last."""
    return stage.entries.select_related("entrant").order_by("withdrawn", "seed", "pk")


def stage_history(stage: Stage) -> list[PastRound]:
    return history_of(stage.rounds.all())


class LazyHistory(Sequence[PastRound]):
    """`stage_history`, for a reader that may want only its length, which takes no seats to tell."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    @cached_property
    def _rounds(self) -> list[PastRound]:
        return stage_history(self._stage)

    def __getitem__(self, index: Any) -> Any:
        return self._rounds[index]

    def __len__(self) -> int:
        seats = Seat.objects.filter(round=OuterRef("pk"))
        byes = Attendance.objects.filter(round=OuterRef("pk"), presence=Presence.BYE)
        return self._stage.rounds.filter(Exists(seats) | Exists(byes)).count()


def history_of(rounds: QuerySet[Round]) -> list[PastRound]:
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    byes = defaultdict(list)
    seats = Seat.objects.filter(round__in=rounds).order_by("table__number", "position")
    for number, table, entrant in seats.values_list("round__number", "table_id", "entrant_id"):
        tables[number][table].append(entrant)
    resting = Attendance.objects.filter(round__in=rounds, presence=Presence.BYE)
    for number, entrant in resting.order_by("entrant_id").values_list(
        "round__number", "entrant_id"
    ):
        byes[number].append(entrant)
    return [
        PastRound(list(tables[number].values()), byes[number])
        for number in sorted(tables.keys() | byes.keys())
    ]


def places_held(stage: Stage) -> dict[int, StageEntry]:
    """By entrant id, in seed order."""
    return {entry.entrant_id: entry for entry in entries_of(stage).filter(withdrawn=False)}


def holders_of_places(stage: Stage, among: Collection[int] | None = None) -> set[int]:
    entries = stage.entries.filter(withdrawn=False)
    asked = entries if among is None else entries.filter(entrant__in=among)
    return set(asked.values_list("entrant_id", flat=True))
