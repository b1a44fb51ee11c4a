"""The embedded server's own backups, on a thread that no request waits for.

Nothing announces a change. The audit log since the newest backup shows whether a round has ended,
and that backup's fingerprint whether anything else has happened. So a backup that a crash or a
full disk prevented is made when it next can be.
"""

import logging
import math
import shutil
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.models import Q
from django.utils import timezone

from tournaments.backups import automatic
from tournaments.backups.file import Manifest, read_manifest
from tournaments.backups.fingerprint import fingerprint
from tournaments.backups.lineage import holds_anything, origin
from tournaments.backups.saving import last_entry
from tournaments.errors import Refused
from tournaments.events.format import formats_that_run_themselves
from tournaments.events.lookups import open_tables
from tournaments.models import HELD, AuditEntry, Round, RoundState
from tournaments.workers.delegation import delegate

LOOK_SECONDS = 2
# For everything but the end of a round.
CHANGES_SECONDS = 300
_RETRY_SECONDS = 30
# However large the database, backing up takes no more than a twentieth of a processor's time.
_REST_FACTOR = 19
_SPARE_BYTES = 16 * 2**20
logger = logging.getLogger(__name__)


def keep_backing_up() -> None:
    threading.Thread(target=_watch, name="backups", daemon=True).start()


def _watch() -> None:
    watcher, rest = Watcher(), 0.0
    while True:
        time.sleep(max(rest, LOOK_SECONDS))
        try:
            rest = watcher.rest_seconds if watcher.look() else 0
        except Exception as error:
            expected = isinstance(error, Refused | DatabaseError | OSError)
            logger.warning("No automatic backup was made. %s", error, exc_info=not expected)
            rest = _RETRY_SECONDS
        if connection.vendor != "sqlite":
            connection.close()


class Watcher:
    def __init__(self) -> None:
        self._seen_entry: int | None = None
        # What the last backup has earned.
        self.rest_seconds = 0.0
        # From the newest backup and not from now, or a few minutes' use would never be saved.
        newest = _newest_saved()
        age = (timezone.now() - newest.made_at).total_seconds() if newest else math.inf
        self._compared_at = time.monotonic() - abs(age)

    def look(self) -> Path | None:
        """Makes a backup if one is owed."""
        if (latest := last_entry()) != self._seen_entry:
            newest = _newest_saved()
            # Ids start again, or go back, in a database that has replaced a lost one.
            saved = newest.last_entry if newest and newest.origin in (None, origin()) else 0
            if occasion := _round_ended_since(saved):
                return self._save(automatic.Kind.ROUND, occasion)
            self._seen_entry = latest
        if time.monotonic() - self._compared_at >= CHANGES_SECONDS:
            newest = _newest_saved()
            if holds_anything() and not (newest and newest.fingerprint == fingerprint()):
                return self._save(automatic.Kind.CHANGES, "after changes")
            self._compared_at = time.monotonic()
        return None

    def _save(self, kind: automatic.Kind, occasion: str) -> Path:
        _leave_room_for_results()
        backing_up = partial(_timed_backup, kind, occasion)
        # SQLite copies itself, without the interpreter.
        path, seconds = backing_up() if connection.vendor == "sqlite" else delegate(backing_up)
        self.rest_seconds = seconds * _REST_FACTOR
        automatic.prune()
        self._compared_at = time.monotonic()
        return path


def _timed_backup(kind: automatic.Kind, occasion: str) -> tuple[Path, float]:
    """Not by the clock: a wait for a lock or for a busy computer must not put off the next one."""
    began = time.thread_time()
    return automatic.make_backup(kind, occasion), time.thread_time() - began


def _newest_saved() -> Manifest | None:
    for each in reversed(automatic.list_backups()):
        with suppress(Refused):
            return read_manifest(each.path)
    return None


def _round_ended_since(entry_id: int) -> str | None:
    """In words, the latest round that has ended or that was corrected after its end."""
    of_rounds = Q(action__startswith="result_") | Q(action="round_closed")
    entries = AuditEntry.objects.filter(of_rounds | Q(action="event_finished"), pk__gt=entry_id)
    entries = entries.exclude(event__slug__startswith=HELD)
    newest_first = entries.order_by("-pk").values_list(
        "event_id", "event__slug", "action", "details__round"
    )
    for event_id, slug, action, number in dict.fromkeys(newest_first):
        if action == "event_finished":
            return f"after the end of {slug}"
        rounds = Round.objects.filter(event_id=event_id, number=number)
        round_ = rounds.exclude(stage__format__in=formats_that_run_themselves()).first()
        if round_ and (round_.state == RoundState.CLOSED or not open_tables([round_])):
            return f"after round {round_.number} of {slug}"
    return None


def _leave_room_for_results() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        [size] = cursor.fetchone()
    # A copy, and then the same compressed.
    if shutil.disk_usage(automatic.folder()).free < 2 * size + _SPARE_BYTES:
        raise Refused(f"The disk that holds {automatic.folder()} is nearly full.")
