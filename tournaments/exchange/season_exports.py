"""A season's tables of data, in the formats of an event's."""

from collections.abc import Callable, Mapping
from decimal import Decimal

from django.http import HttpResponse

from tournaments.events.names import name_side
from tournaments.exchange.exports import CONTENT_TYPES, attachment, check_export, write_sheet
from tournaments.files import Sheet
from tournaments.leagues.seasons.company import results_with_company
from tournaments.leagues.seasons.standings import SeasonTable
from tournaments.scoring import format_number
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of


def download(table: SeasonTable, kind: str, file_format: str) -> HttpResponse:
    check_export(kind, SHEETS, file_format)
    move_if_large(rows=rows_of(table.season.club))
    content = write_sheet(SHEETS[kind](table), file_format)
    return attachment(
        f"{table.season.slug}-{kind}.{file_format}", content, CONTENT_TYPES[file_format]
    )


def _standings(table: SeasonTable) -> Sheet:
    columns = ["rank", "player", "points", "games"]
    columns += [name for name in table.rank_by if name != "points"]
    columns += ["division", "move"] if table.sections[0].division else []
    columns += ["team"] if any(row.team for row in table.rows) else []
    rows = [
        [Decimal(row[name]) if name in table.rank_by else row[name] for name in columns]
        for row in table.data()
    ]
    return Sheet("Standings", columns, rows)


def _teams(table: SeasonTable) -> Sheet:
    return Sheet(
        "Teams",
        ["rank", "team", table.rank_by[0], "players"],
        [[t.rank, t.team, Decimal(format_number(t.value)), len(t.players)] for t in table.teams()],
    )


def _results(table: SeasonTable) -> Sheet:
    labels = {row.player_id: row.label for row in table.rows}
    results = results_with_company(table.season, labels)
    has_sides = any(each.opponents for own in results.values() for each in own)
    return Sheet(
        "Results",
        ["player", "date", "game", "event", "place", "of", "weight", "points", "counted"]
        + (["partners", "opponents"] if has_sides else []),
        [
            [
                label,
                result.day,
                *((None, result.title) if result.is_event else (result.title, None)),
                result.place,
                result.out_of,
                Decimal(result.weight),
                Decimal(result.points),
                int(result.counted),
                *map(name_side, (result.partners, result.opponents) if has_sides else ()),
            ]
            for pk, label in labels.items()
            for result in reversed(results[pk])
        ],
    )


SHEETS: Mapping[str, Callable[[SeasonTable], Sheet]] = {
    "standings": _standings,
    "teams": _teams,
    "results": _results,
}
