"""Copying every row from one database to another, SQLite or PostgreSQL, with its id."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date, datetime, time
from functools import partial
from typing import Any

from django.db import DataError, IntegrityError

from tournaments.db.bulk import insert_stored
from tournaments.db.ids import last_id, set_last_id
from tournaments.errors import Refused

_BATCH = 2000
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAYBE_UNSTORABLE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


def copy_rows(source: Any, target: Any, models: Iterable[Any]) -> Counter[str]:
    """Replaces the rows of `target`, inside the caller's transaction.

    Returns how many values of each column had to change for PostgreSQL to take them.
    """
    mended: Counter[str] = Counter()
    for model in models:
        table = target.ops.quote_name(model._meta.db_table)
        with target.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table}")
        # Failed sign-ins belong to the server that saw them.
        if model._meta.app_label == "axes":
            continue
        try:
            _copy_table(source, target, model, mended)
        except (DataError, IntegrityError) as error:
            raise Refused(f"The database does not accept a row of {table}: {error}") from None
        set_last_id(target, model, last_id(source, model))
    return mended


def _copy_table(source: Any, target: Any, model: Any, mended: Counter[str]) -> None:
    fields, quote = model._meta.local_concrete_fields, source.ops.quote_name
    fits = [
        partial(_for_sqlite, target) if target.vendor == "sqlite" else _for_postgresql(f, mended)
        for f in fields
    ]
    columns = ", ".join(quote(field.column) for field in fields)
    with source.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {quote(model._meta.db_table)}")
        while batch := cursor.fetchmany(_BATCH):
            rows = ([fit(value) for fit, value in zip(fits, row, strict=True)] for row in batch)
            insert_stored(target, model, [field.name for field in fields], rows)


def _for_sqlite(target: Any, value: Any) -> Any:
    if isinstance(value, datetime):
        return target.ops.adapt_datetimefield_value(value)
    return value.isoformat() if isinstance(value, date | time) else value


def _for_postgresql(field: Any, mended: Counter[str]) -> Callable[[Any], Any]:
    """SQLite ignores a column's length, and stores NUL and half of a surrogate pair."""
    is_json = field.get_internal_type() == "JSONField"
    longest = None if field.get_internal_type() == "TextField" else field.max_length

    def fit(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if not is_json:
            fitted = _storable(value)[:longest]
        elif _MAYBE_UNSTORABLE.search(value):
            data = json.loads(value)
            fitted = value if _storable(data) == data else json.dumps(_storable(data))
        else:
            return value
        if fitted != value:
            mended[f"{field.model._meta.model_name}.{field.name}"] += 1
        return fitted

    return fit


def _storable(data: Any) -> Any:
    if isinstance(data, dict):
        return {_storable(key): _storable(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_storable(item) for item in data]
    return _UNSTORABLE.sub("\ufffd", data) if isinstance(data, str) else data
