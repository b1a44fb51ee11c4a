"""SQLite's own writers poll for its lock, up to 100 ms apart, so the unlucky wait for seconds.

Here the threads of one process queue for it first, and each starts as the one before finishes.
"""

import threading
from typing import Any

from django.db.backends.sqlite3 import base

_writing = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str | None
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "IMMEDIATE" and not self._has_turn:
            # After too long a wait, SQLite itself is left to say that it is busy.
            self._has_turn = _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django turns it on again after each commit or rollback, before `on_commit` hooks run."""
        try:
            super()._set_autocommit(autocommit)  # type: ignore[misc]
        finally:
            self._end_turn()

    def _close(self) -> Any:
        try:
            return super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _writing.release()
