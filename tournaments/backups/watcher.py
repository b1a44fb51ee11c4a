"""The embedded server's own backups, on a thread that no request waits for.

Nothing announces a round's end. The audit log since the newest backup shows what is owed, so a
backup that a crash or a full disk prevented is made when it next can be.
"""

import logging
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.models import Q

from tournaments.backups import shelf
from tournaments.backups.file import read_manifest
from tournaments.backups.saving import latest_changes
from tournaments.errors import Refused
from tournaments.models import AuditEntry, Format, Round, RoundState
from tournaments.selectors.rounds import open_tables

LOOK_SECONDS = 2
# For what has no rounds worth the name: table switching, logged plays and imports.
CHANGES_SECONDS = 300
_RETRY_SECONDS = 30
# However large the database, backing up takes no more than a twentieth of the time.
_REST_FACTOR = 19
_SPARE_BYTES = 16 * 2**20
logger = logging.getLogger(__name__)


def keep_backing_up() -> None:
    threading.Thread(target=_watch, name="backups", daemon=True).start()


def _watch() -> None:
    watcher, rest = Watcher(), 0.0
    while True:
        time.sleep(max(rest, LOOK_SECONDS))
        began = time.monotonic()
        try:
            made = watcher.look()
            rest = (time.monotonic() - began) * _REST_FACTOR if made else 0
        except Exception as error:
            expected = isinstance(error, Refused | DatabaseError | OSError)
            logger.warning("No automatic backup was made. %s", error, exc_info=not expected)
            rest = _RETRY_SECONDS
        if connection.vendor != "sqlite":
            connection.close()


class Watcher:
    def __init__(self) -> None:
        self._saved: tuple[int, int] | None = None
        self._seen = (0, 0)
        self._saved_at = time.monotonic()

    def look(self) -> Path | None:
        """Makes a backup if one is owed."""
        saved, latest = self._saved or _newest_saved(), latest_changes()
        # Ids can go back when a damaged database has been replaced.
        self._saved = saved = min(saved[0], latest[0]), min(saved[1], latest[1])
        if latest == saved:
            return None
        if latest != self._seen and (occasion := _round_ended_since(saved[0])):
            return self._save(shelf.Kind.ROUND, occasion)
        self._seen = latest
        if time.monotonic() - self._saved_at >= CHANGES_SECONDS:
            return self._save(shelf.Kind.CHANGES, "after changes")
        return None

    def _save(self, kind: shelf.Kind, occasion: str) -> Path:
        _leave_room_for_results()
        path = shelf.shelve(kind, occasion)
        shelf.prune()
        self._saved, self._saved_at = _newest_saved(), time.monotonic()
        return path


def _newest_saved() -> tuple[int, int]:
    for each in reversed(shelf.shelved()):
        with suppress(Refused):
            manifest = read_manifest(each.path)
            return manifest.last_entry, manifest.last_result
    return 0, 0


def _round_ended_since(entry_id: int) -> str | None:
    """In words, the latest round that has ended or that was corrected after its end."""
    of_rounds = Q(action__startswith="result_") | Q(action="round_closed")
    entries = AuditEntry.objects.filter(of_rounds | Q(action="event_finished"), pk__gt=entry_id)
    newest_first = entries.order_by("-pk").values_list(
        "event_id", "event__slug", "action", "details__round"
    )
    for event_id, slug, action, number in dict.fromkeys(newest_first):
        if action == "event_finished":
            return f"after the end of {slug}"
        rounds = Round.objects.filter(event_id=event_id, number=number)
        round_ = rounds.exclude(stage__format=Format.SWITCHING).first()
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
    if shutil.disk_usage(shelf.folder()).free < 2 * size + _SPARE_BYTES:
        raise Refused(f"The disk that holds {shelf.folder()} is nearly full.")
