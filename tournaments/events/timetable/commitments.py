"""What players are committed to in events: their days, rounds and heats, and tables with a date."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.events.commitments import YEARS, Commitment, Span, listing
from tournaments.events.entrants.members import Participant
from tournaments.events.format import format_of, name_round
from tournaments.models import (
    Entrant,
    EntrantStatus,
    Event,
    EventKind,
    PairMember,
    Result,
    ResultStatus,
    RoundState,
    Seat,
    Slot,
    Stage,
    StageEntry,
)

_PLAYED = (ResultStatus.PENDING, ResultStatus.DISPUTED, ResultStatus.ACCEPTED)


@dataclass(frozen=True)
class Entry:
    """One of the club's players in an event, alone or in a pair."""

    player: int
    person: Participant
    entrant: Entrant

    @property
    def event(self) -> Event:
        return self.entrant.event

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.event.time_zone)


def entries_in(players: Collection[int], events: Q) -> list[Entry]:
    """`events` narrows them, by lookups that start with `event__`."""
    theirs = Q(events, player__in=players, event__kind=EventKind.TOURNAMENT)
    alone = Entrant.objects.filter(theirs).select_related("event")
    paired = PairMember.objects.filter(theirs).exclude(position=None)
    people: list[tuple[Participant, Entrant]] = [(each, each) for each in alone]
    people += [(each, each.entrant) for each in paired.select_related("entrant__event")]
    return [Entry(each.player_id, each, entrant) for each, entrant in people if each.player_id]


def event_uid(event: Event, part: str) -> str:
    return f"{event.slug}-{int(event.created_at.timestamp())}-{part}"


def slot_span(event: Event, slot: Slot, rounds: int = 1) -> Span | None:
    """None unless the timetable says more of it than the event's own date does."""
    day, zone = slot.date or event.date, ZoneInfo(event.time_zone)
    if day is None or day.year not in YEARS:
        return None
    if slot.time:
        return Span.at(datetime.combine(day, slot.time, zone), event.round_minutes * rounds, zone)
    return Span.on(day, zone) if day != event.date else None


def slot_title(event: Event, slot: Slot) -> str:
    heat = slot.position if format_of(slot.stage).has_heats else None
    name = slot.name or name_round(slot.position, heat=heat)
    return " · ".join(filter(None, (event.name, slot.stage.name, name)))


@listing.listen
def in_events(players: Collection[int]) -> list[Commitment]:
    entries = entries_in(players, Q(event__finished_at=None))
    entries = [each for each in entries if each.entrant.status != EntrantStatus.DROPPED]
    return [*_on_timetables(entries), *_at_tables(entries)] if entries else []


def _commitment(entry: Entry, part: str) -> "partial[Commitment]":
    event = entry.event
    return partial(
        Commitment,
        player=entry.player,
        route=("me", event.slug),
        uid=event_uid(event, part),
        sequence=event.version,
        link=entry.person.link,
    )


def _on_timetables(entries: Sequence[Entry]) -> Iterator[Commitment]:
    entrants, stages = [each.entrant.pk for each in entries], defaultdict(list)
    staged = Stage.objects.filter(event__in={each.event.pk for each in entries})
    for stage in staged.order_by("order").prefetch_related("slots"):
        stages[stage.event_id].append(stage)
    in_stages = StageEntry.objects.filter(entrant__in=entrants, withdrawn=False)
    fields = set(in_stages.values_list("entrant", "stage"))
    signed_up = Slot.signed_up.through.objects.filter(entrant__in=entrants)
    heats = set(signed_up.values_list("entrant_id", "slot_id"))
    for entry in entries:
        pk, all_stages = entry.entrant.pk, stages[entry.event.pk]
        theirs = [each for each in all_stages if (pk, each.pk) in fields and _is_attended(each)]
        rounds = [each for stage in theirs for each in _rounds(entry, stage, heats)]
        yield from rounds
        day = entry.event.date
        if day and theirs and all(each.span.local.date() != day for each in rounds):
            # Whoever enters heats comes for those that they choose.
            yield from _day(entry, day, busy=not format_of(theirs[0]).has_heats)


def _is_attended(stage: Stage) -> bool:
    """Whether its dates are days to be there, rather than days to have played by."""
    return stage.format not in ("fixtures", "ladder")


def _is_public(entry: Entry) -> bool:
    return entry.event.public and not entry.person.nickname


def _day(entry: Entry, day: date, *, busy: bool) -> Iterator[Commitment]:
    if day.year in YEARS:
        yield _commitment(entry, "day")(
            joined=entry.event,
            span=Span.on(day, entry.zone),
            title=entry.event.name,
            busy=busy,
            programme=entry.event.slug,
            public=_is_public(entry),
        )


def _rounds(entry: Entry, stage: Stage, heats: Collection[tuple[int, int]]) -> Iterator[Commitment]:
    event, has_heats, planned = entry.event, format_of(stage).has_heats, stage.planned_rounds
    slots = [each for each in stage.slots.all() if each.position <= (planned or each.position)]
    scheduled = [each.position for each in slots if slot_span(event, each)]
    for slot in slots:
        if slot.cancelled or (has_heats and (entry.entrant.pk, slot.pk) not in heats):
            continue
        # Rounds with no time of their own follow on from the one before.
        later = (position for position in scheduled if position > slot.position)
        until = min(later, default=(planned or slot.position) + 1)
        span = slot_span(event, slot, 1 if has_heats else until - slot.position)
        if span is None and has_heats and event.date and event.date.year in YEARS:
            span = Span.on(event.date, entry.zone)
        if span:
            yield _commitment(entry, f"{stage.order}-{slot.position}")(
                joined=slot if has_heats else event,
                span=span,
                title=slot_title(event, slot),
                place=slot.room,
                programme=event.slug,
                public=_is_public(entry) and not has_heats,
            )


def _at_tables(entries: Sequence[Entry]) -> Iterator[Commitment]:
    by_entrant = defaultdict(list)
    for entry in entries:
        by_entrant[entry.entrant.pk].append(entry)
    dated = ~Q(table__due_on=None) | ~Q(table__agreed_at=None)
    own = Seat.objects.filter(dated, entrant__in=by_entrant, round__state=RoundState.PUBLISHED)
    played = Result.objects.filter(status__in=_PLAYED, table__in=own.values("table"))
    seats = Seat.objects.filter(table__in=own.values("table")).exclude(
        table__in=played.values("table")
    )
    tables = defaultdict(list)
    for seat in seats.select_related("table", "entrant").order_by("position"):
        tables[seat.table].append(seat.entrant)
    for table, seated in tables.items():
        for entry in (each for entrant in seated for each in by_entrant.get(entrant.pk, ())):
            others = ", ".join(each.shown_name for each in seated if each != entry.entrant)
            game = {"event": entry.event.name, "players": others}
            if table.agreed_at and table.agreed_at.year in YEARS:
                yield _commitment(entry, f"table-{table.pk}")(
                    joined=table,
                    span=Span.at(table.agreed_at, entry.event.round_minutes, entry.zone),
                    title=_("%(event)s: play %(players)s") % game,
                )
            if table.due_on and table.due_on.year in YEARS:
                yield _commitment(entry, f"table-{table.pk}-due")(
                    joined=table,
                    span=Span.on(table.due_on, entry.zone),
                    title=_("%(event)s: last day to play %(players)s") % game,
                    busy=False,
                )
