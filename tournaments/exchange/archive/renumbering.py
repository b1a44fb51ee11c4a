"""An archive's tables with this installation's ids, every value checked. Nothing is written."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import Field, JSONField, Model

from games.engine import Refusal
from tournaments.db.ids import reserve_ids
from tournaments.errors import Refused
from tournaments.exchange.archive.contents import TABLES, Kept
from tournaments.exchange.archive.document import Archive, Row, damaged
from tournaments.exchange.archive.json_fields import REWRITES
from tournaments.exchange.archive.matches import KEY_OF_MATCH
from tournaments.exchange.archive.values import converter, require
from tournaments.models import Entrant, Event, User

Columns = dict[str, list[Any]]
Ids = Mapping[type[Model], Mapping[int, int | None]]


@contextmanager
def damaged_at(where: str) -> Iterator[None]:
    wrong = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
    try:
        yield
    except (*wrong, ValidationError, Refused, Refusal) as error:
        raise damaged(where) from error


class Renumbering:
    """`existing` gives the ids of what the club has already: those rows are not made again.

    New ids keep the order of the old, which decides such things as who is listed first.
    """

    def __init__(self, archive: Archive, existing: Ids, progress: Callable[[int], None]) -> None:
        self._archive, self._existing = archive, existing
        self.ids: dict[type[Model], dict[int, int | None]] = {User: dict(existing[User])}
        self.tables: dict[str, Columns] = {}
        self._event_of: dict[type[Model], dict[int, int]] = {}
        given = {name: self._columns(name) for name in TABLES}
        for name, kept in TABLES.items():
            self._note_events(kept, given[name])
        in_json = self._entrants_in_json()
        for name, kept in TABLES.items():
            self._check_events(kept, given[name])
            self._reserve(kept, given[name]["id"], in_json if kept.model is Entrant else set())
        done = 0
        for name, kept in TABLES.items():
            if rows := archive.count(name):
                self.tables[name] = self._convert(kept, given.pop(name))
                progress(done := done + rows)
        self._link_results_to_matches()

    def _columns(self, name: str) -> Columns:
        if not self._archive.count(name):
            return {field: [] for field in TABLES[name].fields}
        table = self._archive.tables[name]
        return dict(zip(table.fields, map(list, zip(*table.rows, strict=True)), strict=True))

    def _note_events(self, kept: Kept, columns: Columns) -> None:
        if kept.model is Event:
            self._event_of[Event] = {pk: pk for pk in columns["id"]}
        elif kept.of_event:
            owner = kept.owner.partition("__")[0]
            with damaged_at(f"{kept.name}.{owner}"):
                events = self._event_of[_target(kept.fields[owner])]
                owners = map(events.__getitem__, columns[owner])
                self._event_of[kept.model] = dict(zip(columns["id"], owners, strict=True))

    def _check_events(self, kept: Kept, columns: Columns) -> None:
        """No row of one event may refer to a row of another."""
        if (own := self._event_of.get(kept.model)) is None:
            return
        for name, values in columns.items():
            field = kept.fields[name]
            if field.is_relation and (events := self._event_of.get(_target(field))) is not None:
                with damaged_at(f"{kept.name}.{name}"):
                    pairs = zip(columns["id"], values, strict=True)
                    require(all(to is None or events[to] == own[pk] for pk, to in pairs))

    def _entrants_in_json(self) -> set[int]:
        """Those named inside JSON. One since removed gets an id too, which stays unused."""
        found: set[int] = set()
        for name, rewrite in REWRITES.items():
            events = self._event_of.get(TABLES[name].model, {})
            for row in self._records(name):

                def note(entrant: int, event: int | None = events.get(row["id"])) -> int:
                    require(type(entrant) is int)
                    require(self._event_of[Entrant].get(entrant, event) == event)
                    found.add(entrant)
                    return entrant

                with damaged_at(name):
                    rewrite(row, note)
        return found

    def _records(self, name: str) -> list[Row]:
        """With the defaults of fields that an older archive lacks."""
        fields = TABLES[name].fields
        defaults = {key: field.get_default() for key, field in fields.items() if _optional(field)}
        rows = [defaults | row for row in self._archive.records(name)]
        if name == "score_sheets":
            # Only its stage's game can read a sheet.
            games = {stage["id"]: stage["engine"] for stage in self._records("stages")}
            return [row | {"game": games[row["stage"]]} for row in rows]
        return rows

    def _reserve(self, kept: Kept, old: list[int], unused: set[int]) -> None:
        if len(set(old)) < len(old):
            raise damaged(f"{kept.name}.id")
        existing = self._existing.get(kept.model, {})
        wanted = sorted({*old, *unused} - existing.keys())
        fresh = zip(wanted, reserve_ids(kept.model, len(wanted)), strict=True)
        self.ids[kept.model] = {**existing, **dict(fresh)}

    def _convert(self, kept: Kept, given: Columns) -> Columns:
        if rewrite := REWRITES.get(kept.name):
            entrants: Any = self.ids[Entrant]
            rows = [rewrite(row, entrants.__getitem__) for row in self._records(kept.name)]
            given = {name: [row[name] for row in rows] for name in rows[0]}
        if existing := self._existing.get(kept.model):
            new = [index for index, pk in enumerate(given["id"]) if pk not in existing]
            given = {name: [values[index] for index in new] for name, values in given.items()}
        columns: Columns = {}
        for field in kept.model._meta.concrete_fields:
            with damaged_at(f"{kept.name}.{field.name}"):
                if field.name in given:
                    columns[field.name] = self._values(kept, field, given[field.name])
                elif field.name != "club":
                    require(_optional(field))
                    defaults = (field.get_default() for _row in given["id"])
                    columns[field.name] = [_stored(field, value) for value in defaults]
        return columns

    def _values(self, kept: Kept, field: "Field[Any, Any]", values: list[Any]) -> list[Any]:
        if not field.is_relation and not field.primary_key:
            return list(map(converter(field), values))
        target = kept.model if field.primary_key else _target(field)
        if target is Entrant and not field.primary_key:
            require({*values} - {None} <= self._event_of[Entrant].keys())
        ids = self.ids[target]
        return [None if old is None and field.null else ids[old] for old in values]

    def _link_results_to_matches(self) -> None:
        if "matches" in self.tables and "results" in self.tables:
            old = (f"{KEY_OF_MATCH}{row[0]}" for row in self._archive.tables["matches"].rows)
            keys = dict(zip(old, self.tables["matches"]["key"], strict=True))
            results = self.tables["results"]
            results["client_id"] = [keys.get(each, each) for each in results["client_id"]]


def _target(field: "Field[Any, Any]") -> Any:
    return field.related_model


def _optional(field: "Field[Any, Any]") -> bool:
    return not field.primary_key and (field.has_default() or field.null or field.blank)


def _stored(field: "Field[Any, Any]", value: Any) -> Any:
    if isinstance(field, JSONField):
        return converter(field)(value)
    return field.get_db_prep_save(value, connection)
