"""The statements of every action, in plain SQL.

Through the ORM, building them costs more than all the rest of an action, and 200 actions a second
are too many for a laptop.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from pydantic_core import from_json

from games.engine import Json
from tournaments.live.encoding import encode
from tournaments.models import Action, Match

_FIELDS = Match._meta.concrete_fields
_NAMES = [field.attname for field in _FIELDS]
_JSON = [index for index, field in enumerate(_FIELDS) if isinstance(field, models.JSONField)]
_FLAGS = [index for index, field in enumerate(_FIELDS) if isinstance(field, models.BooleanField)]
_CHANGING = (
    *("status", "deserted", "seats", "action_count", "version", "outcome", "time_up_at"),
    *("time_called", "calling", "clock_ms", "touched_at", "due_at"),
)
_QUOTED = ", ".join(f'"{name}"' for name in _NAMES)
_SELECT = f"SELECT {_QUOTED} FROM {Match._meta.db_table} WHERE id = %s"
_UPDATE = f"UPDATE {Match._meta.db_table} SET " + ", ".join(f"{name} = %s" for name in _CHANGING)
_INSERT = (
    f"INSERT INTO {Action._meta.db_table} "
    "(match_id, seq, seat, action, happenings, client_id, clock_ms) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s)"
)
# The last condition, spelt as in the constraint, lets the database use its partial index.
_EARLIER = (
    f"SELECT seq FROM {Action._meta.db_table} "
    "WHERE match_id = %s AND seat = %s AND client_id = %s AND NOT (client_id = '')"
)


def lock_match(match_id: int) -> Match | None:
    connection = connections[DEFAULT_DB_ALIAS]
    # On SQLite, the transaction already holds the only write lock.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(_SELECT + lock, [match_id])
        row = cursor.fetchone()
    if row is None:
        return None
    values: list[Any] = [
        v.replace(tzinfo=v.tzinfo or UTC) if isinstance(v, datetime) else v for v in row
    ]
    for index in _JSON:
        values[index] = values[index] and from_json(values[index])
    for index in _FLAGS:
        values[index] = bool(values[index])
    return Match.from_db(DEFAULT_DB_ALIAS, _NAMES, values)


def earlier_action(match_id: int, seat: int, client_id: str) -> int | None:
    """The number of the action that this seat has already sent under this id."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_EARLIER, [match_id, seat, client_id])
        row = cursor.fetchone()
    return int(row[0]) if row else None


def save_match(match: Match, actions: Sequence[Action], snapshot: Json | None) -> None:
    connection = connections[DEFAULT_DB_ALIAS]

    def stored(value: Any) -> Any:
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        if isinstance(value, dict | list):
            return encode(value)
        return str(value) if isinstance(value, str) else value

    sql, values = _UPDATE, [stored(getattr(match, name)) for name in _CHANGING]
    if snapshot is not None:
        sql, values = sql + ", snapshot = %s", [*values, encode(snapshot)]
    with connection.cursor() as cursor:
        for each in actions:
            row = (
                match.pk,
                each.seq,
                each.seat,
                encode(each.action),
                stored(each.happenings),
                each.client_id,
                each.clock_ms,
            )
            cursor.execute(_INSERT, row)
        cursor.execute(sql + " WHERE id = %s", [*values, match.pk])
