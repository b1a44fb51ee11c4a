"""An event's players, and what to call them."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.models import Entrant, Event, Team
from tournaments.text import name_key


class Name(NamedTuple):
    """`label` is for screens: the name, with the entry number if someone else shares it."""

    name: str
    label: str
    team: str


def names(event_id: int) -> dict[int, Name]:
    entrants = Entrant.objects.filter(event_id=event_id)
    rows = [
        (pk, number, nickname or name, team or "")
        for pk, number, name, nickname, team in entrants.values_list(
            "pk", "number", "name", "nickname", "team__name"
        )
    ]
    keys = [name_key(name) for _pk, _number, name, _team in rows]
    uses = Counter(keys)
    return {
        pk: Name(name, name if uses[key] == 1 else f"{name} #{number}", team)
        for (pk, number, name, team), key in zip(rows, keys, strict=True)
    }


def roster(event: Event) -> list[tuple[Entrant, str]]:
    """Every entrant with their label, in order of name."""
    known = names(event.pk)
    labelled = [(each, known[each.pk].label) for each in event.entrants.select_related("team")]
    return sorted(labelled, key=lambda pair: (name_key(pair[1]), pair[0].number))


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
