"""Inserting rows by the hundred thousand."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

T = TypeVar("T")
_PLAIN = (int, float, str, bool, type(None))


def batches(items: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """By default, few enough for one `IN (…)` on any SQLite."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_rows(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Several times faster than `bulk_create`, but gives no ids. Other fields get defaults."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = {field.attname: field for field in model._meta.concrete_fields}
    given = [fields.pop(name) for name in names]
    others = [field for field in fields.values() if not field.primary_key]
    columns = [*given, *others]
    quote = connection.ops.quote_name
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(str(field.column)) for field in columns),
        ", ".join(["%s"] * len(columns)),
    )
    prepared = (
        [
            value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)
            for field, value in zip(
                columns, [*row, *(field.get_default() for field in others)], strict=True
            )
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        for batch in batches(prepared, 5000):
            cursor.executemany(statement, batch)
