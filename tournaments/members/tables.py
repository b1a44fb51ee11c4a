"""What a member has to play or confirm, most urgent first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal, get_args

from tournaments.events.entrants.entries import Entry
from tournaments.events.event_time import event_today
from tournaments.events.format import format_of, name_of_round
from tournaments.events.results.queries import describe_lines
from tournaments.events.results.unsettled import UnsettledTable, unsettled_tables
from tournaments.models import Event, Reporting, ResultLine, ResultStatus, Table

State = Literal["to_confirm", "disputed", "to_play", "sent"]
STATES: tuple[State, ...] = get_args(State)
Kind = Literal["round", "fixture", "challenger", "defender"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# After this, a table with no due date is one that the desk forgot, and not one to hurry to.
_IN_PLAY_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Task:
    entry: Entry
    table: Table
    others: list[str]
    kind: Kind
    state: State
    # In words, if one has been sent.
    result: str

    @property
    def event(self) -> Event:
        return self.entry.event

    @property
    def round_name(self) -> str:
        return name_of_round(self.table.round)

    @property
    def agreed_at(self) -> datetime | None:
        return self.table.agreed_at and self.table.agreed_at.astimezone(self.entry.zone)

    @property
    def days_left(self) -> int | None:
        """0 on its last day, and less once it is overdue."""
        return (self.table.due_on - event_today(self.event)).days if self.table.due_on else None

    @property
    def is_overdue(self) -> bool:
        return (self.days_left or 0) < 0

    @property
    def day(self) -> date:
        """When it next needs the member. A table in a round that is being played does so now."""
        if due := self.table.due_on:
            return min(due, self.agreed_at.date()) if self.agreed_at else due
        is_stale = self.event.date and self.event.date < event_today(self.event) - _IN_PLAY_FOR
        return date.max if is_stale else date.min


def tasks_of(entries: Sequence[Entry]) -> list[Task]:
    tables, lines = unsettled_tables(entries), defaultdict(list)
    reports = [each.report.pk for each in tables if each.report]
    reported = ResultLine.objects.filter(result__in=reports).select_related("entrant", "result")
    for line in reported.order_by("pk"):
        lines[line.result.table_id].append(line)
    tasks = [_task(each, lines[each.table.pk]) for each in tables]
    return sorted(tasks, key=_urgency)


def _urgency(task: Task) -> tuple[int, date, float, int]:
    agreed = task.agreed_at.timestamp() if task.agreed_at else float("inf")
    return STATES.index(task.state), task.day, agreed, task.table.pk


def _task(unsettled: UnsettledTable, lines: Sequence[ResultLine]) -> Task:
    result = describe_lines(lines, [line.entrant.shown_name for line in lines])
    kind, state = _kind(unsettled), _state(unsettled, lines)
    return Task(unsettled.entry, unsettled.table, unsettled.others, kind, state, result)


def _kind(unsettled: UnsettledTable) -> Kind:
    if format_of(unsettled.table.round.stage).has_rungs:
        return "challenger" if unsettled.seats[0].entrant == unsettled.entry.entrant else "defender"
    return "fixture" if unsettled.table.due_on else "round"


def _state(unsettled: UnsettledTable, lines: Sequence[ResultLine]) -> State:
    report, entry = unsettled.report, unsettled.entry
    if report is None:
        return "to_play"
    if report.status == ResultStatus.DISPUTED:
        return "disputed"
    sides = {line.entrant_id: line.side or -line.entrant_id for line in lines}
    is_theirs = sides.get(entry.entrant.pk) == sides.get(report.reported_by_id or 0)
    return "sent" if is_theirs or entry.event.reporting == Reporting.OFF else "to_confirm"
