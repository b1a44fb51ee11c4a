"""Private links and visibility, which a restore must not take back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import and_, or_
from typing import Any, NamedTuple

from django.db.models import F

from tournaments.backups.schema import current
from tournaments.db.ids import last_id
from tournaments.models import Club, Entrant, Event, League, PairMember, Player, Season

Key = tuple[Any, ...]
Row = dict[str, Any]


class Holder(NamedTuple):
    """A model with links. `within` names a row's event or club in a way that no other shares."""

    model: Any
    within: tuple[str, ...]
    links: tuple[str, ...]
    # What goes with the links, and starts afresh with new ones.
    beside: tuple[str, ...] = ()
    # One of many in an event or a club, whose removal revokes their link.
    is_person: bool = False


_OF_EVENT = ("event_id", "event__created_at")
_OF_CLUB = ("club_id", "club__slug")
HOLDERS = (
    Holder(Event, ("id", "created_at"), ("screen_link", "signup_link", "room_code")),
    Holder(League, _OF_CLUB, ("member_link", "calendar_link", "screen_link")),
    Holder(Entrant, _OF_EVENT, ("link",), ("claimed_at",), is_person=True),
    Holder(PairMember, _OF_EVENT, ("link",), ("claimed_at",), is_person=True),
    Holder(Player, _OF_CLUB, ("link", "calendar_link"), is_person=True),
)


class _Guarded(NamedTuple):
    """A model's settings that keep people out, each with how to choose the stricter of two."""

    key: tuple[str, ...]
    stricter: dict[str, Callable[[Any, Any], Any]]


def _fewer_ranks(one: int | None, other: int | None) -> int | None:
    return min(filter(None, (one, other)), default=None)


_GUARDED: dict[Any, _Guarded] = {
    Event: _Guarded(
        ("id", "created_at"),
        {"public": and_, "standings_hidden": or_, "standings_top": _fewer_ranks},
    ),
    League: _Guarded(_OF_CLUB, {"public": and_, "needs_approval": or_}),
    Season: _Guarded(("id", "slug"), {"public": and_}),
}


@dataclass
class Links:
    # Each holder's rows, by their event or club and then their id.
    rows: dict[tuple[Holder, Key, int], Row] = field(default_factory=dict)
    guards: dict[tuple[Any, Key], Row] = field(default_factory=dict)
    # The events and clubs that there are.
    places: set[Key] = field(default_factory=set)
    last_ids: dict[Holder, int] = field(default_factory=dict)

    @classmethod
    def read(cls) -> "Links":
        found = cls()
        for holder in HOLDERS:
            found.last_ids[holder] = last_id(current(), holder.model)
            name = ("name",) if holder.is_person else ()
            columns = dict.fromkeys(("id", *holder.within, *holder.links, *holder.beside, *name))
            for row in holder.model.objects.values(*columns):
                place = tuple(row[column] for column in holder.within)
                found.rows[holder, place, row["id"] if holder.is_person else 0] = row
        for model, guarded in _GUARDED.items():
            for row in model.objects.values(*guarded.key, *guarded.stricter):
                found.guards[model, tuple(row[column] for column in guarded.key)] = row
        found.places.update(Event.objects.values_list("id", "created_at"))
        found.places.update(Club.objects.values_list("id", "slug"))
        return found

    def add_older(self, older: "Links", *, before_restore: bool) -> None:
        """A person missing from their event or club was removed, unless a restore dropped them."""
        for (holder, place, pk), row in older.rows.items():
            if before_restore or not holder.is_person or place not in self.places:
                self.rows.setdefault((holder, place, pk), row)
        self.guards = older.guards | self.guards
        self.places |= older.places
        for holder, last in older.last_ids.items():
            self.last_ids[holder] = max(last, self.last_ids.get(holder, 0))

    def impose_on(self, backup: "Links") -> None:
        """`backup` was read from the current database."""
        taken = {row[link] for (holder, *_), row in backup.rows.items() for link in holder.links}
        # The removed come first, since a merge may have given their link to someone else.
        for key, own in sorted(backup.rows.items(), key=lambda item: item[0] in self.rows):
            holder, place, pk = key
            newer = self.rows.get(key)
            removed = holder.is_person and place in self.places and pk <= self.last_ids[holder]
            if newer is None and not removed:
                continue
            taken -= {own[link] for link in holder.links}
            wanted = _values_for(holder, own, newer, taken)
            taken |= {wanted[link] for link in holder.links}
            if any(own[column] != value for column, value in wanted.items()):
                holder.model.objects.filter(pk=own["id"]).update(**wanted)

    def keep_private(self, backup: "Links") -> list[str]:
        """Returns the names of what the backup would have opened up again."""
        names = []
        for (model, key), own in backup.guards.items():
            guarded, newer = _GUARDED[model], self.guards.get((model, key), own)
            kept = {name: pick(own[name], newer[name]) for name, pick in guarded.stricter.items()}
            if changed := [name for name in kept if kept[name] != own[name]]:
                rows = model.objects.filter(**dict(zip(guarded.key, key, strict=True)))
                rows.update(**kept, version=F("version") + 1)
                only = "" if "public" in changed else f" ({', '.join(changed).replace('_', ' ')})"
                names.append(f"{rows.get()}{only}")
        return names


def _values_for(holder: Holder, own: Row, newer: Row | None, taken: set[str]) -> Row:
    columns = (*holder.links, *holder.beside)
    if newer:
        is_free = not any(newer[link] and newer[link] in taken for link in holder.links)
        # With another name and another link, it may be another person under a reused id.
        shares_a_link = any(own[link] and own[link] == newer[link] for link in holder.links)
        is_same = shares_a_link or own.get("name") == newer.get("name")
        if is_free and is_same:
            return {column: newer[column] for column in columns}
    return {column: holder.model._meta.get_field(column).get_default() for column in columns}
