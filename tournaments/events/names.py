"""What to call entrants in messages and the log, where namesakes must be told apart."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Aggregate, TextField, Value
from django.db.models.functions import Coalesce, NullIf

from tournaments.common.text import name_key
from tournaments.events.hidden_names import team_names
from tournaments.models import Entrant

# Beyond this, reading every name is quicker than listing those that are wanted.
_MOST_LISTED = 500


def labels_of(entrants: Iterable[Entrant]) -> list[str]:
    """For saved entrants of one event, in order. It takes two queries, however many they are."""
    listed = list(entrants)
    return labels_for(listed[0].event_id, [each.pk for each in listed]) if listed else []


def labels_for(event_id: int, wanted: Collection[int]) -> list[str]:
    """The same, from their ids."""
    known = names(event_id, wanted if len(wanted) <= _MOST_LISTED else None)
    return [known[pk].label for pk in wanted]


def label_of(entrant: Entrant) -> str:
    return labels_of([entrant])[0]


class Name(NamedTuple):
    """`label` is for screens: the name, with the entry number if someone else shares it."""

    name: str
    label: str
    team: str


class _Lines(Aggregate):
    """In one row: SQLite hands the interpreter to another thread for each row that it reads."""

    function, template = "STRING_AGG", "%(function)s(%(expressions)s, chr(10))"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        template = "GROUP_CONCAT(%(expressions)s, char(10))"
        return self.as_sql(compiler, connection, template=template, **more)


def names(event_id: int, only: Collection[int] | None = None) -> dict[int, Name]:
    entrants = Entrant.objects.filter(event_id=event_id)
    shown = Coalesce(NullIf("nickname", Value("")), "name")
    shared = _shared_names(entrants.aggregate(all=_Lines(shown))["all"] or "")
    asked = entrants if only is None else entrants.filter(pk__in=only)
    rows = list(asked.values_list("pk", "number", shown, "team_id"))
    teams = team_names(event_id) if any(team for *_rest, team in rows) else {}
    return {
        pk: Name(name, f"{name} #{number}" if name in shared else name, teams.get(team or 0, ""))
        for pk, number, name, team in rows
    }


@lru_cache(maxsize=32)
def _shared_names(lines: str) -> frozenset[str]:
    keys = [(name, name_key(name)) for name in lines.split("\n")]
    uses = Counter(key for _name, key in keys)
    return frozenset(name for name, key in keys if uses[key] > 1)
