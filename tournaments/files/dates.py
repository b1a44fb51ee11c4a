"""A file's dates. One that can be read only one way shows how to read 01/02/2026."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from tournaments.common.text import excerpt, name_key
from tournaments.common.translation import gettext as _
from tournaments.common.translation import gettext_noop
from tournaments.errors import Refused
from tournaments.files.cells import is_blank
from tournaments.files.grid import Cell, as_text
from tournaments.files.options import Ambiguous
from tournaments.files.problems import in_row

_ORDERS = {
    "dmy": gettext_noop("Day first"),
    "mdy": gettext_noop("Month first"),
    "ymd": gettext_noop("Year first"),
}
_MONTHS = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_TIME = re.compile(r"(?:t|,? (?:at )?)\d{1,2}:\d\d.*")
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)|\b(?:of|de)\b")
_PART = re.compile(r"\d+|[^\W\d_年月日]+")
_LONGEST_DATE = 64
_SERIAL_ZERO = date(1899, 12, 30)
# Spreadsheets read 30 as 1930, but no club has a game that old, and POSIX's pivot lasts longer.
_CENTURY_PIVOT = 69


class Dates:
    def __init__(self, cells: Iterable[Cell], order: str | None) -> None:
        self._given = order.lower() if order else None
        if self._given and self._given not in _ORDERS:
            raise Ambiguous(
                _("The order of a date must be dmy, mdy or ymd."),
                option="date_order",
                choices=[(value, _(label)) for value, label in _ORDERS.items()],
            )
        self._readings = {cell: _readings(cell, self._given) for cell in set(cells)}
        orders = {order for found in self._readings.values() if len(found) == 1 for order in found}
        self._shown = next(iter(orders)) if len(orders) == 1 else None

    def read(self, cell: Cell, row: int) -> date | None:
        readings = self._readings[cell]
        if not readings and is_blank(cell):
            return None
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        fields = {"text": excerpt(as_text(cell))}
        if not readings:
            message = _("“%(text)s” is not a date. Write it like 2026-03-17.")
            raise Refused(message % fields, code="not_a_date")
        if self._shown in readings:
            return readings[self._shown]
        raise Ambiguous(
            in_row(row, _("“%(text)s” could mean two dates. Which comes first?") % fields),
            option="date_order",
            choices=[(order, f"{_(_ORDERS[order])}: {day}") for order, day in readings.items()],
        )


def looks_like_date(cell: Cell) -> bool:
    return bool(_readings(cell, None))


def _readings(cell: Cell, given: str | None) -> dict[str, date]:
    """The date under each order that makes sense of it. A plain one is the same under all."""
    if isinstance(cell, date):
        return dict.fromkeys(_ORDERS, cell)
    if len(text := as_text(cell)) > _LONGEST_DATE:
        return {}
    text = _FILLER.sub(" ", _TIME.sub("", name_key(text)))
    if serial := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", text):
        return dict.fromkeys(_ORDERS, _SERIAL_ZERO + timedelta(int(serial[1])))
    parts = _PART.findall(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    if len(parts) != 3:
        return {}
    if len(parts[0]) == 4 and parts[0].isdecimal():
        plain = _in_order(parts, "ymd")
    elif not all(part.isdecimal() for part in parts):
        plain = _in_order(parts, "dmy" if parts[0].isdecimal() else "mdy")
    else:
        orders = [given] if given else ["dmy", "mdy"]
        return {order: day for order in orders if (day := _in_order(parts, order))}
    return dict.fromkeys(_ORDERS, plain) if plain else {}


def _in_order(parts: list[str], order: str) -> date | None:
    day, month, year = (parts[order.index(letter)] for letter in "dmy")
    try:
        if len(year) == 2:
            year = ("19" if int(year) >= _CENTURY_PIVOT else "20") + year
        return date(int(year), _month(month), int(day)) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None


def _month(word: str) -> int:
    for number, names in enumerate(_MONTHS, 1):
        if len(word) >= 3 and any(name.startswith(word) for name in names.split()):
            return number
    return int(word)
