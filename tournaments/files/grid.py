"""Rows of cells, whatever format they came from, and the limits on their size."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from tournaments.common import limits
from tournaments.common.text import plain_number
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused

# Workbooks know their numbers and dates, so those never raise a question of spelling.
Cell = str | Decimal | date

# A title and a header don't count against the limit on rows.
HEADER_ROWS = 50
# Both other limits at once would take gigabytes.
MOST_CELLS = limits.FILE_ROWS * 50
_MEGABYTE = 1024 * 1024


class Row(NamedTuple):
    number: int
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    """The rows that aren't blank. `delimiter` is empty for a workbook's sheet."""

    rows: list[Row]
    delimiter: str = ""
    sheet: str = ""


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return plain_number(cell) if isinstance(cell, Decimal) else cell.isoformat()


def check_bytes(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refused(
            _("The file is too large: the limit is %(limit)s MB.")
            % {"limit": limits.FILE_BYTES // _MEGABYTE},
            code="file_too_large",
        )


def check_unpacked_bytes(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise Refused(
            _("The workbook is too large once unpacked: the limit is %(limit)s MB.")
            % {"limit": limits.UNPACKED_BYTES // _MEGABYTE},
            code="file_too_large",
        )


def check_extent(row: int, *, rows: int, columns: int) -> None:
    """Refuse a file that has grown to `rows` by `columns` on reaching `row`."""
    if rows > limits.FILE_ROWS + HEADER_ROWS:
        raise too_many_rows(row)
    if columns > limits.FILE_COLUMNS:
        message = _("Row %(row)s: a file may have %(limit)s columns.")
        raise _too_large(message, row, limits.FILE_COLUMNS)
    check_cells(row, rows * columns)


def check_cells(row: int, cells: int) -> None:
    if cells > MOST_CELLS:
        raise _too_large(_("Row %(row)s: a file may have %(limit)s cells."), row, MOST_CELLS)


def too_many_rows(row: int) -> Refused:
    return _too_large(_("Row %(row)s: a file may have %(limit)s rows."), row, limits.FILE_ROWS)


def _too_large(message: str, row: int, limit: int) -> Refused:
    return Refused(message % {"row": row, "limit": f"{limit:,}"}, code="file_too_large")
