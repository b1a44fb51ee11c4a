"""From what a file calls its rounds, tables and seats to their numbers."""

from collections.abc import Iterable
from datetime import date

from tournaments.common.text import clean_name, excerpt, name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import counted, is_blank
from tournaments.files.grid import Cell, as_text
from tournaments.files.numbers import is_number

Label = int | str


class Labels:
    """Reads one column, so that 3 and "Table 3" are equal, as are "Final" and "final"."""

    def __init__(self, heading: str) -> None:
        self._heading = heading
        self._by_cell: dict[Cell, Label | None] = {}
        self._spellings: dict[str, str] = {}

    def read(self, cell: Cell) -> Label | None:
        if cell not in self._by_cell:
            self._by_cell[cell] = None if is_blank(cell) else self._label(cell)
        return self._by_cell[cell]

    def _label(self, cell: Cell) -> Label:
        if (number := counted(cell)) is not None:
            return number
        if is_number(cell):
            raise self.not_a_count(cell)
        name = clean_name(as_text(cell))
        return self._spellings.setdefault(name_key(name), name)

    def not_a_count(self, cell: Cell) -> Refused:
        return Refused(
            _("“%(text)s” under “%(heading)s” should be a whole number, such as 1.")
            % {"text": excerpt(as_text(cell)), "heading": self._heading},
            code="not_a_count",
        )


def number_labels(labels: Iterable[Label], highest: int) -> dict[Label, int]:
    """The file's own numbers if all are from 1 to `highest`, else 1, 2, 3 in their order.

    Names come after the numbers: in order of date if they are dates, else as they first appear.
    """
    distinct = list(dict.fromkeys(labels))
    counts = sorted(label for label in distinct if isinstance(label, int))
    names = [label for label in distinct if isinstance(label, str)]
    if all(map(_is_iso_date, names)):
        names.sort()
    if counts and counts[0] >= 1 and counts[-1] + len(names) <= highest:
        numbers = [*counts, *range(counts[-1] + 1, counts[-1] + 1 + len(names))]
    else:
        numbers = list(range(1, len(distinct) + 1))
    return dict(zip([*counts, *names], numbers, strict=True))


def _is_iso_date(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True
