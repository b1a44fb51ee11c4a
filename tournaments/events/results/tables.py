"""Tables with their seats and results, as plain data for pages, frames, the API and exports."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from django.db.models import QuerySet

from tournaments.common.text import plain_number
from tournaments.db.prepared import prepared
from tournaments.events.event_time import end_of_day, event_zone
from tournaments.events.groups.queries import TableGroups
from tournaments.events.names import Name, names
from tournaments.events.results.queries import (
    GAME_WON_LOW,
    game_marks,
    lines_by_result,
    lines_of,
    live_results,
    lowest_wins_at,
)
from tournaments.events.results.questions import is_tied
from tournaments.events.results.series import games_to_win_at
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.seat_names import seat_name
from tournaments.models import (
    LIVE_STATUSES,
    SHOWN_STATUSES,
    Event,
    Result,
    ResultStatus,
    Round,
    Seat,
    Stage,
    Table,
)
from tournaments.scoring import Line, Outcome, Scoring, as_counted, decide_places, walkovers

# The `status` of a table that has no live result.
OPEN, VOID = "open", "void"
# The side of each player at a table, in seat order.
Seated = dict[int, int | None]


class PlayerData(TypedDict):
    player_id: int
    player: str
    label: str
    team: str
    # The two who are in it now, if it is a pair.
    members: NotRequired[list[str]]


class GameData(TypedDict):
    score: str | None
    outcome: Outcome | None


class SeatData(PlayerData):
    seat: int
    seat_name: str
    faction: str
    side: int | None
    score: str | None
    place: int | None
    given_place: int | None
    winner: bool
    forfeit: bool
    walkover: bool
    extras: dict[str, str]
    games: list[GameData]


class DueData(TypedDict):
    """Times have the offset of the event's zone. `absent` are the ids of those ruled out."""

    on: str
    overdue_from: str
    agreed_at: str | None
    absent: list[int]


class TableData(TypedDict):
    number: int
    name: str
    group: str
    game: str
    lowest_wins: bool
    games_to_win: int
    date: str | None
    # Only if it is played in its players' own time.
    due: DueData | None
    extra_seconds: int
    revision: int
    status: str
    # These are for a bracket: see `Table`. With `tied`, the desk has yet to decide it.
    key: str
    tied: bool
    decision: str
    reported_by: int | None
    seats: list[SeatData]


def seat_marks(seat: SeatData) -> str:
    return game_marks((game["score"], game["outcome"]) for game in seat["games"])


def table_data(
    event: Event, table: Table, *, unconfirmed: bool = False, scores: bool = True
) -> TableData:
    return _few_tables(event, [table], unconfirmed, scores)[0]


def table_as_recorded(event: Event, result: Result) -> TableData:
    """For whoever has just entered `result`, whose lines are in seat order and never change."""
    table, scoring = result.table, scoring_of(result.table.round.stage)
    lines = lines_of(result, scoring.extra_columns)
    seated = {line.entrant: line.side for line in lines}
    known = names(event.pk, seated)
    groups = TableGroups([table.round.stage], seated)
    low, due = result.lowest_wins, _due_data(event, [table])
    return _table(table, scoring, low, result, lines, seated, known, groups, due)


def tables_data(
    event: Event, ids: Collection[int], *, unconfirmed: bool = False, scores: bool = True
) -> dict[int, list[TableData]]:
    """By their rounds' numbers."""
    tables, by_round = _with_rounds(ids), defaultdict(list)
    for table in tables:
        table.round.event = event
    for table, data in zip(tables, _few_tables(event, tables, unconfirmed, scores), strict=True):
        by_round[table.round.number].append(data)
    return by_round


@prepared
def _with_rounds(ids: Collection[int]) -> QuerySet[Table]:
    return Table.objects.filter(pk__in=ids).select_related("round__stage", "game")


@prepared
def _seats_at(table_ids: Collection[int]) -> QuerySet[Seat, tuple[int, int, int | None]]:
    seats = Seat.objects.filter(table__in=table_ids).order_by("position")
    return seats.values_list("table_id", "entrant_id", "side")


def _few_tables(
    event: Event, tables: Sequence[Table], unconfirmed: bool, scores: bool
) -> list[TableData]:
    ids = [table.pk for table in tables]
    seated = _by_table(_seats_at(ids))
    known = names(event.pk, [entrant for table in seated.values() for entrant in table])
    scorings = [scoring_of(table.round.stage) for table in tables]
    live = live_results(ids, [column for each in scorings for column in each.extra_columns])
    groups, described = TableGroups((table.round.stage for table in tables), known.keys()), []
    due = _due_data(event, tables)
    for table, scoring in zip(tables, scorings, strict=True):
        result = live.get(table.pk)
        shows = result and scores and (unconfirmed or result.status in SHOWN_STATUSES)
        lines = result.lines if result and shows else []
        low = result.lowest_wins if result else lowest_wins_at(table)
        described.append(
            _table(table, scoring, low, result, lines, seated[table.pk], known, groups, due)
        )
    return described


def _due_data(event: Event, tables: Iterable[Table]) -> dict[int, DueData]:
    """By table id. It makes no query unless one of them has a due date."""
    zone, due = event_zone(event), dict[int, DueData]()
    for table in tables:
        if table.due_on:
            due[table.pk] = {
                "on": table.due_on.isoformat(),
                "overdue_from": end_of_day(event, table.due_on).isoformat(),
                "agreed_at": table.agreed_at.astimezone(zone).isoformat()
                if table.agreed_at
                else None,
                "absent": [],
            }
    if due:
        absent = Seat.objects.filter(table__in=due).exclude(absence="").order_by("position")
        for pk, entrant in absent.values_list("table_id", "entrant_id"):
            due[pk]["absent"].append(entrant)
    return due


