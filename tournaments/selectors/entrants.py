"""An event's players, and what to call them."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Aggregate, QuerySet, TextField, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.models import Entrant, EntrantStatus, Event, Team
from tournaments.selectors.hidden_names import team_names
from tournaments.text import name_key

NOT_YET_ARRIVED = (EntrantStatus.REGISTERED, EntrantStatus.WAITING)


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


def roster(event: Event) -> list[tuple[Entrant, str]]:
    """Every entrant with their label, in order of name."""
    known = names(event.pk)
    labelled = [(each, known[each.pk].label) for each in event.entrants.select_related("team")]
    return sorted(labelled, key=lambda pair: (name_key(pair[1]), pair[0].number))


def waiting_list(event: Event) -> QuerySet[Entrant]:
    return event.entrants.filter(status=EntrantStatus.WAITING).order_by("joined_version", "number")


def queue_places(event: Event) -> dict[int, int]:
    """Each waiting entrant's place in the queue, from 1."""
    ids = waiting_list(event).values_list("pk", flat=True)
    return {pk: place for place, pk in enumerate(ids, start=1)}


class Companion(NamedTuple):
    """Someone who was signed up from another player's phone. `place` is in the queue."""

    entrant: Entrant
    label: str
    place: int | None

    @property
    def may_withdraw(self) -> bool:
        """Once they have a phone of their own, it is for them to decide."""
        return self.entrant.status in NOT_YET_ARRIVED and not self.entrant.claimed_at


def companions_of(entrant: Entrant) -> list[Companion]:
    signed_up = list(entrant.companions.order_by("number"))
    places = queue_places(entrant.event) if signed_up else {}
    known = names(entrant.event_id, [each.pk for each in signed_up]) if signed_up else {}
    return [Companion(each, known[each.pk].label, places.get(each.pk)) for each in signed_up]


def find_entrant(event: Event, entrant_id: int) -> Entrant:
    if entrant := event.entrants.filter(pk=entrant_id).first():
        return entrant
    raise no_player(entrant_id)


def find_entrants(event: Event, entrant_ids: Collection[int]) -> list[Entrant]:
    everyone = {entrant.pk: entrant for entrant in event.entrants.all()}
    if unknown := set(entrant_ids) - everyone.keys():
        raise no_player(min(unknown))
    return [everyone[pk] for pk in dict.fromkeys(entrant_ids)]


def no_player(entrant_id: int) -> NotFound:
    return NotFound(_("This event has no player %(id)s.") % {"id": entrant_id}, code="no_player")


def find_team(event: Event, team_id: int) -> Team:
    if team := event.teams.filter(pk=team_id).first():
        return team
    raise NotFound(_("This event has no team %(id)s.") % {"id": team_id}, code="no_team")
