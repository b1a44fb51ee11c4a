"""Finding the tables that have a due date."""

from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.events.event_time import event_today
from tournaments.events.lookups import find_round, find_table
from tournaments.events.results.tables import TableData, tables_data
from tournaments.models import (
    Absence,
    Event,
    Result,
    ResultStatus,
    RoundState,
    Seat,
    Slot,
    Table,
    Void,
)

# A round's number, with one of its tables.
Fixture = tuple[int, TableData]


def due_tables() -> QuerySet[Table]:
    """Those of every event, played or not, the earliest due first."""
    tables = Table.objects.filter(due_on__isnull=False, seats__position=1)
    tables = tables.exclude(round__state=RoundState.DRAFT)
    return tables.order_by("due_on", "round__number", "number")


def due_tables_of(event: Event) -> QuerySet[Table]:
    return due_tables().filter(round__event=event)


def still_to_play() -> QuerySet[Table]:
    """Not void, with no accepted result, and in a round that is in play."""
    accepted = Result.objects.filter(table=OuterRef("pk"), status=ResultStatus.ACCEPTED)
    return due_tables().filter(~Exists(accepted), void="", round__state=RoundState.PUBLISHED)


def overdue_tables(event: Event) -> QuerySet[Table]:
    """A table is in time until the midnight that ends its day, on the event's own clock."""
    return still_to_play().filter(round__event=event, due_on__lt=event_today(event))


def count_overdue(event: Event) -> int:
    return overdue_tables(event).count()


def coming_tables(event: Event) -> QuerySet[Table]:
    return still_to_play().filter(round__event=event, due_on__gte=event_today(event))


def ruled_tables(event: Event) -> QuerySet[Table]:
    """Those with a walkover or a void that can be taken back by itself."""
    forfeits = Seat.objects.filter(table=OuterRef("pk"), absence=Absence.FORFEIT)
    return due_tables_of(event).filter(Q(void=Void.RULED) | Exists(forfeits))


def usual_due_dates(tables: QuerySet[Table]) -> dict[tuple[int, int], date]:
    """Their rounds' dates, by round and table number, for those that are due on another day."""
    slot = Slot.objects.filter(stage=OuterRef("round__stage"), position=OuterRef("round__position"))
    dated = tables.annotate(usual=Subquery(slot.values("date")))
    rows = dated.values_list("round__number", "number", "due_on", "usual")
    return {(number, at): usual for number, at, own, usual in rows if usual and usual != own}


def fixtures_data(
    event: Event, tables: QuerySet[Table], *, unconfirmed: bool = False, scores: bool = True
) -> list[Fixture]:
    """In the order of `tables`."""
    order = {(n, at): pk for n, at, pk in tables.values_list("round__number", "number", "pk")}
    if not order:
        return []
    by_round = tables_data(event, [*order.values()], unconfirmed=unconfirmed, scores=scores)
    data = {(n, table["number"]): table for n, listed in by_round.items() for table in listed}
    return [(number, data[number, at]) for number, at in order]


def extended_tables(event: Event) -> list[tuple[int, TableData, date]]:
    """Those still to come that have a day of their own, each with its round's."""
    usual = usual_due_dates(coming_tables(event))
    of_their_rounds = coming_tables(event).filter(round__number__in={n for n, _at in usual})
    return [
        (number, table, usual[number, table["number"]])
        for number, table in fixtures_data(event, of_their_rounds)
        if (number, table["number"]) in usual
    ]


def find_due_table(event: Event, round_number: int, table_number: int) -> Table:
    table = find_table(find_round(event, round_number, drafts=False), table_number)
    if table.due_on is None:
        raise Conflict(_("This table has no due date."), code="no_due_date")
    return table


def has_result(table: Table) -> bool:
    return table.results.filter(status=ResultStatus.ACCEPTED).exists()


def refuse_unless_to_play(table: Table) -> None:
    if table.void:
        raise Conflict(_("This table is void."), code="table_void")
    if has_result(table):
        raise Conflict(_("This table already has its result."), code="result_final")
