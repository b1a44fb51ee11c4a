"""Errors that mean a full disk or memory, or an absent service, and not a bug."""

import errno
import sqlite3
from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.errors import Unavailable

DISK_FULL, DATABASE_AWAY, BROKER_AWAY = "disk_full", "database_away", "broker_away"
OUT_OF_MEMORY = "out_of_memory"

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite says FULL only for some writes to a full disk. A quota, or its index file, gives IOERR.
_SQLITE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FULL,
    sqlite3.SQLITE_BUSY: DATABASE_AWAY,
}
# Beginnings of SQLSTATE: a lost connection, too many of them, and a server stopping or starting.
_POSTGRES_AWAY = ("08", "53300", "57P")


def outage(error: BaseException | None) -> Unavailable | None:
    """What to tell a person, if `error` comes of an outage."""
    code = outage_code(error)
    if code == DISK_FULL:
        message = _(
            "The server's disk is full or cannot be written to, so this was not saved. "
            "Free some space on it, then try again."
        )
    elif code == OUT_OF_MEMORY:
        message = _("The server has too little memory for this, so it was not saved.")
    elif code:
        message = _(
            "The server cannot reach its database just now. Try again in a moment, "
            "and check whether your last change was saved."
        )
    else:
        return None
    return Unavailable(message, code=code)


def outage_code(error: BaseException | None) -> str | None:
    return next(filter(None, map(_code_of, _with_causes(error))), None)


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _code_of(error: BaseException) -> str | None:
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    # Not at the top: every command loads this module with its logging, and these are slow.
    import psycopg
    import redis
    from kombu.exceptions import OperationalError as BrokerError

    match error:
        case sqlite3.OperationalError(sqlite_errorcode=extended):
            return _SQLITE.get(extended & 0xFF)
        case psycopg.errors.DiskFull():
            return DISK_FULL
        case psycopg.OperationalError(sqlstate=state):
            # With no state, the server never answered.
            return DATABASE_AWAY if state is None or state.startswith(_POSTGRES_AWAY) else None
        case redis.ConnectionError() | redis.TimeoutError() | BrokerError():
            return BROKER_AWAY
        case OSError(errno=number) if number in _NO_ROOM:
            return DISK_FULL
    return None
