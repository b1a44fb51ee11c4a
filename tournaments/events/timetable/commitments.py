"""What players are committed to in events: their days, rounds and heats, and tables with a date."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime
from functools import partial

from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.commitments import YEARS, Commitment, Span, listing
from tournaments.events.entrants.entries import Entry, current_entries
from tournaments.events.event_time import event_zone
from tournaments.events.format import format_of, name_round
from tournaments.events.results.unsettled import UnsettledTable, unsettled_tables
from tournaments.models import EntrantStatus, Event, Slot, Stage, StageEntry


def event_uid(event: Event, part: str) -> str:
    return f"{event.slug}-{int(event.created_at.timestamp())}-{part}"


def day_span(event: Event, day: date | None) -> Span | None:
    return Span.on(day, event_zone(event)) if day and day.year in YEARS else None


def slot_span(event: Event, slot: Slot, rounds: int = 1) -> Span | None:
    """None unless the timetable says more of it than the event's own date does."""
    day, zone = slot.date or event.date, event_zone(event)
    if slot.time and day and day.year in YEARS:
        return Span.at(datetime.combine(day, slot.time, zone), event.round_minutes * rounds, zone)
    return day_span(event, day) if day != event.date else None


def slot_title(event: Event, slot: Slot) -> str:
    heat = slot.position if format_of(slot.stage).has_heats else None
    name = slot.name or name_round(slot.position, heat=heat)
    return " · ".join(filter(None, (event.name, slot.stage.name, name)))


@listing.listen
def in_events(players: Collection[int]) -> Iterator[Commitment]:
    if entries := current_entries(players):
        yield from _on_timetables(entries)
        for each in unsettled_tables(entries):
            yield from () if each.report else _at_table(each)


def _commitment(entry: Entry, part: str) -> "partial[Commitment]":
    event = entry.event
    return partial(
        Commitment,
        player=entry.player,
        route=("me", event.slug),
        uid=event_uid(event, part),
        sequence=event.version,
        tentative=entry.entrant.status == EntrantStatus.WAITING,
        link=entry.person.link,
    )


def _on_timetables(entries: Sequence[Entry]) -> Iterator[Commitment]:
    entrants, stages = [each.entrant.pk for each in entries], defaultdict(list)
    staged = Stage.objects.filter(event__in={each.event.pk for each in entries})
    for stage in staged.order_by("order").prefetch_related("slots"):
        # Otherwise its dates are days to have played by, and not days to be there.
        if not format_of(stage).in_own_time:
            stages[stage.event_id].append(stage)
    in_stages = StageEntry.objects.filter(entrant__in=entrants, withdrawn=False)
    fields = set(in_stages.values_list("entrant", "stage"))
    signed_up = Slot.signed_up.through.objects.filter(entrant__in=entrants)
    heats = set(signed_up.values_list("entrant_id", "slot_id"))
    for entry in entries:
        event = entry.event
        theirs = [each for each in stages[event.pk] if (entry.entrant.pk, each.pk) in fields]
        rounds = [each for stage in theirs for each in _rounds(entry, stage, heats)]
        yield from rounds
        is_timetabled = any(each.span.day == event.date for each in rounds)
        if theirs and not is_timetabled and (day := day_span(event, event.date)):
            yield _commitment(entry, "day")(
                joined=event,
                span=day,
                title=event.name,
                # Whoever enters heats comes for those that they choose.
                busy=not format_of(theirs[0]).has_heats,
                programme=event.slug,
                public=_is_public(entry),
            )


def _is_public(entry: Entry) -> bool:
    return entry.event.public and not entry.person.nickname


def _rounds(entry: Entry, stage: Stage, heats: Collection[tuple[int, int]]) -> Iterator[Commitment]:
    event, has_heats, planned = entry.event, format_of(stage).has_heats, stage.planned_rounds
    slots = [each for each in stage.slots.all() if each.position <= (planned or each.position)]
    scheduled = [each.position for each in slots if slot_span(event, each)]
    for slot in slots:
        if slot.cancelled or (has_heats and (entry.entrant.pk, slot.pk) not in heats):
            continue
        if has_heats:
            span = slot_span(event, slot) or day_span(event, event.date)
        else:
            # Rounds with no time of their own follow on from the one before.
            later = (position for position in scheduled if position > slot.position)
            until = min(later, default=(planned or slot.position) + 1)
            span = slot_span(event, slot, until - slot.position)
        if span:
            yield _commitment(entry, f"{stage.order}-{slot.position}")(
                joined=slot if has_heats else event,
                span=span,
                title=slot_title(event, slot),
                place=slot.room,
                programme=event.slug,
                public=_is_public(entry) and not has_heats,
            )


def _at_table(unplayed: UnsettledTable) -> Iterator[Commitment]:
    entry, table, event = unplayed.entry, unplayed.table, unplayed.entry.event
    if due := day_span(event, table.due_on):
        game = {"event": event.name, "players": list_of(unplayed.others)}
        yield _commitment(entry, f"table-{table.pk}-due")(
            joined=table,
            span=due,
            title=_("%(event)s: last day to play %(players)s") % game,
            busy=False,
        )
        if table.agreed_at:
            yield _commitment(entry, f"table-{table.pk}")(
                joined=table,
                span=Span.at(table.agreed_at, event.round_minutes, entry.zone),
                title=_("%(event)s: play %(players)s") % game,
            )