def _seated_at(tables: QuerySet[Table]) -> dict[int, Seated]:
    seats = Seat.objects.filter(table__in=tables).order_by("position")
    return _by_table(seats.values_list("table_id", "entrant_id", "side"))


def _by_table(seats: Iterable[tuple[int, int, int | None]]) -> dict[int, Seated]:
    seated: dict[int, Seated] = defaultdict(dict)
    for table_id, entrant, side in seats:
        seated[table_id][entrant] = side
    return seated


def _tables_by_round(
    event: Event,
    listed: QuerySet[Table],
    rounds: Mapping[int, Round],
    seated: Mapping[int, Seated],
    known: Mapping[int, Name],
    unconfirmed: bool,
    scores: bool,
) -> dict[int, list[TableData]]:
    scoring_by_round = {pk: scoring_of(each.stage) for pk, each in rounds.items()}
    results = Result.objects.filter(table__in=listed, status__in=LIVE_STATUSES)
    live = {
        result.table_id: result
        for result in results.values_list(
            "table_id", "pk", "status", "reported_by_id", "lowest_wins", "games_to_win", named=True
        )
    }
    lines = lines_by_result(
        results if unconfirmed else results.filter(status__in=SHOWN_STATUSES),
        [column for scoring in scoring_by_round.values() for column in scoring.extra_columns],
    )
    groups = TableGroups(each.stage for each in rounds.values())
    tables: dict[int, list[TableData]] = defaultdict(list)
    found = list(listed.select_related("game").annotate(low=GAME_WON_LOW).order_by("number"))
    due = _due_data(event, found)
    for table in found:
        if table.pk not in seated:
            continue
        result, table.round = live.get(table.pk), rounds[table.round_id]
        shown = lines.get(result.pk, []) if result and scores else []
        scoring, low = scoring_by_round[table.round_id], result.lowest_wins if result else table.low
        data = _table(table, scoring, low, result, shown, seated[table.pk], known, groups, due)
        tables[table.round_id].append(data)
    return tables


def _table(
    table: Table,
    scoring: Scoring,
    won_low: bool,
    result: Any,
    lines: Sequence[Line],
    seated: Seated,
    known: Mapping[int, Name],
    groups: TableGroups,
    due: Mapping[int, DueData],
) -> TableData:
    """`result` is the live one, if any, and `lines` are what may be shown of it."""
    low = scoring.lowest_wins or won_low
    places: Sequence[int | None] = [None] * len(lines)
    if lines and result.status != ResultStatus.PLAYING:
        places = decide_places(lines, scoring, lowest_wins=low)
    seats = _seats_data(table.round.stage, seated, lines, places, known)
    if (own_time := due.get(table.pk)) and result:
        # Not one who played before they withdrew, nor any in a result that is not to be shown.
        forfeits = {line.entrant for line in lines if line.forfeit}
        own_time = {**own_time, "absent": [pk for pk in own_time["absent"] if pk in forfeits]}
    elif own_time and not result:
        for seat in seats:
            seat["forfeit"] = seat["player_id"] in own_time["absent"]
    return {
        "number": table.number,
        "name": table.name,
        "group": groups.at(table, [*seated]),
        "game": table.game.name if table.game else "",
        "lowest_wins": low,
        "games_to_win": games_to_win_at(table, result, lines),
        "date": table.played_on.isoformat() if table.played_on else None,
        "due": own_time,
        "extra_seconds": table.extra_seconds,
        "revision": table.revision,
        "status": result.status if result else VOID if table.void else OPEN,
        "key": table.key,
        "tied": bool(table.key and lines)
        and result.status == ResultStatus.ACCEPTED
        and is_tied(table, lines, places),
        # Where the scores are hidden, a decision for the higher seed would say who won.
        "decision": table.decision if lines or result is None else "",
        "reported_by": result.reported_by_id if result else None,
        "seats": seats,
    }


def _player_data(entrant: int, known: Mapping[int, Name]) -> PlayerData:
    name, label, team, members = known[entrant]
    data: PlayerData = {"player_id": entrant, "player": name, "label": label, "team": team}
    if members:
        data["members"] = [*members]
    return data


def _seats_data(
    stage: Stage,
    seated: Seated,
    lines: Sequence[Line],
    places: Sequence[int | None],
    known: Mapping[int, Name],
) -> list[SeatData]:
    games = {line.entrant: line.games for line in lines}
    factions = {line.entrant: line.faction for line in lines}
    lines, unopposed = as_counted(lines), walkovers(lines)
    outcomes = {line.entrant: (line, place) for line, place in zip(lines, places, strict=True)}
    seats: list[SeatData] = []
    for position, entrant in enumerate(seated, 1):
        line, place = outcomes.get(entrant) or (Line(entrant), None)
        seats.append(
            {
                "seat": position,
                "seat_name": seat_name(stage, position),
                "faction": factions.get(entrant, ""),
                "side": seated[entrant],
                **_player_data(entrant, known),
                "score": None if line.score is None else plain_number(line.score),
                "place": place,
                "given_place": None if entrant in unopposed else line.place,
                "winner": line.winner,
                "forfeit": line.forfeit,
                "walkover": entrant in unopposed,
                "extras": {name: plain_number(number) for name, number in line.extras.items()},
                "games": [
                    {"score": None if score is None else plain_number(score), "outcome": outcome}
                    for score, outcome in games.get(entrant, ())
                ],
            }
        )
    return seats
