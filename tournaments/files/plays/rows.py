"""Which rows of a spreadsheet are plays, and which are remarks and summaries."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from tournaments.common.text import excerpt, number_readings
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import is_blank, is_place
from tournaments.files.dates import looks_like_date
from tournaments.files.grid import Row, as_text
from tournaments.files.listing import cell_at, filled
from tournaments.files.numbers import is_number
from tournaments.files.plays.headings import is_summary
from tournaments.files.plays.outcomes import is_mark
from tournaments.files.plays.records import LoggedPlays
from tournaments.files.plays.roles import ColumnMap, Role, Shape
from tournaments.files.plays.sheet import Sheet, column_letter, is_error

_OF_THE_PLAY = (Role.DATE, Role.GAME, Role.NUMBER)
_NAMES = (Role.PLAYER, Role.FINISHER, Role.PLAYERS, Role.FIRST_NAME, Role.LAST_NAME, Role.WINNER)
_FEWEST_ROWS_SUMMED = 3


def data_rows(sheet: Sheet, columns: ColumnMap, log: LoggedPlays) -> list[Row]:
    used = columns.used
    beside = [block for block in sheet.blocks if not set(block) & set(used)]
    for block in beside:
        ends = {"first": column_letter(block[0]), "last": column_letter(block[-1])}
        letters = (_("columns %(first)s–%(last)s") if block[1:] else _("column %(first)s")) % ends
        message = _("What stands apart from the plays, in %(columns)s, was not read as scores.")
        log.notes.append(message % {"columns": letters})
    own = [column for block in sheet.blocks if block not in beside for column in block]
    labels = [c for c in own if columns.roles[c] not in (*_NAMES, Role.NOTE) and c <= used[-1]]
    dated, names = columns.first(Role.DATE), columns.all(*_NAMES)
    rows: list[Row] = []
    under_summary = False
    for row in sheet.rows:
        if all(cell_at(row, column) == "" for column in used):
            continue
        date = "" if dated is None else cell_at(row, dated)
        undated = date == "" or not (is_error(date) or _starts_like_a_date(as_text(date)))
        under_summary = undated and (
            (under_summary and dated is not None) or _sums_up(row, labels, names)
        )
        if under_summary or (undated and _is_remark(row, columns)):
            log.skip(row.number, _not_a_play())
        else:
            rows.append(row)
    if columns.shape == Shape.COLUMN_PER_PLAYER:
        rows = _without_bare_totals(rows, columns, log)
    for column in columns.all(*_OF_THE_PLAY):
        _fill_down(rows, column, sheet, columns, log)
    return rows


def _starts_like_a_date(text: str) -> bool:
    return text[:1].isdigit() or looks_like_date(text)


def _not_a_play() -> Refused:
    return Refused(_("This is a summary or a remark, not a play."), code="summary")


def _sums_up(row: Row, labels: Sequence[int], names: Sequence[int]) -> bool:
    """Max and Min are also people."""
    return any(is_summary(cell_at(row, column)) for column in labels) or any(
        is_summary(name := cell_at(row, column)) and len(as_text(name)) != len("Max")
        for column in names
    )


def _is_remark(row: Row, columns: ColumnMap) -> bool:
    first = next(as_text(cell) for cell in row.cells if cell != "")
    if first.startswith("# "):
        return True
    # Such as a row of units under the headings.
    outcomes = [cell_at(row, column) for column in columns.all(Role.SCORE, Role.PLACE)]
    if any(is_number(c) or is_place(c) or is_error(c) or is_mark(c) for c in outcomes):
        return False
    labelled = filled(row) > 1 and any(cell_at(row, c) != "" for c in columns.all(*_OF_THE_PLAY))
    return not labelled and all(cell_at(row, column) == "" for column in columns.all(*_NAMES))


def _without_bare_totals(rows: list[Row], columns: ColumnMap, log: LoggedPlays) -> list[Row]:
    """A first or last row that adds up all the others needs no label."""
    if len(rows) <= _FEWEST_ROWS_SUMMED:
        return rows
    players = columns.all(Role.SCORE, Role.PLACE)
    for total, others in ((rows[-1], rows[:-1]), (rows[0], rows[1:])):
        labelled = any(cell_at(total, column) != "" for column in columns.all(*_OF_THE_PLAY))
        if not labelled and all(
            _number(total, column) == sum(_number(row, column) for row in others)
            for column in players
        ):
            log.skip(total.number, _not_a_play())
            return others
    return rows


def _number(row: Row, column: int) -> Decimal:
    return min(number_readings(as_text(cell_at(row, column))).values(), default=Decimal(0))


def _fill_down(
    rows: Sequence[Row], column: int, sheet: Sheet, columns: ColumnMap, log: LoggedPlays
) -> None:
    """Repeat what is written only where it changes, as merged cells leave it.

    In a column that is otherwise written out, a blank is a slip, and stays to be reported.
    """
    cells = [cell_at(row, column) for row in rows]
    if any(above == below != "" for above, below in pairwise(cells)):
        return
    others = [other for other in columns.all(*_OF_THE_PLAY) if other != column]
    copied = []
    for above, row in pairwise(rows):
        # Figures with no label at all, below an empty row, are more likely a summary.
        adjoins = row.number == above.number + 1 or any(cell_at(row, c) != "" for c in others)
        if adjoins and cell_at(row, column) == "" and not is_blank(cell_at(above, column)):
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = cell_at(above, column)
            copied.append(str(row.number))
    if copied:
        log.notes.append(
            _("Where “%(heading)s” is empty, the row above was used: rows %(rows)s.")
            % {"heading": sheet.title(column), "rows": excerpt(", ".join(copied[:50]))}
        )
