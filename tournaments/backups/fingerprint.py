"""Telling whether anything at all has changed, with no help from the code that changes it."""

import hashlib

from tournaments.backups.rows import read_in_batches
from tournaments.backups.schema import current
from tournaments.models import RateCount
from tournaments.selectors.snapshot import snapshot


def fingerprint() -> str:
    """Of every row that Roundhouse keeps, but not of sessions or of counted attempts."""
    database, digest = current(), hashlib.sha256()
    with snapshot():
        # Not from the models: before an upgrade, the tables are older than they are.
        for table in database.introspection.table_names():
            if table.startswith("tournaments_") and table != RateCount._meta.db_table:
                digest.update(table.encode())
                for batch in read_in_batches(database, f'SELECT * FROM "{table}" ORDER BY 1'):
                    digest.update(ascii(batch).encode())
    return digest.hexdigest()
