"""When and where each round is, and who has signed up for each heat."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.events.format import format_of, name_round
from tournaments.events.stages.queries import stages_of, titles
from tournaments.models import EntrantStatus, Event, NamedTable, Round, RoundState, Slot, Stage

_LINES_SHOWN = 100


class Occasion(TypedDict):
    """`name` is empty for a round that is known by its number alone.

    A heat goes by the number `heat` instead, since heats can be seated in any order.
    """

    stage: int
    heat: int | None
    name: str
    date: str | None
    time: str | None
    room: str
    game: str


class Timetable:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.stages = {stage.pk: stage for stage in stages_of(event)}
        self._formats = {pk: format_of(stage) for pk, stage in self.stages.items()}
        slots = Slot.objects.filter(stage__event=event).select_related("game")
        self._slots = {(slot.stage_id, slot.position): slot for slot in slots}

    def slot(self, stage: Stage, position: int) -> Slot:
        """Blank and unsaved, if nothing has been said about that round."""
        return self._slots.get((stage.pk, position)) or Slot(stage=stage, position=position)

    def name(self, stage: Stage, position: int) -> str:
        if name := self.slot(stage, position).name:
            return name
        if format_of(stage).has_heats:
            return name_round(position, heat=position)
        if title := self._formats[stage.pk].round_title(position):
            return title
        if len(self.stages) == 1 and not format_of(stage).eliminates:
            return stage.name
        return titles(list(self.stages.values()))[stage.order]

    def occasion(self, stage_id: int, position: int) -> Occasion:
        stage = self.stages[stage_id]
        slot = self.slot(stage, position)
        return {
            "stage": stage.order,
            "heat": position if format_of(stage).has_heats else None,
            "name": self.name(stage, position),
            "date": slot.date.isoformat() if slot.date else None,
            "time": slot.time.isoformat("minutes") if slot.time else None,
            "room": slot.room,
            "game": slot.game.name if slot.game else "",
        }

    def lines(self, *, drafts: bool = False) -> list["Line"]:
        """Every round that is planned or played."""
        listed = self.event.rounds.all()
        shown = listed if drafts else listed.exclude(state=RoundState.DRAFT)
        rounds = {(each.stage_id, each.position): each for each in shown}
        signed_up = _sign_ups(self.event)
        lines = []
        for stage in self.stages.values():
            # A slot past the planned rounds is off, but keeps its details in case it comes back.
            kept = () if stage.planned_rounds else self._slots
            used = {position for pk, position in (*rounds, *kept) if pk == stage.pk}
            planned = 0 if format_of(stage).runs_itself else stage.planned_rounds or 0
            for position in sorted({*used, *range(1, planned + 1)})[:_LINES_SHOWN]:
                slot, name = self.slot(stage, position), self.name(stage, position)
                round_ = rounds.get((stage.pk, position))
                lines.append(Line(stage, slot, name, round_, signed_up.get(slot.pk, set())))
        return lines


@dataclass(frozen=True)
class Line:
    stage: Stage
    slot: Slot
    name: str
    round: Round | None
    signed_up: Set[int]

    @property
    def title(self) -> str:
        number = _("Round %(round)s") % {"round": self.slot.position}
        if self.slot.name or self.is_heat or (self.name and self.stage.planned_rounds == 1):
            return self.name
        return f"{self.name} · {number}" if self.name else number

    @property
    def is_heat(self) -> bool:
        return format_of(self.stage).has_heats

    @property
    def is_blank(self) -> bool:
        slot = self.slot
        return not (slot.name or slot.date or slot.time or slot.room or slot.game)

    @property
    def takes_sign_ups(self) -> bool:
        """From the desk, which can seat a draft afresh."""
        return self.is_to_come or (self.round is not None and self.round.state == RoundState.DRAFT)

    @property
    def is_to_come(self) -> bool:
        return self.round is None and not self.slot.cancelled

    @property
    def is_full(self) -> bool:
        return self.slot.capacity is not None and len(self.signed_up) >= self.slot.capacity


def _sign_ups(event: Event) -> Mapping[int, set[int]]:
    """Entrant ids by slot id. Someone who has dropped holds no place."""
    rows = Slot.signed_up.through.objects.filter(slot__stage__event=event)
    signed_up = defaultdict(set)
    for slot, entrant in rows.exclude(entrant__status=EntrantStatus.DROPPED).values_list(
        "slot_id", "entrant_id"
    ):
        signed_up[slot].add(entrant)
    return signed_up


def heats_of(stage: Stage) -> list[Line]:
    lines = Timetable(stage.event).lines(drafts=True) if format_of(stage).has_heats else []
    return [line for line in lines if line.stage.pk == stage.pk]


def find_heat(heats: Iterable[Line], position: int) -> Line:
    for heat in heats:
        if heat.slot.position == position:
            return heat
    raise NotFound(_("There is no heat %(number)s.") % {"number": position}, code="no_heat")


def overlap(event: Event, first: Slot, second: Slot) -> bool:
    """Whether one starts before the other's minutes are up. Unknown times never overlap."""
    if first.time is None or second.time is None:
        return False
    usual_day = event.date or event.created_at.date()
    one = datetime.combine(first.date or usual_day, first.time)
    other = datetime.combine(second.date or usual_day, second.time)
    return abs(one - other) < timedelta(minutes=event.round_minutes)


def named_tables(event: Event) -> dict[int, NamedTable]:
    """By number, in order."""
    return {t.number: t for t in event.named_tables.select_related("game").order_by("number")}
