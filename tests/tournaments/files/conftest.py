import io

import openpyxl
import pytest


@pytest.fixture
def workbook():
    """Builds an XLSX file from sheets of rows, with a library other than the ones under test."""

    def build(edit=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book)
        book.save(output := io.BytesIO())
        return output.getvalue()

    return build
