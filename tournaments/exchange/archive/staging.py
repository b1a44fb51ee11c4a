"""An archive's rows in a hidden club, and their move from there to the club that imports them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import connection
from django.db.models import Model

from tournaments.common import limits
from tournaments.db.bulk import batches, insert_stored, update_rows
from tournaments.db.holding import ROWS_AT_ONCE, Hold, held_slug
from tournaments.exchange.archive.contents import MADE_BY_IMPORT, TABLES, Kept
from tournaments.exchange.archive.renumbering import Columns, Ids
from tournaments.models import (
    Event,
    Game,
    ImportRecord,
    Match,
    Player,
    ScoreSheet,
    Season,
    SeatingSearch,
)

# What a held row has in place of a value that would show it, or have the worker take it up.
_DORMANT: dict[type[Model], dict[str, Any]] = {
    Event: {"public": False},
    Season: {"public": False},
    Match: {"due_at": None},
    ScoreSheet: {"due_at": None},
    SeatingSearch: {"touched_at": None},
}


class StagedRows:
    """`existing` has the club's own players and games, which no held row may refer to."""

    def __init__(self, hold: Hold, existing: Ids) -> None:
        self._hold = hold
        self._clubs_own: dict[type[Model], set[Any]] = {
            model: {*existing[model].values()} for model in (Player, Game)
        }
        self._withheld: dict[tuple[type[Model], str], dict[int, Any]] = defaultdict(dict)
        self._slugs: dict[type[Model], dict[int, str]] = {}
        self._late: list[tuple[type[Model], list[str], list[Any]]] = []

    def write(self, tables: dict[str, Columns]) -> Iterator[int]:
        """Yields how many rows are written so far."""
        done, unwritten = 0, {TABLES[name].model for name in tables}
        for name, columns in tables.items():
            names, rows = self._hide(TABLES[name], dict(columns), unwritten)
            for some in batches(rows, ROWS_AT_ONCE):
                with self._hold.step():
                    insert_stored(connection, TABLES[name].model, names, some)
                yield (done := done + len(some))
            unwritten.remove(TABLES[name].model)

    def _hide(
        self, kept: Kept, columns: Columns, unwritten: set[type[Model]]
    ) -> tuple[list[str], list[Any]]:
        """A table's fields and rows as they are held. A row that cannot be is kept for the end."""
        model, ids, late = kept.model, columns["id"], set()
        if kept.owner == "club":
            columns["club"] = [self._hold.club.pk] * len(ids)
        if model in (Event, Season):
            self._slugs[model] = dict(zip(ids, columns["slug"], strict=True))
            columns["slug"] = [held_slug() for _pk in ids]
        if model is Event:
            # Nobody is watching yet, and a burst of refreshes would hold up those who watch others.
            columns["published_version"] = columns["version"]
        for name, field in kept.fields.items():
            target: Any = field.related_model
            if name in _DORMANT.get(model, ()):
                self._withhold(model, columns, name, {*columns[name]}, _DORMANT[model][name])
            elif field.null and target in unwritten:
                # Each step must be whole by itself, and the row referred to may be in a later one.
                self._withhold(model, columns, name, {*columns[name]})
            elif (own := self._clubs_own.get(target)) and field.null:
                self._withhold(model, columns, name, own)
            elif own:
                late |= {pk for pk, to in zip(ids, columns[name], strict=True) if to in own}
        if late:
            # What refers to a row that waits must wait too.
            self._clubs_own[model] = late
        names, rows = list(columns), list(zip(*columns.values(), strict=True))
        at = names.index("id")
        self._late.append((model, names, [row for row in rows if row[at] in late]))
        return names, [row for row in rows if row[at] not in late]

    def _withhold(
        self, model: type[Model], columns: Columns, name: str, values: set[Any], blank: Any = None
    ) -> None:
        pairs = list(zip(columns["id"], columns[name], strict=True))
        withheld = {pk: value for pk, value in pairs if value != blank and value in values}
        columns[name] = [blank if pk in withheld else value for pk, value in pairs]
        self._withheld[model, name] = withheld

    def release(self, record: ImportRecord) -> None:
        """In the last transaction, to the club of `record`."""
        for model, names, rows in self._late:
            insert_stored(connection, model, names, rows)
        for (model, name), values in self._withheld.items():
            update_rows(model, name, values)
        for model, slugs in self._slugs.items():
            free = _free_slugs(model, list(slugs.values()))
            update_rows(model, "slug", dict(zip(slugs, free, strict=True)))
        for each in MADE_BY_IMPORT:
            each.objects.filter(club=self._hold.club).update(club=record.club, imported_by=record)


def _free_slugs(model: type[Model], wanted: list[Any]) -> list[Any]:
    taken = set(model._default_manager.values_list("slug", flat=True))
    avoided, slugs = taken | {*wanted}, []
    for stem in wanted:
        slug, copy = stem, 1
        while slug in (avoided if copy > 1 else taken):
            copy += 1
            slug = f"{stem[: limits.SLUG_LENGTH - 8]}-{copy}"
        taken.add(slug)
        avoided.add(slug)
        slugs.append(slug)
    return slugs
