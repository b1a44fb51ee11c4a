"""What to call entrants in messages and the log, where namesakes must be told apart."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Aggregate, Max, QuerySet, TextField, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext as _

from tournaments.common.text import name_key
from tournaments.db.prepared import prepared
from tournaments.events.hidden_names import team_names
from tournaments.events.write_watch import open_watches
from tournaments.models import Entrant, Event, PairMember, Round

# Beyond this, reading every name is quicker than listing those that are wanted.
_MOST_LISTED = 500
_SHOWN = Coalesce(NullIf("nickname", Value("")), "name")
# By event and broad stamp.
_known_namesakes: dict[tuple[int, int], frozenset[str]] = {}
_MOST_EVENTS = 1000


def labels_of(entrants: Iterable[Entrant]) -> list[str]:
    """For saved entrants of one event, in order. It takes no more queries for many."""
    listed = list(entrants)
    return labels_for(listed[0].event_id, [each.pk for each in listed]) if listed else []


def labels_for(event_id: int, wanted: Collection[int]) -> list[str]:
    """The same, from their ids."""
    read = _labelled(event_id, wanted if len(wanted) <= _MOST_LISTED else None)
    labels = {pk: label for pk, _name, label, *_rest in read}
    return [labels[pk] for pk in wanted]


def labels_in(locked: Event, entrants: Iterable[Entrant]) -> dict[int, str]:
    """By id, usually with no query, for entrants that were read under the event's lock."""
    shared = _namesakes(locked.pk, locked.broad_stamp)
    return {each.pk: _label(each.shown_name, each.number, shared) for each in entrants}


def label_of(entrant: Entrant) -> str:
    return labels_of([entrant])[0]


class Name(NamedTuple):
    """`label` is for screens: the name, with the entry number if someone else shares it."""

    name: str
    label: str
    team: str
    # Those who are in it now, if it is a pair.
    members: tuple[str, ...] = ()


class _Lines(Aggregate):
    """In one row: SQLite hands the interpreter to another thread for each row that it reads."""

    function, template = "STRING_AGG", "%(function)s(%(expressions)s, chr(10))"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        template = "GROUP_CONCAT(%(expressions)s, char(10))"
        return self.as_sql(compiler, connection, template=template, **more)


def names(event_id: int, only: Collection[int] | None = None) -> dict[int, Name]:
    rows = _labelled(event_id, only)
    teams = team_names(event_id) if any(team for *_rest, team in rows) else {}
    members = _members(event_id, only) if rows and rows[0][3] else {}
    return {
        pk: Name(name, label, teams.get(team or 0, ""), members.get(pk, ()))
        for pk, name, label, _in_pairs, team in rows
    }


def _members(event_id: int, only: Collection[int] | None) -> dict[int, tuple[str, ...]]:
    present = PairMember.objects.filter(event_id=event_id).exclude(position=None)
    present = present if only is None else present.filter(entrant__in=only)
    members: dict[int, tuple[str, ...]] = {}
    for pk, name in present.order_by("position").values_list("entrant", _SHOWN):
        members[pk] = (*members.get(pk, ()), name)
    return members


def _labelled(
    event_id: int, only: Collection[int] | None
) -> list[tuple[int, str, str, bool, int | None]]:
    """Each one's id, name and label, whether it is a pair, and its team's id."""
    if only is None:
        rows = _all_named(event_id)
        shared = _shared_names("\n".join(name for _pk, _number, name, *_rest in rows))
    else:
        found = _named(event_id, only)
        rows = [row[:-1] for row in found]
        shared = _namesakes(event_id, found[0][-1]) if found else frozenset()
    return [
        (pk, name, _label(name, number, shared), pairs, team)
        for pk, number, name, pairs, team in rows
    ]


def _label(name: str, number: int, shared: Collection[str]) -> str:
    return f"{name} #{number}" if name in shared else name


@prepared
def _all_named(event_id: int) -> QuerySet[Entrant, tuple[Any, ...]]:
    entrants = Entrant.objects.filter(event_id=event_id)
    return entrants.values_list("pk", "number", _SHOWN, "event__pairs", "team_id")


@prepared
def _named(event_id: int, pks: Collection[int]) -> QuerySet[Entrant, tuple[Any, ...]]:
    asked = Entrant.objects.filter(event_id=event_id, pk__in=pks)
    return asked.values_list(
        "pk", "number", _SHOWN, "event__pairs", "team_id", "event__broad_stamp"
    )


def _namesakes(event_id: int, broad_stamp: int) -> frozenset[str]:
    """Only a broad change adds or renames anyone, so this is read once after each."""
    settled = not any(watch.wrote_undeclared for watch in open_watches(event_id))
    if settled and (known := _known_namesakes.get((event_id, broad_stamp))) is not None:
        return known
    entrants = Entrant.objects.filter(event_id=event_id)
    read = entrants.aggregate(lines=_Lines(_SHOWN), stamp=Max("event__broad_stamp"))
    shared = _shared_names(read["lines"] or "")
    if settled:
        if len(_known_namesakes) >= _MOST_EVENTS:
            _known_namesakes.clear()
        _known_namesakes[event_id, read["stamp"]] = shared
    return shared


@lru_cache(maxsize=32)
def _shared_names(lines: str) -> frozenset[str]:
    keys = [(name, name_key(name)) for name in lines.split("\n")]
    uses = Counter(key for _name, key in keys)
    return frozenset(name for name, key in keys if uses[key] > 1)


def name_line_up(labels: Sequence[str]) -> str:
    """A game that is played at no numbered table: “Ana v Ben”, or a list if there are more."""
    if len(labels) == 2:
        return _("%(first)s v %(second)s") % {"first": labels[0], "second": labels[1]}
    return " · ".join(labels)


def labels_at(round_: Round, table: int) -> list[str]:
    """In seat order."""
    seats = round_.seats.filter(table__number=table).order_by("position")
    return labels_for(round_.event_id, [*seats.values_list("entrant_id", flat=True)])


def name_side(labels: Sequence[str]) -> str:
    """Partners as one, such as “Ana & Cy”."""
    return " & ".join(labels)
