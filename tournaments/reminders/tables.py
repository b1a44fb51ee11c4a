"""The events and tables that there can be news of, and the words for a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any
from zlib import crc32

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.event_time import event_zone
from tournaments.events.format import format_of, name_of_round
from tournaments.events.names import name_side
from tournaments.events.results.tables import SeatData, table_data
from tournaments.models import (
    Club,
    Event,
    EventKind,
    RoundState,
    ScoreSheet,
    Seat,
    Stage,
    Table,
)
from tournaments.reminders.news import News
from tournaments.scoring import by_side

# An event's last results are still news once it has finished.
_AFTERGLOW = timedelta(days=1)


def current_events(club: Club) -> dict[int, Event]:
    going_on = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - _AFTERGLOW)
    return club.events.filter(going_on, kind=EventKind.TOURNAMENT).in_bulk()


def arrival(event: Event) -> tuple[str, ...]:
    """What an imported event comes with has been told already, so its news is `after` this."""
    return (f"imported:{event.pk}",) if event.imported_by_id else ()


def arrivals(events: Iterable[Event]) -> list[News]:
    return [News(key) for event in events for key in arrival(event)]


def tables_of(events: Iterable[int]) -> QuerySet[Table]:
    """Not those of one game over many tables, whose rounds are written anew after each hand."""
    rewritten = ScoreSheet.objects.filter(table=None).values("stage")
    tables = Table.objects.filter(round__event__in=[*events]).exclude(round__stage__in=rewritten)
    return tables.exclude(round__state=RoundState.DRAFT)


@dataclass(frozen=True)
class Pairing:
    """A table of a round that is in play. `sides` has each entrant's, in the order of the seats."""

    event_id: int
    round_id: int
    table_id: int
    due_on: date | None
    # Nothing has ever been entered for it.
    untouched: bool
    sides: dict[int, int | None]
    # Those who have forfeited or withdrawn from it.
    absent: frozenset[int]
    # On a ladder, where the first seat is the challenger's.
    is_challenge: bool

    @property
    def playing(self) -> list[int]:
        return [entrant for entrant in self.sides if entrant not in self.absent]

    @property
    def key(self) -> str:
        """The same if the same people meet in that round, at whichever table."""
        if self.is_challenge:
            return f"challenge:{self.table_id}"
        people = ",".join(map(str, sorted(self.sides)))
        return f"paired:{self.round_id}:{min(self.sides)}:{crc32(people.encode())}"


def pairings(tables: QuerySet[Table]) -> Iterator[Pairing]:
    seats = Seat.objects.filter(table__in=tables.filter(void=""), round__state=RoundState.PUBLISHED)
    of_table = (
        "round__event",
        "round__stage",
        "round",
        "table",
        "table__due_on",
        "table__revision",
    )
    rows = seats.order_by("round__number", "round", "table__number", "position").values_list(
        *of_table, "entrant", "side", "absence"
    )
    is_ladder = cache(lambda pk: format_of(Stage.objects.get(pk=pk)).has_rungs)
    for (event, stage, round_, table, due, revision), own in groupby(rows, itemgetter(slice(6))):
        seated = [row[6:] for row in own]
        sides = {entrant: side for entrant, side, _absence in seated}
        absent = frozenset(entrant for entrant, _side, absence in seated if absence)
        yield Pairing(event, round_, table, due, not revision, sides, absent, is_ladder(stage))


def pairing_line(table_id: int) -> str:
    """Such as “Round 2: Ana v Bo · due Thu 7 January”."""
    table, seats = _read(table_id)
    absent = set(table.seats.exclude(absence="").values_list("entrant", flat=True))
    seats = [seat for seat in seats if seat["player_id"] not in absent]
    sides = [name_side([seat["label"] for seat in side]) for side in _sides(seats)]
    who = list_of(sides)
    if len(sides) == 2:
        who = _("%(first)s v %(second)s")
        if format_of(table.round.stage).has_rungs:
            who = _("%(first)s challenges %(second)s")
        who %= {"first": sides[0], "second": sides[1]}
    parts = [_titled(table, who)]
    if table.agreed_at:
        local = table.agreed_at.astimezone(event_zone(table.round.event))
        parts.append(_("agreed for %(time)s") % {"time": moment(local)})
    if table.due_on:
        parts.append(_("due %(day)s") % {"day": date_format(table.due_on, _("D j F"))})
    return " · ".join(parts)


def moment(local: datetime) -> str:
    fields = {"date": date_format(local, _("D j F")), "time": f"{local:%H:%M}"}
    return _("%(date)s, %(time)s") % fields


def result_line(table_id: int, *, unconfirmed: bool = False) -> str:
    """From what the table's card on the public page shows."""
    table, seats = _read(table_id, unconfirmed=unconfirmed)
    return _titled(table, placings(seats))


def placings(seats: Sequence[Any]) -> str:
    """Such as “1. Ana (10) · 2. Bo (7)”, from mappings with the keys of a `SeatData`."""
    sides = by_side(seats, [seat["side"] and (seat["side"], seat["forfeit"]) for seat in seats])
    sides.sort(key=lambda side: side[0]["place"] or len(seats) + 1)
    return " · ".join(_placing(side[0], [seat["label"] for seat in side]) for side in sides)


def _placing(seat: SeatData, labels: list[str]) -> str:
    if seat["forfeit"]:
        return f"{name_side(labels)} {_('(forfeit)')}"
    place = f"{seat['place']}. " if seat["place"] else ""
    return place + name_side(labels) + ("" if seat["score"] is None else f" ({seat['score']})")


def _read(table_id: int, *, unconfirmed: bool = False) -> tuple[Table, list[SeatData]]:
    table = Table.objects.select_related("round__event", "round__stage").get(pk=table_id)
    return table, table_data(table.round.event, table, unconfirmed=unconfirmed)["seats"]


def _sides(seats: list[SeatData]) -> list[list[SeatData]]:
    return by_side(seats, [seat["side"] for seat in seats])


def _titled(table: Table, text: str) -> str:
    """A ladder's rounds, and the number of a table that is played anywhere, mean nothing."""
    if format_of(table.round.stage).has_rungs:
        return text
    fields = {"round": name_of_round(table.round), "table": table.number, "text": text}
    if table.due_on:
        return _("%(round)s: %(text)s") % fields
    return _("%(round)s, table %(table)s: %(text)s") % fields
