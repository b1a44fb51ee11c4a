"""Bad rows, gathered so that one attempt shows all that needs mending."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.grid import Row
from tournaments.files.options import Ambiguous

MOST_REPORTED = 20

_Record = TypeVar("_Record")


def in_row(row: int, cause: str) -> str:
    return _("Row %(row)s: %(cause)s") % {"row": row, "cause": cause}


class Problems:
    """`with problems.at(row):` records a refusal and carries on; `check()` raises them all."""

    def __init__(self) -> None:
        self._found: list[tuple[int, Refused]] = []
        self._row = 0

    def at(self, row: int) -> "Problems":
        self._row = row
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Refused) or isinstance(error, Ambiguous):
            return False
        if len(self._found) == MOST_REPORTED:
            message = _("More than %(count)s rows need mending. These are the first.")
            raise self._summary(message) from None
        self._found.append((self._row, error))
        return True

    def check(self) -> None:
        if len(self._found) == 1:
            row, error = self._found[0]
            raise Refused(in_row(row, error.message), code=error.code)
        if self._found:
            raise self._summary(_("%(count)s rows need mending."))

    def _summary(self, message: str) -> Refused:
        found = sorted(self._found, key=lambda problem: problem[0])
        return Refused(
            message % {"count": len(found)},
            code="bad_rows",
            details=[in_row(row, error.message) for row, error in found],
        )


def read_each(rows: Iterable[Row], read: Callable[[Row], _Record]) -> list[_Record]:
    problems = Problems()
    records = []
    for row in rows:
        with problems.at(row.number):
            records.append(read(row))
    problems.check()
    return records
