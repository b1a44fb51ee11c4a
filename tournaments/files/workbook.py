"""XLSX workbooks: bytes to the rows of each sheet."""

import io
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.grid import Cell, Grid, Row
from tournaments.files.workbook_survey import Survey

_ZIP = b"PK\x03\x04"
# Excel 97 files, and newer ones that have a password.
_COMPOUND_DOCUMENT = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_DOCUMENT))


def is_xlsx(data: bytes) -> bool:
    return data.startswith(_ZIP)


class Workbook:
    """`sheets` names the visible worksheets."""

    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        if data.startswith(_COMPOUND_DOCUMENT):
            raise Refused(
                _("This is an old XLS file, or it has a password. Save it as plain XLSX or CSV."),
                code="not_a_table",
            )
        with refusing_damage():
            self._survey = Survey(ZipFile(io.BytesIO(data)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]

    def grid(self, sheet: str) -> Grid:
        with refusing_damage():
            unreadable = self._survey.unreadable_cells(sheet)
            values = self._book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        rows = {number: list(map(_cell, row)) for number, row in enumerate(values, 1)}
        for (number, column), shown in unreadable.items():
            cells = rows.setdefault(number, [])
            cells.extend([""] * (column - len(cells)))
            cells[column - 1] = shown
        used = [Row(n, rows[n]) for n in sorted(rows) if any(c != "" for c in rows[n])]
        return Grid(used, sheet=sheet)


@contextmanager
def refusing_damage() -> Iterator[None]:
    from python_calamine import CalamineError

    damage = (BadZipFile, CalamineError, EOFError, ExpatError, LookupError, OSError, OverflowError)
    try:
        yield
    except (*damage, RuntimeError, ValueError, zlib.error):
        raise Refused(
            _("This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."),
            code="not_a_table",
        ) from None


# Most cells repeat another's value, and can share its object.
@lru_cache(maxsize=4096, typed=True)
def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and math.isfinite(value):
        # Spreadsheets show 15 digits; the rest is binary noise, as in 0.1 + 0.2.
        return Decimal(f"{value:.15g}")
    if isinstance(value, datetime):
        return value.date()
    return value if isinstance(value, date) else str(value).strip()
