"""The backups that Roundhouse makes by itself, and how many of them stay."""

import re
from contextlib import suppress
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from tournaments.backups.file import Manifest, read_manifest
from tournaments.backups.saving import reason, save_backup
from tournaments.backups.schema import Schema
from tournaments.errors import Refused


class Kind(StrEnum):
    ROUND = "round"
    CHANGES = "changes"
    UPGRADE = "upgrade"
    RESTORE = "restore"


# Counted apart, so that a busy evening cannot push out the backup from before an upgrade.
KEPT = {Kind.ROUND: 12, Kind.CHANGES: 6, Kind.UPGRADE: 3}
DAYS_KEPT = 7
_NAME = re.compile(rf"(\d+)-({'|'.join(Kind)})-(\d{{4}}-\d\d-\d\d)\.backup")


class AutomaticBackup(NamedTuple):
    """Ordered by `serial`, because a laptop's clock can be wrong."""

    serial: int
    kind: Kind
    day: str
    path: Path


def location() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def folder() -> Path:
    """The same, made if need be."""
    path = location()
    try:
        settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refused(f"Cannot use the folder {path}: {reason(error)}.") from None
    return path


def list_backups() -> list[AutomaticBackup]:
    """Oldest first. A file under any other name is the organiser's, and is left alone."""
    named = ((_NAME.fullmatch(path.name), path) for path in location().glob("*.backup"))
    return sorted(
        AutomaticBackup(int(name[1]), Kind(name[2]), name[3], path) for name, path in named if name
    )


def make_backup(kind: Kind, occasion: str) -> Path:
    serial = max((each.serial for each in list_backups()), default=0) + 1
    path = folder() / f"{serial:04}-{kind}-{timezone.now():%Y-%m-%d}.backup"
    save_backup(path, occasion, with_fingerprint=True)
    return path


def manifests(backups: list[AutomaticBackup]) -> dict[AutomaticBackup, Manifest]:
    """Of those that can be read, in the same order."""
    found = {}
    for each in backups:
        with suppress(Refused):
            found[each] = read_manifest(each.path)
    return found


def prune() -> None:
    backups = list_backups()
    last_of_each_day = list({each.day: each for each in backups}.values())
    kept = {*sorted(last_of_each_day)[-DAYS_KEPT:], *_last_of_their_line(backups)}
    for kind, count in KEPT.items():
        kept.update([each for each in backups if each.kind == kind][-count:])
    for each in set(backups) - kept:
        # Windows refuses while someone is copying it. The next time will do.
        with suppress(OSError):
            each.path.unlink()


def _last_of_their_line(backups: list[AutomaticBackup]) -> set[AutomaticBackup]:
    """Those that no later backup carries on from, so that their newest data is nowhere else.

    Either a restore came next, or the database was lost and another took its place.
    """
    last = {each for each in backups if each.kind == Kind.RESTORE}
    for (each, own), (_later, following) in pairwise(manifests(backups).items()):
        if own.origin and own.origin != following.origin:
            last.add(each)
    return last


def before_migrating(plan: list[Any], **_signal: Any) -> None:
    """A receiver of `pre_migrate`. A cluster's database has an administrator to do this."""
    if not plan or settings.REDIS_URL or Schema().is_empty:
        return
    try:
        make_backup(Kind.UPGRADE, "before an upgrade")
    except Refused as refusal:
        raise Refused(f"{refusal} The database is not upgraded without one.") from None
    prune()
