"""The statements of every action, in plain SQL, with their columns taken from the models.

Through the ORM, building them costs more than all the rest of an action, and 200 actions a second
are too many for a laptop.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model
from pydantic_core import from_json

from games.engine import Json
from tournaments.db.bulk import stored_value
from tournaments.live.encoding import encode
from tournaments.models import Action, Match

_FIELDS = Match._meta.concrete_fields
_NAMES = [field.attname for field in _FIELDS]
# The snapshot is too large to compare, so `save_match` is told when there is a new one.
_COMPARED = [field for field in _FIELDS if field.name != "snapshot"]
_COLUMNS = ", ".join(f'"{field.column}"' for field in _FIELDS)
_SELECT = f"SELECT {_COLUMNS} FROM {Match._meta.db_table} WHERE id = %s"
_ACTION_FIELDS = [field for field in Action._meta.concrete_fields if not field.primary_key]
_INSERT = "INSERT INTO {} ({}) VALUES ({})".format(
    Action._meta.db_table,
    ", ".join(f'"{field.column}"' for field in _ACTION_FIELDS),
    ", ".join(["%s"] * len(_ACTION_FIELDS)),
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
    return Match.from_db(DEFAULT_DB_ALIAS, _NAMES, list(map(_read, _FIELDS, row))) if row else None


def _read(field: "Field[Any, Any]", value: Any) -> Any:
    if isinstance(value, datetime):
        return value.replace(tzinfo=value.tzinfo or UTC)
    return value and from_json(value) if isinstance(field, JSONField) else field.to_python(value)


def earlier_action(match_id: int, seat: int, client_id: str) -> int | None:
    """The number of the action that this seat has already sent under this id."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_EARLIER, [match_id, seat, client_id])
        row = cursor.fetchone()
    return int(row[0]) if row else None


def field_values(row: Model, fields: Sequence[Any] = _COMPARED) -> list[Any]:
    """With JSON as text, which stays as it was if the original is changed in place."""
    values = [getattr(row, field.attname) for field in fields]
    return [
        encode(value) if value is not None and isinstance(field, JSONField) else value
        for field, value in zip(fields, values, strict=True)
    ]


def save_match(
    match: Match, before: Sequence[Any], actions: Sequence[Action], snapshot: Json | None
) -> None:
    """Writes only the fields that differ from `before`, which spares the others' indexes."""
    connection = connections[DEFAULT_DB_ALIAS]
    changed = {
        field.column: stored_value(field, new, connection)
        for field, old, new in zip(_COMPARED, before, field_values(match), strict=True)
        if new != old
    }
    if snapshot is not None:
        changed["snapshot"] = encode(snapshot)
    with connection.cursor() as cursor:
        for action in actions:
            row = zip(_ACTION_FIELDS, field_values(action, _ACTION_FIELDS), strict=True)
            cursor.execute(_INSERT, [stored_value(*each, connection) for each in row])
        if changed:
            columns = ", ".join(f'"{column}" = %s' for column in changed)
            update = f"UPDATE {Match._meta.db_table} SET {columns} WHERE id = %s"
            cursor.execute(update, [*changed.values(), match.pk])
