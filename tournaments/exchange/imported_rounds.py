"""A results file's rounds as rows, written without making an object of each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.text import name_key
from tournaments.db.holding import Hold
from tournaments.db.ids import reserve_ids
from tournaments.events.format import format_of
from tournaments.events.results.lines import stored_extras
from tournaments.files import FileTable
from tournaments.files.records import FileRound
from tournaments.models import (
    Attendance,
    Game,
    Presence,
    Result,
    ResultLine,
    ResultSource,
    ResultStatus,
    Round,
    RoundState,
    Seat,
    Stage,
    Table,
)
from tournaments.scoring import DRAWN_GAMES, Line, as_partners
from tournaments.seating.sides import shape_of

_GAMES_TO_WIN = "games_to_win"
# Each comes after those that it refers to.
_COLUMNS: dict[Any, str] = {
    Round: "id event stage number position state",
    Table: "id round number name played_on revision",
    Seat: "table round entrant position side",
    Attendance: "round entrant presence",
    Result: "id table revision status source entered_by lowest_wins games_to_win created_at",
    ResultLine: "result entrant score place winner forfeit side faction extras",
}


def lines_of(table: FileTable, ids: Mapping[str, int]) -> list[Line]:
    """Empty for a table that has no result yet."""
    seats = table.seats
    if all(s.score is None and s.place is None and not (s.winner or s.forfeit) for s in seats):
        return []
    lines = [
        Line(ids[s.player], s.score, s.place, s.winner, s.extras, s.forfeit, (), s.side, s.faction)
        for s in seats
    ]
    is_long = (_series_length(lines) or 1) > 1
    return [replace(line, in_series=True) for line in lines] if is_long else lines


def shape_of_tables(tables: Sequence[FileTable]) -> str:
    return shape_of([[seat.side for seat in table.seats] for table in tables])


def _series_length(lines: Sequence[Line]) -> int | None:
    """The column `games_to_win` arrives as an extra number, and stays one if it is no length."""
    given = lines[0].extras.get(_GAMES_TO_WIN)
    longest = limits.GAMES_TO_WIN if given and any(DRAWN_GAMES in x.extras for x in lines) else 1
    return int(given) if given is not None and given in range(1, longest + 1) else None


def _take_series_length(lines: list[Line]) -> tuple[int, list[Line]]:
    if (length := _series_length(lines)) is None:
        return 1, lines
    return length, [
        replace(line, extras={k: v for k, v in line.extras.items() if k != _GAMES_TO_WIN})
        for line in lines
    ]


def write_rounds(
    hold: Hold,
    stage: Stage,
    rounds: Sequence[FileRound],
    ids: Mapping[str, int],
    games: Mapping[str, Game],
    actor: Actor,
) -> dict[int, int]:
    """Returns each table's game by their ids, since held rows may not refer to a real club's."""
    rows: dict[Any, list[tuple[Any, ...]]] = {model: [] for model in _COLUMNS}
    count = sum(len(read.tables) for read in rounds)
    table_ids, result_ids = iter(reserve_ids(Table, count)), iter(reserve_ids(Result, count))
    origin = ResultStatus.ACCEPTED.value, ResultSource.IMPORT.value, actor.user and actor.user.pk
    now, seated, played = timezone.now(), Presence.IN.value, {}
    # Only an opening stage of plain rounds can have gaps before its first position.
    before = (
        rounds[0].number - 1 if rounds and (stage.order > 1 or format_of(stage).eliminates) else 0
    )
    for round_, read in zip(reserve_ids(Round, len(rounds)), rounds, strict=True):
        state = RoundState.CLOSED
        rows[Attendance] += [(round_, ids[key], Presence.BYE) for key in read.byes]
        rows[Attendance] += [(round_, ids[key], Presence.IDLE) for key in read.idle]
        for given in read.tables:
            table, lines = next(table_ids), as_partners(lines_of(given, ids))
            rows[Table].append(
                (table, round_, given.number, given.name, given.date, 1 if lines else 0)
            )
            if game := games.get(name_key(given.game)):
                played[table] = game.pk
            for position, seat in enumerate(given.seats, 1):
                rows[Seat].append((table, round_, ids[seat.player], position, seat.side))
                rows[Attendance].append((round_, ids[seat.player], seated))
            if not lines:
                state = RoundState.PUBLISHED
                continue
            result, low = next(result_ids), given.lowest_wins
            low = bool(game and game.lowest_wins) if low is None else low
            games_to_win, lines = _take_series_length(lines)
            rows[Result].append((result, table, 1, *origin, low, games_to_win, now))
            rows[ResultLine] += [
                (
                    result,
                    x.entrant,
                    x.score,
                    x.place,
                    x.winner,
                    x.forfeit,
                    x.side,
                    x.faction,
                    stored_extras(x),
                )
                for x in lines
            ]
        rows[Round].append(
            (round_, stage.event_id, stage.pk, read.number, read.number - before, state)
        )
    for model, names in _COLUMNS.items():
        hold.insert(model, names.split(), rows[model])
    return played
