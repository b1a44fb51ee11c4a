"""Going back to a backup: all of it or none, and never without saving what it replaces."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, OperationalError, transaction
from django.utils import timezone
from filelock import FileLock, Timeout
from psycopg.errors import QueryCanceled

from tournaments.backups import automatic, file, handover
from tournaments.backups.access import KeptAccess, keep_access
from tournaments.backups.lineage import holds_anything, renew_origin
from tournaments.backups.opening import is_sound, open_backup
from tournaments.backups.rows import copy_rows
from tournaments.backups.saving import reason
from tournaments.backups.schema import Schema, current, working_on
from tournaments.common.disk import move_into_place
from tournaments.errors import Refused
from tournaments.models import Event, Match

_LOCK_ATTEMPTS = 60


class Restored(NamedTuple):
    # Where the replaced data is, unless there was none.
    replaced: Path | None
    # See `copy_rows`.
    mended: Counter[str]
    access: KeptAccess | None


def restore_backup(path: Path, prepare_database: Callable[[], None]) -> Restored:
    """The file is unpacked, checked and upgraded before the database is touched."""
    file.read_manifest(path)
    try:
        with file.scratch_in(automatic.folder()) as scratch:
            copy = scratch / "copy.sqlite3"
            _open(path, copy)
            if current().vendor == "sqlite" and not _can_be_used():
                return _replace_file(path, copy)
            prepare_database()
            restored = _replace_rows(path, copy)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        raise Refused(f"Cannot restore {path}: {reason(error)}.") from None
    automatic.prune()
    return restored


def _open(path: Path, copy: Path) -> None:
    if (secret_key := open_backup(path, copy)) != settings.SECRET_KEY:
        with working_on(copy), transaction.atomic():
            handover.sign_sessions_again(secret_key)


def _can_be_used() -> bool:
    database = Path(current().settings_dict["NAME"])
    return not database.exists() or (is_sound(database) and not Schema().is_newer)


def _replace_rows(path: Path, copy: Path) -> Restored:
    """One transaction: writers wait from before the saving, so none of theirs is in neither."""
    live = current()
    with live.constraint_checks_disabled(), transaction.atomic():
        if live.vendor == "postgresql":
            _hold_off_writers()
        access = keep_access(path, copy, present_can_be_read=True)
        occasion = f"before restoring {path.name}"
        saved = (
            automatic.make_backup(automatic.Kind.RESTORE, occasion) if holds_anything() else None
        )
        try:
            replaced = handover.Replaced.read()
            with working_on(copy) as source:
                with transaction.atomic():
                    handover.take_over_from(replaced)
                mended = copy_rows(source, live, apps.get_models(include_auto_created=True))
            if live.vendor == "postgresql":
                live.check_constraints()
        except BaseException:
            if saved:
                saved.unlink()
            raise
    return Restored(saved, mended, access)


def _hold_off_writers() -> None:
    """Gives way sooner than PostgreSQL looks for deadlocks, so that no writer has to fail."""
    in_locking_order: list[Any] = [Event, Match, *apps.get_models(include_auto_created=True)]
    tables = ", ".join(f'"{model._meta.db_table}"' for model in in_locking_order)
    for _attempt in range(_LOCK_ATTEMPTS):
        try:
            with transaction.atomic(), current().cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = 500")
                cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL statement_timeout = 0")
                return
        except OperationalError as error:
            if not isinstance(error.__cause__, QueryCanceled):
                raise
            time.sleep(0.2)
    raise Refused("Something has been writing to the database for too long. Try again later.")


def _replace_file(path: Path, copy: Path) -> Restored:
    """For a database that is damaged, or that a newer version upgraded."""
    try:
        lock = FileLock(settings.DATA_FOLDER / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Refused(
            "The database is damaged, or belongs to a newer Roundhouse. "
            "Stop the server, and restore again."
        ) from None
    with lock:
        access = keep_access(path, copy, present_can_be_read=False)
        with working_on(copy), transaction.atomic():
            handover.take_over_from(None)
            renew_origin()
        current().close()
        database = Path(current().settings_dict["NAME"])
        aside = Path(
            mkdtemp(prefix=f"set-aside-{timezone.now():%Y-%m-%d}-", dir=automatic.folder())
        )
        try:
            for part in list(database.parent.glob(f"{database.name}*")):
                part.replace(aside / part.name)
            move_into_place(copy, database)
        except BaseException:
            for part in list(aside.iterdir()):
                part.replace(database.with_name(part.name))
            aside.rmdir()
            raise
        return Restored(aside, Counter(), access)
