"""Finding an event's rounds and tables, and who sits at them."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.models import (
    Attendance,
    Event,
    Presence,
    Result,
    ResultStatus,
    Round,
    RoundState,
    Seat,
    Stage,
    StageEntry,
    Table,
)
from tournaments.seating import PastRound


def visible_rounds(event: Event, *, drafts: bool = False) -> QuerySet[Round]:
    rounds = event.rounds.select_related("stage").order_by("number")
    return rounds if drafts else rounds.exclude(state=RoundState.DRAFT)


def find_round(event: Event, number: int, *, drafts: bool = True) -> Round:
    rounds = visible_rounds(event, drafts=drafts)
    if round_ := rounds.filter(number=number).first():
        return round_
    raise NotFound(_("There is no round %(round)s.") % {"round": number}, code="no_round")


def find_table(round_: Round, number: int) -> Table:
    # An emptied table lingers only to hold the old versions of its result.
    if table := round_.tables.filter(number=number, seats__position=1).first():
        return table
    raise NotFound(
        _("Round %(round)s has no table %(table)s.") % {"round": round_.number, "table": number},
        code="no_table",
    )


def seat_plan(round_: Round) -> tuple[dict[int, list[int]], list[int]]:
    """Entrant ids by table number, in seat order; and those with a bye."""
    tables: dict[int, list[int]] = {}
    seats = round_.seats.order_by("table__number", "position")
    for number, entrant in seats.values_list("table__number", "entrant_id"):
        tables.setdefault(number, []).append(entrant)
    byes = round_.attendances.filter(presence=Presence.BYE).order_by("entrant_id")
    return tables, list(byes.values_list("entrant_id", flat=True))


def open_tables(rounds: Sequence[Round]) -> list[tuple[int, int]]:
    """Round and table numbers that have no accepted result."""
    accepted = Result.objects.filter(table=OuterRef("pk"), status=ResultStatus.ACCEPTED)
    tables = Table.objects.filter(~Exists(accepted), round__in=rounds, seats__position=1)
    return sorted(tables.values_list("round__number", "number"))


def entries_of(stage: Stage) -> QuerySet[StageEntry]:
    """In seed order, with those who have withdrawn last."""
    return stage.entries.select_related("entrant").order_by("withdrawn", "seed", "pk")


def history_of(rounds: QuerySet[Round]) -> list[PastRound]:
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    byes = defaultdict(list)
    seats = Seat.objects.filter(round__in=rounds).order_by("table__number", "position")
    for number, table, entrant in seats.values_list("round__number", "table_id", "entrant_id"):
        tables[number][table].append(entrant)
    resting = Attendance.objects.filter(round__in=rounds, presence=Presence.BYE).order_by(
        "entrant_id"
    )
    for number, entrant in resting.values_list("round__number", "entrant_id"):
        byes[number].append(entrant)
    return [
        PastRound(list(tables[number].values()), byes[number])
        for number in sorted(tables.keys() | byes.keys())
    ]
