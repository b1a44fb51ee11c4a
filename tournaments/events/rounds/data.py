"""Rounds with their tables and results, as plain data for pages, frames, the API and exports."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import TypedDict

from django.db.models import Q, QuerySet

from tournaments.common.text import name_order
from tournaments.events.format import format_of
from tournaments.events.lookups import open_tables, visible_rounds
from tournaments.events.names import Name, names
from tournaments.events.results.tables import (
    PlayerData,
    TableData,
    _player_data,
    _seated_at,
    _tables_by_round,
)
from tournaments.events.timetable.queries import Occasion, Timetable
from tournaments.models import (
    Attendance,
    Event,
    Presence,
    ResultStatus,
    Round,
    RoundState,
    Table,
)

_WITHOUT_A_SEAT = (Presence.BYE, Presence.IDLE)
_OF_A_SCHEDULE = 2


class ClockData(TypedDict):
    """While it runs, it shows `left_ms` less the time since `running_since` (ms since 1970)."""

    started: bool
    left_ms: int
    running_since: int | None


class RoundData(Occasion):
    number: int
    state: str
    clock: ClockData
    tables: list[TableData]
    byes: list[PlayerData]
    sitting_out: list[PlayerData]


def rounds_on_show(event: Event) -> list[Round]:
    """The latest round, after any others that are still being played beside it."""
    rounds = visible_rounds(event)
    latest = rounds.last()
    if latest is None or format_of(latest.stage).has_rungs:
        return []
    if not format_of(latest.stage).side_by_side:
        return [latest]
    if format_of(latest.stage).has_schedule:
        return _next_to_finish(latest)
    beside = list(rounds.filter(state=RoundState.PUBLISHED, number__lt=latest.number))
    unfinished = {number for number, _table in open_tables(beside)}
    return [*(each for each in beside if each.number in unfinished), latest]


def _next_to_finish(latest: Round) -> list[Round]:
    """Of a whole schedule, the first few rounds that have a table to play."""
    rounds = list(
        visible_rounds(latest.event).filter(stage=latest.stage_id, state=RoundState.PUBLISHED)
    )
    unfinished = {number for number, _table in open_tables(rounds)}
    return [each for each in rounds if each.number in unfinished][:_OF_A_SCHEDULE] or [latest]


def clock_data(event: Event, round_: Round) -> ClockData:
    left, since = round_.clock_left_ms, round_.clock_running_since
    return {
        "started": left is not None,
        "left_ms": event.round_minutes * 60_000 if left is None else left,
        "running_since": round(since.timestamp() * 1000) if since else None,
    }


def round_data(
    event: Event,
    round_: Round,
    *,
    unconfirmed: bool = False,
    scores: bool = True,
    only_tables: Collection[int] | None = None,
) -> RoundData:
    rounds = event.rounds.filter(pk=round_.pk)
    return rounds_data(
        event, rounds, unconfirmed=unconfirmed, scores=scores, only_tables=only_tables
    )[0]


def room_data(event: Event, latest: Round) -> RoundData:
    """A bracket's latest round, joined by the tables of earlier ones that are still in play."""
    earlier = Q(state=RoundState.PUBLISHED, number__lt=latest.number)
    rounds = latest.stage.rounds.filter(earlier | Q(pk=latest.pk)).order_by("number")
    *beside, data = rounds_data(event, rounds)
    in_play = [x for each in beside for x in each["tables"] if x["status"] != ResultStatus.ACCEPTED]
    data["tables"] = sorted([*in_play, *data["tables"]], key=itemgetter("number"))
    return data


def rounds_data(
    event: Event,
    rounds: QuerySet[Round],
    *,
    unconfirmed: bool = False,
    scores: bool = True,
    only_tables: Collection[int] | None = None,
) -> list[RoundData]:
    """The figures of a pending or disputed report are left out unless `unconfirmed`."""
    timetable = Timetable(event)
    by_id = {each.pk: each for each in rounds}
    for each in rounds:
        each.stage = timetable.stages[each.stage_id]
    listed = Table.objects.filter(round__in=[*by_id])
    listed = listed if only_tables is None else listed.filter(pk__in=only_tables)
    seated, resting = _seated_at(listed), defaultdict(list)
    present = Attendance.objects.filter(round__in=[*by_id], presence__in=_WITHOUT_A_SEAT)
    for round_id, presence, entrant in present.values_list("round_id", "presence", "entrant_id"):
        resting[round_id, presence].append(entrant)
    named = None if only_tables is None else set(chain(*seated.values(), *resting.values()))
    known = names(event.pk, named)
    tables = _tables_by_round(event, listed, by_id, seated, known, unconfirmed, scores)
    return [
        {
            "number": each.number,
            **timetable.occasion(each.stage_id, each.position),
            "state": each.state,
            "clock": clock_data(event, each),
            "tables": tables[each.pk],
            "byes": _by_name(resting[each.pk, Presence.BYE], known),
            "sitting_out": _by_name(resting[each.pk, Presence.IDLE], known),
        }
        for each in rounds
    ]


def _by_name(entrants: Sequence[int], known: Mapping[int, Name]) -> list[PlayerData]:
    players = [_player_data(entrant, known) for entrant in entrants]
    return sorted(players, key=lambda player: name_order(player["label"]))
