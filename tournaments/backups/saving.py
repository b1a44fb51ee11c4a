"""Making a backup, of one moment, while writes go on."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Max
from django.utils import timezone

from tournaments.backups.file import Manifest, pack, scratch_in
from tournaments.backups.fingerprint import fingerprint
from tournaments.backups.lineage import Lineage, origin
from tournaments.backups.opening import looking_into
from tournaments.backups.rows import copy_rows
from tournaments.backups.schema import Schema, current, working_on
from tournaments.db.outages import DISK_FULL, outage_code
from tournaments.db.snapshot import snapshot
from tournaments.errors import Refused
from tournaments.models import AuditEntry


def save_backup(path: Path, occasion: str = "", *, with_fingerprint: bool = False) -> None:
    try:
        with scratch_in(path.parent) as scratch:
            copy, made_at = scratch / "copy.sqlite3", timezone.now()
            # Before the copy: a change in between costs a further backup, not a missed one.
            contents = fingerprint() if with_fingerprint else ""
            (_copy_sqlite if current().vendor == "sqlite" else _copy_postgresql)(copy)
            with working_on(copy):
                entry = last_entry()
            manifest = Manifest(
                made_at=made_at,
                occasion=occasion,
                last_entry=entry,
                fingerprint=contents,
                origin=origin(),
            )
            pack(path, manifest, str(settings.SECRET_KEY), copy)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        raise _unwritable(path, error) from None


def may_replace(path: Path) -> bool:
    """False for a backup that this database does not carry on from, as after a wrong setting."""
    try:
        with looking_into(path):
            saved = Lineage.read()
    except Refused as refusal:
        # Otherwise it is absent, damaged or no backup.
        return refusal.code != "too_new"
    except (OSError, DatabaseError, sqlite3.Error) as error:
        raise _unwritable(path, error) from None
    return saved.is_blank or Lineage.read().follows(saved)


def _unwritable(path: Path, error: Exception) -> Refused:
    return Refused(f"Cannot write the backup {path}: {reason(error)}.")


def reason(error: Exception) -> str:
    if outage_code(error) == DISK_FULL:
        return "the disk is full or cannot be written to"
    return getattr(error, "strerror", None) or str(error).partition("\n")[0]


def last_entry() -> int:
    """The id of the newest audit entry."""
    return AuditEntry.objects.aggregate(last=Max("pk"))["last"] or 0


def _copy_sqlite(copy: Path) -> None:
    """SQLite does it all, holding neither the write lock nor the interpreter."""
    # On a connection of its own, because a restore calls this from inside its transaction.
    with closing(sqlite3.connect(current().settings_dict["NAME"], timeout=30)) as reader:
        # Only the finished file need reach the disk, and flushing this one would hold up results.
        reader.execute("PRAGMA synchronous=OFF")
        reader.execute("VACUUM INTO ?", [str(copy)])


def _copy_postgresql(copy: Path) -> None:
    source, schema = current(), Schema()
    with snapshot(), working_on(copy) as target:
        schema.create_in(target)
        with target.constraint_checks_disabled(), transaction.atomic():
            copy_rows(source, target, schema.models)
