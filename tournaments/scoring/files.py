"""Scoring files and the plain data that forms and the API send."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from tournaments.common import limits
from tournaments.common.text import excerpt, plain_number
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.scoring import values
from tournaments.scoring.rules import Scoring

_LONGEST_FILE = 100_000
_PROBLEMS_SHOWN = 20

_READERS: dict[str, Callable[[object], Any]] = {
    "place_points": values.place_points,
    "ties": partial(values.choice, words=("split", "high", "low")),
    "draw_points": values.number,
    "score_weight": values.number,
    "score_offset": values.number,
    "share_points": values.number,
    "share_power": partial(values.whole_number, low=1, high=limits.SHARE_POWER),
    "solo_at": values.number,
    "lowest_wins": values.switch,
    "score_range": values.score_range,
    "table_total": values.table_total,
    "score_cap": values.number,
    "bye_points": values.bye_points,
    "bye_as_average": values.switch,
    "best_of": partial(values.whole_number, low=1, high=limits.ROUNDS),
    "total": partial(values.choice, words=("sum", "mean")),
    "min_games": partial(values.whole_number, low=0, high=limits.ROUNDS),
    "rate_floor": values.rate,
    "rank_by": values.rank_by,
}


def parse_scoring(data: object) -> Scoring:
    """Check a mapping of scoring keys. A key that is missing or None takes its default."""
    if not isinstance(data, Mapping):
        raise _refusal(_("The scoring must be a set of keys and their values."))
    settings = {}
    problems = []
    for key, value in data.items():
        if key not in _READERS:
            problems.append(
                _("“%(key)s” is not a scoring key. %(hint)s")
                % {"key": excerpt(str(key)), "hint": values.hint(str(key), tuple(_READERS))}
            )
        elif value is not None:
            try:
                settings[key] = _READERS[key](value)
            except Refused as refusal:
                problems.append(f"{key}: {refusal.message}")
        if len(problems) == _PROBLEMS_SHOWN:
            break
    if not problems and "solo_at" in settings and not settings.get("share_points"):
        problems.append("solo_at: " + _("A solo takes the points to share, so give those too."))
    if problems:
        raise _refusal(*problems)
    return Scoring(**settings)


def read_scoring(toml_text: str) -> Scoring:
    if len(toml_text) > _LONGEST_FILE:
        raise _refusal(
            _("A scoring file may have %(limit)s characters.") % {"limit": _LONGEST_FILE}
        )
    try:
        data = tomllib.loads(toml_text.removeprefix("\ufeff"), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _refusal(
            _("The scoring file is not valid TOML: %(reason)s.") % {"reason": error}
        ) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise _refusal(_("The scoring file has a value that is too large to read.")) from None
    return parse_scoring(data)


def write_scoring(scoring: Scoring) -> str:
    """A file that reads back as `scoring`. It has `rank_by` and whatever is not a default."""
    return "".join(
        f"{key.name} = {_toml(getattr(scoring, key.name))}\n"
        for key in fields(scoring)
        if key.name == "rank_by" or getattr(scoring, key.name) != key.default
    )


def _toml(value: object) -> str:
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, Fraction):
        return f'"{value}"'
    if isinstance(value, tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    # TOML spells strings, integers and booleans as JSON does.
    return json.dumps(value, ensure_ascii=False)


def _refusal(first: str, *others: str) -> Refused:
    return Refused(first, code="bad_scoring", details=others)
