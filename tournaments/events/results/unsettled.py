"""The tables that some players have still to play or confirm, across a club's events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from tournaments.events.entrants.entries import Entry
from tournaments.models import (
    LIVE_STATUSES,
    Result,
    ResultStatus,
    RoundState,
    Seat,
    Table,
)


@dataclass(frozen=True)
class UnsettledTable:
    """`report` is a result that a player has sent, and that does not count yet."""

    entry: Entry
    table: Table
    seats: Sequence[Seat]
    report: Result | None

    @property
    def others(self) -> list[str]:
        present = (seat.entrant for seat in self.seats if not seat.absence)
        return [each.shown_name for each in present if each != self.entry.entrant]


def unsettled_tables(entries: Sequence[Entry]) -> list[UnsettledTable]:
    """In rounds that are in play. It takes two queries, however many there are."""
    if not entries:
        return []
    by_entrant = defaultdict(list)
    for entry in entries:
        by_entrant[entry.entrant.pk].append(entry)
    accepted = Result.objects.filter(table=OuterRef("table"), status=ResultStatus.ACCEPTED)
    own = Seat.objects.filter(
        ~Exists(accepted),
        entrant__in=list(by_entrant),
        round__state=RoundState.PUBLISHED,
        table__void="",
    ).values("table")
    live = Result.objects.filter(table__in=own, status__in=LIVE_STATUSES, ended=True)
    reports, seated = {each.table_id: each for each in live}, defaultdict(list)
    seats = Seat.objects.filter(table__in=own).select_related("table__round__stage", "entrant")
    for seat in seats.order_by("table", "position"):
        seated[seat.table].append(seat)
    return [
        UnsettledTable(entry, table, seats_there, reports.get(table.pk))
        for table, seats_there in seated.items()
        for seat in seats_there
        if not seat.absence
        for entry in by_entrant.get(seat.entrant_id, ())
    ]
