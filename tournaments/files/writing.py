"""Exports as CSV and XLSX, in which text stays text and numbers stay numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from tournaments.common.text import plain_number, tidy
from tournaments.files.formulas import guard

Value = str | int | Decimal | date | None

_OTHER_SEPARATOR = re.compile(r"[;\t]")
_TITLE_LENGTH = 31
_EXCEL_DIGITS = 15
_EXCEL_FIRST_DAY = date(1900, 3, 1)
_NARROWEST, _WIDEST = 8, 50
_ROWS_MEASURED = 1000


@dataclass(frozen=True)
class Sheet:
    """A workbook keeps the columns named in `hidden`, but out of sight."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    hidden: Sequence[str] = ()


def without_idle_labels(sheet: Sheet) -> Sheet:
    """Drop a last column of labels, unless it tells two players with one name apart."""
    name = sheet.columns.index("player")
    if any(row[-1] != row[name] for row in sheet.rows):
        return sheet
    return Sheet(sheet.title, sheet.columns[:-1], [row[:-1] for row in sheet.rows])


def write_csv(sheet: Sheet) -> bytes:
    output = io.StringIO()
    plain, quoting = csv.writer(output), csv.writer(output, quoting=csv.QUOTE_ALL)
    for row in (sheet.columns, *sheet.rows):
        cells = [guard(value) if isinstance(value, str) else _text(value) for value in row]
        # Some spreadsheets split at these as well as at commas, though not inside quotes.
        (quoting if _OTHER_SEPARATOR.search("".join(cells)) else plain).writerow(cells)
    # Without a byte-order mark, Excel reads the file in the computer's legacy code page.
    return output.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Sequence[Sheet]) -> bytes:
    import xlsxwriter  # type: ignore[import-untyped]

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        for sheet, title in zip(sheets, _titles(sheets), strict=True):
            page = book.add_worksheet(title)
            page.freeze_panes(1, 0)
            for column, heading in enumerate(sheet.columns):
                _write_text(page, 0, column, heading, bold)
                options = {"hidden": heading in sheet.hidden}
                page.set_column(column, column, _width(sheet, column), None, options)
            for row, values in enumerate(sheet.rows, 1):
                for column, value in enumerate(values):
                    if (
                        isinstance(value, date)
                        and value.toordinal() >= _EXCEL_FIRST_DAY.toordinal()
                    ):
                        page.write_datetime(row, column, value, day)
                    elif isinstance(value, int | Decimal) and _fits_a_float(value):
                        page.write_number(row, column, value)
                    elif text := _text(value):
                        _write_text(page, row, column, text)
    return output.getvalue()


def _write_text(page: Any, row: int, column: int, text: str, *style: Any) -> None:
    # XlsxWriter would copy this shape into the file unescaped, taking it for its own rich text.
    if text.startswith("<r>") and text.endswith("</r>"):
        page.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        page.write_string(row, column, text, *style)


def _text(value: Value) -> str:
    if isinstance(value, int | Decimal):
        return plain_number(Decimal(value))
    return "" if value is None else str(value)


def _fits_a_float(number: int | Decimal) -> bool:
    return len(_text(number).replace(".", "").strip("-0")) <= _EXCEL_DIGITS


def _width(sheet: Sheet, column: int) -> int:
    values = (row[column] for row in sheet.rows[:_ROWS_MEASURED] if column < len(row))
    longest = max(
        sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in _text(value))
        for value in (sheet.columns[column], *values)
    )
    return min(max(longest + 2, _NARROWEST), _WIDEST)


def _titles(sheets: Sequence[Sheet]) -> list[str]:
    """Titles as Excel allows them: short, different, and without certain marks."""
    titles: dict[str, str] = {}
    for sheet in sheets:
        base = tidy(re.sub(r"[\[\]:*?/\\]", " ", sheet.title))
        title, copy = base[:_TITLE_LENGTH].strip("' ") or "Sheet", 1
        while title.lower() in titles:
            copy += 1
            suffix = f" {copy}"
            title = (base[: _TITLE_LENGTH - len(suffix)].strip("' ") or "Sheet") + suffix
        titles[title.lower()] = title
    return list(titles.values())
