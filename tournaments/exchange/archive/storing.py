"""Writing rows whose ids are settled beforehand, so that the one transaction is brief."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from tournaments.db.bulk import batches

# The oldest SQLite that Django supports takes 999.
_PARAMETERS_AT_ONCE = 999


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """Rising ids that the database will give to nobody else."""
    if not count:
        return []
    table = model._meta.db_table
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, count],
            )
            return sorted(pk for (pk,) in cursor.fetchall())
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", [count, table])
        if not cursor.rowcount:
            cursor.execute(
                "INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, count]
            )
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
    return range(last - count + 1, last + 1)


def insert_columns(model: type[Model], columns: Mapping[str, Sequence[Any]]) -> None:
    """`columns` has each field's values, by name, as the database takes them."""
    fields = {field.name: field for field in model._meta.concrete_fields}
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(fields[name].column)) for name in columns)
    target, rows = f"{quote(model._meta.db_table)} ({names})", zip(*columns.values(), strict=True)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        # Not `executemany`, which would wait its turn among the server's threads for every row.
        one = f"({', '.join(['%s'] * len(columns))})"
        for batch in batches(rows, _PARAMETERS_AT_ONCE // len(columns)):
            values = ", ".join([one] * len(batch))
            cursor.execute(f"INSERT INTO {target} VALUES {values}", list(chain(*batch)))
