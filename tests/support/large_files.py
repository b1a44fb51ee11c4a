"""Files at and past the limits, made without the memory that reading them would take."""

import gzip
import io
from collections.abc import Iterable, Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from tournaments.files import Sheet, write_xlsx

_SHEET = "xl/worksheets/sheet1.xml"


def long_workbook(rows: Iterable[Sequence[int | str]], ending: str = "") -> bytes:
    """Its XML is as terse as the format allows. `ending` goes after the last row."""
    source, output = ZipFile(io.BytesIO(write_xlsx([Sheet("Results", [], [])]))), io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in set(source.namelist()) - {_SHEET}:
            book.writestr(name, source.read(name))
        with book.open(_SHEET, "w") as sheet:
            sheet.write(b"<worksheet><sheetData>")
            for row in rows:
                sheet.write(f"<row>{''.join(map(_cell, row))}</row>".encode())
            sheet.write(f"{ending}</sheetData></worksheet>".encode())
    return output.getvalue()


def _cell(value: int | str) -> str:
    if isinstance(value, int):
        return f"<c><v>{value}</v></c>"
    return f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def archive_of(item: bytes, megabytes: int) -> bytes:
    """Packed, with a table whose rows are `item` over and over."""
    start = b'{"format":"roundhouse-archive","version":1,"tables":{"log":{"rows":['
    return gzip.compress(start + item * (megabytes * 10**6 // len(item)) + b"[]]}}}", 1)
