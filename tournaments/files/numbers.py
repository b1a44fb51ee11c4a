"""A file's numbers. One that can be read only one way shows how to read 1,234."""

from collections.abc import Iterable
from decimal import Decimal

from tournaments.common.text import (
    DECIMAL_MARKS,
    excerpt,
    number_readings,
    pick_reading,
    plain_number,
)
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.grid import Cell, Row
from tournaments.files.listing import Listing, cell_at
from tournaments.files.options import Ambiguous
from tournaments.files.problems import in_row

_MARK_NAMES = {"point": ".", "dot": ".", "comma": ","}


def is_number(cell: Cell) -> bool:
    return isinstance(cell, Decimal) or (isinstance(cell, str) and bool(number_readings(cell)))


class Numbers:
    def __init__(self, listing: Listing, columns: Iterable[int], decimal: str | None) -> None:
        self._listing = listing
        self._given = _MARK_NAMES.get(decimal, decimal) if decimal else None
        if self._given and self._given not in DECIMAL_MARKS:
            raise Ambiguous(
                _("The decimal mark must be a point or a comma."),
                option="decimal",
                choices=[(".", "1.5"), (",", "1,5")],
            )
        cells = {cell_at(row, column) for column in columns for row in listing.rows}
        self._readings = {cell: number_readings(cell) for cell in cells if isinstance(cell, str)}
        marks = {mark for found in self._readings.values() if len(found) == 1 for mark in found}
        self._shown = next(iter(marks)) if len(marks) == 1 else None
        # Where commas part the cells, as in our own exports, a bare 1.234 has a decimal point.
        self._point_by_default = listing.delimiter == "," and not marks

    def read(self, row: Row, column: int) -> Decimal:
        """The exact number, not yet checked against the limits."""
        cell = cell_at(row, column)
        if isinstance(cell, Decimal):
            return cell
        text = str(cell)
        readings = self._readings.get(text, {})
        if not readings:
            raise Refused(
                _("“%(text)s” under “%(heading)s” is not a number.")
                % {"text": excerpt(text), "heading": self._listing.heading(column)},
                code="not_a_number",
            )
        if self._given or len(set(readings.values())) < 2:
            return pick_reading(text, readings, self._given)
        if self._shown:
            return readings[self._shown]
        if self._point_by_default and "," not in text:
            return readings["."]
        cause = _("“%(text)s” could mean two numbers. Is the decimal mark a point or a comma?")
        labels = {".": _("Point: it is %(number)s"), ",": _("Comma: it is %(number)s")}
        raise Ambiguous(
            in_row(row.number, cause % {"text": excerpt(text)}),
            option="decimal",
            choices=[
                (mark, labels[mark] % {"number": plain_number(number).replace(".", mark)})
                for mark, number in readings.items()
            ],
        )
