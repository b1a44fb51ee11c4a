"""Inserting rows by the hundred thousand."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

T = TypeVar("T")
_PLAIN = (int, float, str, bool, type(None))
_ROWS_AT_ONCE = 2000
# The oldest SQLite that Django supports takes 999.
_PARAMETERS_AT_ONCE = 999


def batches(items: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """By default, few enough for one `IN (…)` on any SQLite."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def stored_value(field: "Field[Any, Any]", value: Any, database: Any) -> Any:
    """As the database takes it. Text, numbers and None are taken to be so already."""
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, database)


def insert_rows(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Several times faster than `bulk_create`, but gives no ids. Other fields get defaults."""
    database = connections[DEFAULT_DB_ALIAS]
    given: list[Any] = [model._meta.get_field(name) for name in names]
    others = [
        each for each in model._meta.concrete_fields if not (each in given or each.primary_key)
    ]
    fields = [*given, *others]
    whole = (zip(fields, [*row, *(f.get_default() for f in others)], strict=True) for row in rows)
    stored = ([stored_value(field, value, database) for field, value in row] for row in whole)
    insert_stored(database, model, [field.name for field in fields], stored)


def insert_stored(
    database: Any, model: Any, names: Collection[str], rows: Iterable[Sequence[Any]]
) -> None:
    """For values that are already as the database takes them."""
    quote = database.ops.quote_name
    columns = ", ".join(quote(model._meta.get_field(name).column) for name in names)
    target = f"{quote(model._meta.db_table)} ({columns})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            # `rows` may make queries, which the connection cannot answer during a COPY.
            for batch in batches(rows, _ROWS_AT_ONCE):
                with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as to:
                    for row in batch:
                        to.write_row(row)
            return
        # Not `executemany`, which would wait its turn among the server's threads for every row.
        one = f"({', '.join(['%s'] * len(names))})"
        for batch in batches(rows, _PARAMETERS_AT_ONCE // len(names)):
            values = ", ".join([one] * len(batch))
            cursor.execute(f"INSERT INTO {target} VALUES {values}", list(chain(*batch)))
