"""Telling whether anything at all has changed, with no help from the code that changes it."""

import hashlib
from collections.abc import Iterator
from typing import Any

from tournaments.backups.schema import current
from tournaments.db.snapshot import snapshot
from tournaments.models import RateCount

_BATCH = 2000


def fingerprint() -> str:
    """Of every row that Roundhouse keeps, but not of sessions or of counted attempts."""
    database, digest = current(), hashlib.sha256()
    with snapshot(), database.cursor() as cursor:
        # Not from the models: before an upgrade, the tables are older than they are.
        for table in database.introspection.table_names(cursor):
            if table.startswith("tournaments_") and table != RateCount._meta.db_table:
                digest.update(table.encode())
                for rows in _as_text(cursor, table):
                    digest.update(rows)
    return digest.hexdigest()


def _as_text(cursor: Any, table: str) -> Iterator[bytes]:
    """The database writes the rows out, which leaves the interpreter to the server's requests."""
    if cursor.db.vendor == "sqlite":
        cursor.execute(f'SELECT * FROM "{table}" LIMIT 0')
        columns = [f'"{column[0]}"' for column in cursor.description]
        row = f"printf('{'%%Q,' * len(columns)}', {', '.join(columns)})"
        text = f"CAST(group_concat({row}) AS BLOB)"
    else:
        text = "sha256(convert_to(string_agg(batch::text, ',' ORDER BY id), 'UTF8'))"
    batch = f'SELECT * FROM "{table}" WHERE id > %s ORDER BY id LIMIT {_BATCH}'
    last = 0
    while True:
        cursor.execute(f"SELECT max(id), {text} FROM ({batch}) AS batch", [last])
        last, rows = cursor.fetchone()
        if last is None:
            return
        yield rows
