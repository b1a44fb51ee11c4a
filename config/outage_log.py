"""An outage fails every request and task. The log gets a line a minute, not a traceback each."""

import logging
from time import monotonic

from tournaments.db.outages import BROKER_AWAY, DATABASE_AWAY, DISK_FULL, OUT_OF_MEMORY, outage_code

_QUIET_SECONDS = 60
_ADVICE = {
    DISK_FULL: "The disk is full or cannot be written to. Nothing is saved until space is freed",
    OUT_OF_MEMORY: "Out of memory. Whatever needed it was refused",
    DATABASE_AWAY: "Cannot reach the database. Requests are refused until it is back",
    BROKER_AWAY: "Cannot reach Redis. Bots, clocks and searches wait until it is back",
}


class OutageFilter(logging.Filter):
    """For a handler, so that it also sees what libraries log."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == "psycopg.pool" and record.levelno <= logging.WARNING:
            # It remarks on each dead connection and each attempt to replace one.
            return False
        if getattr(record, "status_code", None) == 503 and not record.exc_info:
            # Django notes each such reply, and a monitor asks /healthz every few seconds.
            return False
        arguments = record.args if isinstance(record.args, tuple) else ()
        for error in (record.exc_info and record.exc_info[1], *arguments):
            if isinstance(error, BaseException) and (code := outage_code(error)):
                return self._summarise(record, code, error)
        return True

    def _summarise(self, record: logging.LogRecord, code: str, error: BaseException) -> bool:
        if monotonic() < self._quiet_until.get(code, 0):
            return False
        self._quiet_until[code] = monotonic() + _QUIET_SECONDS
        record.msg, record.args = "%s (%s)", (_ADVICE[code], str(error).partition("\n")[0])
        record.name, record.levelno, record.levelname = "roundhouse", logging.ERROR, "ERROR"
        record.exc_info = record.exc_text = None
        return True
