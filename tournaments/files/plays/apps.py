"""What the exports of play-logging apps have in common."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from math import prod

from tournaments.common import limits
from tournaments.common.text import excerpt, number_readings, tidy, within_limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import has_no_result
from tournaments.files.plays.records import LoggedPlays, LoggedSeat, Person

_TERM = r"\d{1,12}(?:[.,]\d{1,6})?"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+*-]-?{_TERM})*")
_LONGEST_SUM = 500
_OPERATORS = str.maketrans("−–×x", "--**", " ")


def typed_score(text: str) -> Decimal | None:
    """A number, or a sum as it was tapped in: `6+7-10`, `3*4+1`, even `6+7+`."""
    if has_no_result(text := text.strip()):
        return None
    spelled = text.translate(_OPERATORS).rstrip("+-*=")
    readings = number_readings(spelled)
    if readings:
        # Nobody scores to three decimal places, so 1,234 and 1.234 are both whole.
        return within_limits(max(readings.values(), key=abs))
    if len(spelled) > _LONGEST_SUM or not _SUM.fullmatch(spelled):
        message = _("The score “%(text)s” is not a number or a sum.")
        raise Refused(message % {"text": excerpt(text)}, code="not_a_number")
    terms = re.split(r"\+|(?<=\d)(?=-)", spelled.lstrip("+").replace(",", "."))
    return within_limits(Decimal(sum(prod(map(Decimal, term.split("*"))) for term in terms)))


def logged_date(text: str) -> datetime.date | None:
    """The day as the player's own clock had it. BoardGameGeek writes no date as zeros."""
    if not text.strip(" 0-:"):
        return None
    try:
        return datetime.date.fromisoformat(text.strip()[:10])
    except ValueError:
        message = _("“%(text)s” is not a date. Write it like 2026-03-17.")
        raise Refused(message % {"text": excerpt(text)}, code="not_a_date") from None


def short_note(text: str) -> str:
    note = tidy(text[: limits.TEXT_LENGTH * 2])
    return note if len(note) <= limits.TEXT_LENGTH else note[: limits.TEXT_LENGTH - 1] + "…"


def seat_people(log: LoggedPlays, seats: Iterable[tuple[Person, LoggedSeat]]) -> list[LoggedSeat]:
    """Whoever has several seats at one table is a stand-in for guests, who are then numbered."""
    times: Counter[str] = Counter()
    seated = []
    for person, seat in seats:
        times[person.key] += 1
        if (copy := times[person.key]) > 1:
            log.people[person.key] = log.people[person.key]._replace(is_guest=True)
            name = f"{person.name[: limits.NAME_LENGTH - 8]} ({copy})"
            person = Person(f"{person.key}\n{copy}", name, is_guest=True)
        seated.append(seat._replace(person=log.meet(person)))
    return seated
