"""An event's tables of data, as CSV, XLSX or JSON."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.common.text import name_key, plain_number
from tournaments.db.snapshot import snapshot
from tournaments.errors import NotFound
from tournaments.events.lookups import visible_rounds
from tournaments.events.names import names
from tournaments.events.results.queries import RESULT_COLUMNS, penalties_shown
from tournaments.events.rounds.data import rounds_data
from tournaments.events.stages.queries import find_stage, stages_of
from tournaments.events.standings.best_as import best_as
from tournaments.events.standings.rows import StandingsRow
from tournaments.events.standings.visibility import refuse_if_hidden, visible_standings
from tournaments.exchange.exported_stages import placed_by_seating, stage_names, with_stages
from tournaments.exchange.pairs import with_pairs
from tournaments.files import Sheet, without_idle_labels, write_csv, write_xlsx
from tournaments.files.pair_columns import PAIR_COLUMNS
from tournaments.files.stage_columns import STAGE_COLUMNS
from tournaments.models import Event, ResultStatus, RoundState
from tournaments.online.hosted_game import GAMES, Export
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
# An extra number may have one of these names, but would then read back in as something else.
_NO_EXTRAS = (
    "forfeit",
    "lowest_wins",
    "side",
    "seat_name",
    "faction",
    "games_to_win",
    "label",
    *STAGE_COLUMNS,
    *PAIR_COLUMNS,
)
_NO_FIGURES: dict[str, Any] = {"score": None, "place": None, "forfeit": None, "extras": {}}


@dataclass(frozen=True)
class Scope:
    """Outsiders get only the standings that are shown. Without a `stage`, the whole event."""

    staff: bool = True
    stage: int | None = None


_EVERYTHING = Scope()


def download(event: Event, kind: str, file_format: str, scope: Scope) -> HttpResponse:
    check_export(kind, export_kinds(), file_format)
    move_if_large(rows=rows_of(event))
    content = export(event, kind, file_format, scope)
    return attachment(f"{event.slug}-{kind}.{file_format}", content, CONTENT_TYPES[file_format])


def check_export(kind: str, kinds: Collection[str], file_format: str) -> None:
    if kind not in kinds or file_format not in CONTENT_TYPES:
        raise NotFound(_("There is no such export."), code="no_export")


def attachment(name: str, content: bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type, headers=headers)


def export(event: Event, kind: str, file_format: str, scope: Scope = _EVERYTHING) -> bytes:
    """Drafts and unconfirmed reports are never exported."""
    own = _of_games().get(kind)
    if own.has_scores if own else kind in _WITH_SCORES:
        refuse_if_hidden(event, staff=scope.staff)
    with snapshot():
        sheet = own.sheet(event) if own else _SHEETS[kind](event, scope)
    return write_sheet(sheet, file_format)


def write_sheet(sheet: Sheet, file_format: str) -> bytes:
    match file_format:
        case "csv":
            return write_csv(sheet)
        case "xlsx":
            return write_xlsx([sheet])
        case _:
            records = [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]
            return (json.dumps(records, ensure_ascii=False, default=_json_text) + "\n").encode()


def _json_text(value: Decimal | date) -> str:
    return plain_number(value) if isinstance(value, Decimal) else value.isoformat()


def _number(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def _ranking(title: str, who: str, rows: Sequence[StandingsRow], metrics: Sequence[str]) -> Sheet:
    stage = ["stage"] if any("stage" in row for row in rows) else []
    group = ["group"] if any("group" in row for row in rows) else []
    # A label only where names alone do not tell two players apart.
    identity = ["label"] if any(row["label"] != row[who] for row in rows) else []
    identity.append(f"{who}_id")
    gives_no_points = any(row["games"] for row in rows) and all(x["points"] == "0" for x in rows)
    return Sheet(
        title,
        ["rank", who, "points", "games", *metrics, *stage, *group, *identity],
        [
            [row["rank"], row[who], Decimal(row["points"]), row["games"]]
            + [row[name] if name == "countback" else _number(row[name]) for name in metrics]
            + [row["stage_name"] for _column in stage]
            + [row.get(name) for name in (*group, *identity)]
            for row in rows
        ],
        hidden=["points"] if gives_no_points else [],
    )


def _standings(event: Event, scope: Scope) -> Sheet:
    standings = visible_standings(event, staff=scope.staff, stage=scope.stage)
    return _ranking("Standings", "player", standings.rows, standings.metrics)


def _teams(event: Event, scope: Scope) -> Sheet:
    standings = visible_standings(event, staff=scope.staff, stage=scope.stage).teams
    return _ranking("Teams", "team", standings.team_rows, standings.metrics)


def _seat_records(
    event: Event, scope: Scope, *, played_only: bool, in_play_too: Collection[int] = ()
) -> list[dict[str, Any]]:
    """`in_play_too` has the orders of stages whose open tables are listed, with no figures."""
    records: list[dict[str, Any]] = []
    rounds, stages = visible_rounds(event), stage_names(stages_of(event))
    if scope.stage is not None:
        rounds = rounds.filter(stage=find_stage(event, scope.stage))
    for round_ in rounds_data(event, rounds):
        when = {
            "round": round_["number"],
            "stage": stages[round_["stage"]],
            "stage_order": round_["stage"],
        }
        lists_open = round_["stage"] in in_play_too and round_["state"] == RoundState.PUBLISHED
        for table in round_["tables"]:
            is_open = table["status"] != ResultStatus.ACCEPTED
            if played_only and is_open and not lists_open:
                continue
            day = table["date"] or round_["date"]
            where = {
                **when,
                "game": table["game"],
                "group": table["group"],
                "lowest_wins": _tick(table["lowest_wins"]),
                "games_to_win": table["games_to_win"],
                "table": table["name"] or table["number"],
                "date": date.fromisoformat(day) if day else None,
            }
            records += [
                {
                    **where,
                    **seat,
                    "score": _number(seat["score"]),
                    "forfeit": _tick(seat["forfeit"]),
                    **(_NO_FIGURES if is_open else {}),
                }
                for seat in table["seats"]
            ]
        records += [{**when, "bye": 1, **player} for player in round_["byes"]]
    return records


def _tick(value: bool) -> int | None:
    return 1 if value else None


def _used(records: Sequence[dict[str, Any]], *columns: str) -> list[str]:
    """Of the columns that only some events need, those that this one does."""
    return [name for name in columns if any(record.get(name) for record in records)]


def _results(event: Event, scope: Scope) -> Sheet:
    seats = _seat_records(event, scope, played_only=True, in_play_too=placed_by_seating(event))
    records = with_stages(event, seats, scope.stage)
    columns = [*RESULT_COLUMNS, *_used(records, "side", "stage", "game", "forfeit", "lowest_wins")]
    records = with_pairs(event, records)
    columns += _used(records, "seat_name", "faction", *STAGE_COLUMNS[1:], *PAIR_COLUMNS)
    columns += ["games_to_win"] if any(x.get("games_to_win", 1) > 1 for x in records) else []
    extras = list(dict.fromkeys(name for record in records for name in record.get("extras", ())))
    headings = [f"extra {name}" if name_key(name) in _NO_EXTRAS else name for name in extras]
    rows = [
        [record.get(column) for column in columns]
        + [_number(record.get("extras", {}).get(name)) for name in extras]
        + [record["label"]]
        for record in records
    ]
    return without_idle_labels(Sheet("Results", [*columns, *headings, "label"], rows))


def _games(event: Event, scope: Scope) -> Sheet:
    """Each seat of each game that was entered in a series."""
    records = [x for x in _seat_records(event, scope, played_only=True) if x.get("games")]
    where = ["round", "table", "seat", "player", "player_id", *_used(records, "side", "stage")]
    where += _used(records, "seat_name", "faction")
    rows = [
        [*map(each.get, where), number, _number(game["score"]), game["outcome"], each["label"]]
        for each in records
        for number, game in enumerate(each["games"], 1)
    ]
    columns = [*where, "game_number", "score", "outcome", "label"]
    return without_idle_labels(Sheet("Games", columns, rows))


def _seating(event: Event, scope: Scope) -> Sheet:
    records = _seat_records(event, scope, played_only=False)
    columns = ["round", "table", "seat", "player", "player_id", "team", "bye"]
    columns += [*_used(records, "seat_name", "side", "stage", "game", "group"), "label"]
    rows = [[each.get(column) for column in columns] for each in records]
    return without_idle_labels(Sheet("Seating", columns, rows))


def _best_as(event: Event, scope: Scope) -> Sheet:
    who = ["kind", "name", "rank", "player", "player_id"]
    columns = [*who, "points", "score", "place", "round", "games", "label"]
    rows = best_as(event, staff=scope.staff, stage=scope.stage)
    records: list[dict[str, Any]] = [
        {**row, "points": _number(row["points"]), "score": _number(row["score"])} for row in rows
    ]
    cells = [[each[column] for column in columns] for each in records]
    return without_idle_labels(Sheet("Best as", columns, cells))


def _penalties(event: Event, scope: Scope) -> Sheet:
    known, stages = names(event.pk), stage_names(stages_of(event))
    stage = ["stage"] if len(stages) > 1 else []
    columns = ["player", "player_id", "team", "penalty", "round", "reason", *stage, "label"]
    rows = [
        [
            known[each.entrant_id].name if each.entrant_id else None,
            each.entrant_id,
            each.team.name if each.team else None,
            each.amount,
            each.round.number if each.round else None,
            each.reason,
            *(stages[each.stage.order] for _column in stage),
            known[each.entrant_id].label if each.entrant_id else None,
        ]
        for each in penalties_shown(event, staff=scope.staff)
        if scope.stage in (None, each.stage.order)
    ]
    return without_idle_labels(Sheet("Penalties", columns, rows))


_WITH_SCORES = ("standings", "teams", "results", "games", "best_as")
_SHEETS: dict[str, Callable[[Event, Scope], Sheet]] = {
    "standings": _standings,
    "teams": _teams,
    "results": _results,
    "games": _games,
    "best_as": _best_as,
    "seating": _seating,
    "penalties": _penalties,
}


def export_kinds() -> list[str]:
    return [*_SHEETS, *_of_games()]


def _of_games() -> dict[str, Export]:
    return {kind: each for game in GAMES.values() for kind, each in game.exports.items()}
