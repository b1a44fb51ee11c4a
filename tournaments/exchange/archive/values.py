"""An archive's values, checked against their fields and made ready for the database.

A checksum shows that a file is whole, not that Roundhouse made it, so nothing here trusts it.
"""

import json
import math
import re
from collections.abc import Callable
from datetime import date, datetime, time
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.operations import BaseDatabaseOperations

from tournaments.common.time_zones import time_zones
from tournaments.models.fields import ExactNumberField

Convert = Callable[[Any], Any]
_NUMBER = re.compile(r"-?\d{1,40}(?:\.\d{1,40})?", re.ASCII)
# PostgreSQL stores neither a zero nor half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ESCAPED_ZERO = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


def require(condition: object) -> None:
    if not condition:
        raise ValueError("The value does not fit its field")


def converter(field: "models.Field[Any, Any]") -> Convert:
    """For any field but a reference. What it returns raises if a value does not fit."""
    convert = _for_kind(field)
    return (lambda value: None if value is None else convert(value)) if field.null else convert


def _for_kind(field: "models.Field[Any, Any]") -> Convert:
    operations = connections[DEFAULT_DB_ALIAS].ops
    match field:
        case models.BooleanField():
            return _checked(lambda value: type(value) is bool)
        case models.IntegerField():
            low, high = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
            return _checked(lambda value: type(value) is int and low <= value <= high)
        case models.FloatField():
            return _checked(lambda value: type(value) in (int, float) and math.isfinite(value))
        case ExactNumberField():
            return _checked(_NUMBER.fullmatch)
        case models.DateTimeField():
            return lambda text: operations.adapt_datetimefield_value(_moment(text))
        case models.DateField():
            return lambda text: operations.adapt_datefield_value(date.fromisoformat(text))
        case models.TimeField():
            return lambda text: operations.adapt_timefield_value(time.fromisoformat(text))
        case models.JSONField():
            return _json
        case models.CharField() | models.TextField():
            return cache(lambda text: _text(field, text))
    raise NotImplementedError(f"Archives cannot hold {field!r}")


def _checked(fits: Callable[[Any], object]) -> Convert:
    def convert(value: Any) -> Any:
        require(fits(value))
        return value

    return convert


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    require(moment.tzinfo)
    return moment


def _text(field: "models.Field[Any, Any]", text: Any) -> str:
    require(isinstance(text, str) and not _UNSTORABLE.search(text))
    require(field.name != "time_zone" or text in time_zones())
    require(text or not isinstance(field, models.SlugField))
    if text or field.choices:
        field.clean(text, None)
    return str(text)


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    require(value is not None and not _UNSTORABLE.search(text))
    require("\\u0000" not in text or not _ESCAPED_ZERO.search(text))
    return text
