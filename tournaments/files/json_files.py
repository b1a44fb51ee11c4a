"""A JSON file's text to its values, within a bound on the memory that they take."""

import json
from typing import Any

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused

# Roughly the bytes that Python needs for what each mark starts. A string has two quotes.
_BYTES_FOR = {"[": 80, "{": 180, ",": 30, '"': 15}


def parse_json(text: str) -> Any:
    _check_growth(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        message = _("Line %(line)s: this JSON is damaged or cut short. Export it again.")
        raise Refused(message % {"line": error.lineno}, code="bad_json") from None
    except (RecursionError, ValueError):
        raise Refused(_("This JSON cannot be read. Export it again."), code="bad_json") from None


def _check_growth(text: str) -> None:
    """Real files grow 4 to 9 times when parsed, but `[],[],…` grows over 20 times."""
    needed = sum(size * text.count(mark) for mark, size in _BYTES_FOR.items())
    if needed > limits.JSON_ALLOWANCE_BYTES + limits.JSON_GROWTH * len(text):
        message = _("This file holds far more values than any real export of its size.")
        raise Refused(message, code="file_too_large")
