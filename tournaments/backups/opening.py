"""From a backup file to a sound database with today's tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tournaments.backups import file
from tournaments.backups.schema import Schema, working_on


def open_backup(path: Path, copy: Path) -> str:
    """Unpacks, checks and upgrades its database as `copy`, and returns its secret key."""
    secret_key = file.unpack(path, copy)
    if not is_sound(copy):
        raise file.damaged(path)
    with working_on(copy):
        schema = Schema()
        if schema.is_empty:
            raise file.damaged(path)
        if schema.is_newer:
            raise file.too_new(path)
        if schema.is_behind:
            schema.migrate()
    return secret_key


@contextmanager
def looking_into(path: Path) -> Iterator[None]:
    """For this thread, models read a throwaway copy of the backup."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch) / "copy.sqlite3"
        open_backup(path, copy)
        with working_on(copy):
            yield


def is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database, timeout=30)) as opened:
            return bool(opened.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        # A lock or a full disk says nothing about the file.
        raise
    except sqlite3.DatabaseError:
        return False
