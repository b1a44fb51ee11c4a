"""Copying every row from one database to another, SQLite or PostgreSQL, with its id."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time
from typing import Any

from django.db import DataError, IntegrityError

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
            _copy_table(source, target, table, model._meta.local_concrete_fields, mended)
        except (DataError, IntegrityError) as error:
            raise Refused(f"The database does not accept a row of {table}: {error}") from None
        set_last_id(target, model, last_id(source, model))
    return mended


def _copy_table(
    source: Any, target: Any, table: str, fields: Sequence[Any], mended: Counter[str]
) -> None:
    columns = ", ".join(target.ops.quote_name(field.column) for field in fields)
    batches = _read(source, f"SELECT {columns} FROM {table}")
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            for batch in batches:
                cursor.executemany(insert, [[_for_sqlite(target, v) for v in row] for row in batch])
            return
        fits = [_for_postgresql(field, mended) for field in fields]
        with target.wrap_database_errors, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as to:
            for batch in batches:
                for row in batch:
                    to.write_row([fit(value) for fit, value in zip(fits, row, strict=True)])


def _read(source: Any, select: str) -> Iterator[list[Any]]:
    with source.chunked_cursor() as cursor:
        cursor.execute(select)
        while batch := cursor.fetchmany(_BATCH):
            yield batch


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


def last_id(database: Any, model: Any) -> int:
    """The highest id that the table has ever given out, even if that row has gone."""
    if model._meta.auto_field is None:
        return 0
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table]
            )
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [model._meta.db_table, model._meta.pk.column],
            )
        given = (cursor.fetchone() or [0])[0]
        cursor.execute(f'SELECT MAX("{model._meta.pk.column}") FROM "{model._meta.db_table}"')
        return max(given or 0, cursor.fetchone()[0] or 0)


def set_last_id(database: Any, model: Any, least: int) -> None:
    """Never lowers it: a queued task or an open form must not find another row under its id."""
    last, table = max(least, last_id(database, model)), model._meta.db_table
    if not last:
        return
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last],
            )
