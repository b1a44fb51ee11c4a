"""A preview's account of a sheet, in lines for standard error."""

from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from tournaments.exchange.plays.account import file_table, first_plays
from tournaments.exchange.plays.plan import Plan
from tournaments.files.account import ColumnAccount
from tournaments.files.plays import SHAPES, PlayFile

_CELLS_SHOWN = 3


def sheet_account(file: PlayFile) -> Iterator[str]:
    if file.columns:
        yield f"Layout: {SHAPES[file.columns.shape]} (--layout {file.columns.shape})"
        yield from column_account(file.account)
        if left_out := [column.title for column in file.account if column.is_left_out]:
            yield f"Left out: {', '.join(left_out)}."


def column_account(account: Sequence[ColumnAccount]) -> Iterator[str]:
    roles = {column.number: column.role for column in account}
    listed = (roles.get(number, "unused") for number in range(max(roles, default=-1) + 1))
    yield f"Columns (--columns {','.join(listed)}):"
    yield from _aligned(
        [
            [c.letter, c.heading, " | ".join(c.cells[:_CELLS_SHOWN]), f"{c.role_name}. {c.reason}"]
            for c in account
        ]
    )


def plays_account(plan: Plan) -> Iterator[str]:
    if not (plays := first_plays(plan)):
        return
    yield "The first plays, as they were read:"
    yield from _aligned(
        [
            [
                str(day or "undated"),
                game,
                ", ".join(f"{p or '-'}. {n} {s}".strip() for p, n, s in seats)
                + (outcome and f" ({outcome})"),
            ]
            for day, game, seats, outcome in plays
        ]
    )
    table = file_table(plan)
    counted = f"{table.plays} of " if table.plays < table.out_of else ""
    yield f"The table that {counted}the file's plays give:"
    rows = [[str(cell or 0) for cell in row] for row in table.rows]
    yield from _aligned([["Rank", "Player", "Points", "Plays", "Wins"], *rows])
    if more := table.players - len(rows):
        yield f"  Players further down: {more}."


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        yield ("  " + "  ".join(cell for cell in padded if cell)).rstrip()


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in ("W", "F")) for character in text)
