"""Rounds with their tables and results, as plain data for pages, frames, the API and exports."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import TypedDict

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.models import (
    LIVE_STATUSES,
    Attendance,
    Event,
    Presence,
    Result,
    ResultStatus,
    Round,
    RoundState,
    Seat,
    Table,
)
from tournaments.scoring import Line, Scoring, as_counted, decide_places, walkover
from tournaments.selectors.entrants import Name, names
from tournaments.selectors.events import scoring_of
from tournaments.selectors.results import GAME_WON_LOW, lines_by_result
from tournaments.selectors.timetable import Occasion, Timetable
from tournaments.text import name_key, plain_number

_WITHOUT_A_SEAT = (Presence.BYE, Presence.IDLE)


class PlayerData(TypedDict):
    player_id: int
    player: str
    label: str
    team: str


class SeatData(PlayerData):
    seat: int
    score: str | None
    place: int | None
    given_place: int | None
    winner: bool
    forfeit: bool
    walkover: bool
    extras: dict[str, str]


class TableData(TypedDict):
    number: int
    name: str
    game: str
    lowest_wins: bool
    date: str | None
    extra_seconds: int
    revision: int
    status: str
    reported_by: int | None
    seats: list[SeatData]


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


def visible_rounds(event: Event, *, drafts: bool = False) -> QuerySet[Round]:
    rounds = event.rounds.select_related("stage").order_by("number")
    return rounds if drafts else rounds.exclude(state=RoundState.DRAFT)


def rounds_on_show(event: Event) -> list[Round]:
    """The latest round, after any heats that are still being played beside it."""
    rounds = visible_rounds(event)
    latest = rounds.last()
    if latest is None or not latest.stage.is_heats:
        return [latest] if latest else []
    beside = list(rounds.filter(state=RoundState.PUBLISHED, number__lt=latest.number))
    unfinished = {number for number, _table in open_tables(beside)}
    return [*(each for each in beside if each.number in unfinished), latest]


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


def table_data(
    event: Event, table: Table, *, unconfirmed: bool = False, scores: bool = True
) -> TableData:
    stage = table.round.stage
    listed, scorings = Table.objects.filter(pk=table.pk), {table.round_id: scoring_of(stage)}
    seated = _seated_at(listed)
    known = names(event.pk, seated[table.pk])
    described = _tables_by_round(listed, scorings, seated, known, unconfirmed, scores)
    return described[table.round_id][0]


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
    scorings = {each.pk: scoring_of(timetable.stages[each.stage_id]) for each in rounds}
    listed = Table.objects.filter(round__in=[*scorings])
    listed = listed if only_tables is None else listed.filter(pk__in=only_tables)
    seated, resting = _seated_at(listed), defaultdict(list)
    present = Attendance.objects.filter(round__in=[*scorings], presence__in=_WITHOUT_A_SEAT)
    for round_id, presence, entrant in present.values_list("round_id", "presence", "entrant_id"):
        resting[round_id, presence].append(entrant)
    named = None if only_tables is None else set(chain(*seated.values(), *resting.values()))
    known = names(event.pk, named)
    tables = _tables_by_round(listed, scorings, seated, known, unconfirmed, scores)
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


def _seated_at(tables: QuerySet[Table]) -> dict[int, list[int]]:
    seated = defaultdict(list)
    seats = Seat.objects.filter(table__in=tables).order_by("position")
    for table_id, entrant in seats.values_list("table_id", "entrant_id"):
        seated[table_id].append(entrant)
    return seated


def _tables_by_round(
    listed: QuerySet[Table],
    scoring_by_round: Mapping[int, Scoring],
    seated: Mapping[int, list[int]],
    known: Mapping[int, Name],
    unconfirmed: bool,
    scores: bool,
) -> dict[int, list[TableData]]:
    results = Result.objects.filter(table__in=listed, status__in=LIVE_STATUSES)
    live = {
        result.table_id: result
        for result in results.values_list(
            "table_id", "pk", "status", "reported_by_id", "lowest_wins", named=True
        )
    }
    lines = lines_by_result(
        results if unconfirmed else results.filter(status=ResultStatus.ACCEPTED),
        [column for scoring in scoring_by_round.values() for column in scoring.extra_columns],
    )
    tables: dict[int, list[TableData]] = defaultdict(list)
    for table in listed.select_related("game").annotate(low=GAME_WON_LOW).order_by("number"):
        if table.pk not in seated:
            continue
        result = live.get(table.pk)
        shown = lines.get(result.pk, []) if result and scores else []
        scoring = scoring_by_round[table.round_id]
        low = scoring.lowest_wins or (result.lowest_wins if result else table.low)
        places = decide_places(shown, scoring, lowest_wins=low) if shown else []
        tables[table.round_id].append(
            {
                "number": table.number,
                "name": table.name,
                "game": table.game.name if table.game else "",
                "lowest_wins": low,
                "date": table.played_on.isoformat() if table.played_on else None,
                "extra_seconds": table.extra_seconds,
                "revision": table.revision,
                "status": result.status if result else "open",
                "reported_by": result.reported_by_id if result else None,
                "seats": _seats_data(seated[table.pk], shown, places, known),
            }
        )
    return tables


def _player_data(entrant: int, known: Mapping[int, Name]) -> PlayerData:
    name, label, team = known[entrant]
    return {"player_id": entrant, "player": name, "label": label, "team": team}


def _by_name(entrants: Sequence[int], known: Mapping[int, Name]) -> list[PlayerData]:
    players = [_player_data(entrant, known) for entrant in entrants]
    return sorted(players, key=lambda player: name_key(player["label"]))


def _seats_data(
    seated: Sequence[int],
    lines: Sequence[Line],
    places: Sequence[int | None],
    known: Mapping[int, Name],
) -> list[SeatData]:
    lines, unopposed = as_counted(lines), walkover(lines)
    outcomes = {line.entrant: (line, place) for line, place in zip(lines, places, strict=True)}
    seats: list[SeatData] = []
    for position, entrant in enumerate(seated, 1):
        line, place = outcomes.get(entrant) or (Line(entrant), None)
        seats.append(
            {
                "seat": position,
                **_player_data(entrant, known),
                "score": None if line.score is None else plain_number(line.score),
                "place": place,
                "given_place": None if entrant == unopposed else line.place,
                "winner": line.winner,
                "forfeit": line.forfeit,
                "walkover": entrant == unopposed,
                "extras": {name: plain_number(number) for name, number in line.extras.items()},
            }
        )
    return seats
