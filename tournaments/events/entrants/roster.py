"""An event's players, and what to call them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from tournaments.common.text import name_order
from tournaments.errors import NotFound
from tournaments.events.entrants.members import Participant, members_by_pair, participants
from tournaments.events.entrants.waiting_list import queue_places
from tournaments.events.names import names
from tournaments.models import GHOST, Entrant, EntrantStatus, Event, Team

NOT_YET_ARRIVED = (EntrantStatus.REGISTERED, EntrantStatus.WAITING)


def roster(event: Event) -> list[tuple[Entrant, str]]:
    """Every entrant with their label, in order of name."""
    known = names(event.pk)
    labelled = [(each, known[each.pk].label) for each in entrants_of(event)]
    return sorted(labelled, key=lambda pair: (name_order(pair[1]), pair[0].number))


def people_by_name(
    event: Event, rows: Sequence[tuple[Entrant, str]]
) -> list[tuple[Participant, str, str]]:
    """Each person in these rows, with their own label and any partner's."""
    if not event.pairs:
        return [(entrant, label, "") for entrant, label in rows if entrant.bot != GHOST]
    members = members_by_pair(event)
    people: list[tuple[Participant, str, str]] = [
        (member, member.shown_name, "".join(x.shown_name for x in pair if x != member))
        for entrant, _label in rows
        for pair in [members.get(entrant.pk, [])]
        for member in pair
    ]
    return sorted(people, key=lambda person: name_order(person[1]))


def ids_by_name(event: Event, among: QuerySet[Entrant] | None = None) -> list[int]:
    """The roster's order, without the cost of reading every entrant whole."""
    known = names(event.pk)
    ids = (
        (event.entrants if among is None else among).order_by("number").values_list("pk", flat=True)
    )
    return sorted(ids, key=lambda pk: name_order(known[pk].label))


def with_labels(event: Event, ids: Collection[int]) -> list[tuple[Entrant, str]]:
    entrants, known = entrants_of(event).in_bulk(ids), names(event.pk, ids)
    return [(entrants[pk], known[pk].label) for pk in ids]


def entrant_counts(event: Event) -> Counter[str]:
    """By status. A ghost is only an empty chair."""
    entrants = event.entrants.exclude(bot=GHOST)
    return Counter(dict(entrants.values_list("status").annotate(Count("pk"))))


def phone_count(event: Event) -> int:
    return participants(event).filter(claimed_at__isnull=False).count()


def head_count(event: Event) -> int:
    """A pair counts as two."""
    return participants(event).count()


def people_in(event: Event) -> QuerySet[Entrant]:
    """Every entrant but the bots."""
    return event.entrants.filter(bot="")


def held_to_a_table(event: Event) -> QuerySet[Entrant]:
    return event.entrants.filter(fixed_table__isnull=False)


def has_teams(event: Event) -> bool:
    return event.entrants.filter(team__isnull=False).exists()


class Companion(NamedTuple):
    """Someone who was signed up from another player's phone. `place` is in the queue."""

    entrant: Entrant
    label: str
    place: int | None
    has_phone: bool

    @property
    def may_withdraw(self) -> bool:
        """Once they have a phone of their own, it is for them to decide."""
        return self.entrant.status in NOT_YET_ARRIVED and not self.has_phone


def companions_of(entrant: Entrant) -> list[Companion]:
    return companions_by_player(entrant.event, [entrant.pk]).get(entrant.pk, [])


def companions_by_player(event: Event, only: Collection[int] | None) -> dict[int, list[Companion]]:
    """By the id of whoever signed them up."""
    everyone = event.entrants.filter(signed_up_by__isnull=False).order_by("number")
    signed_up = list(everyone if only is None else everyone.filter(signed_up_by__in=only))
    places = queue_places(event) if signed_up else {}
    known = names(event.pk, [each.pk for each in signed_up]) if signed_up else {}
    members = members_by_pair(event, [each.pk for each in signed_up]) if signed_up else {}
    companions = defaultdict(list)
    for each in signed_up:
        has_phone = bool(each.claimed_at) or any(x.claimed_at for x in members.get(each.pk, ()))
        companion = Companion(each, known[each.pk].label, places.get(each.pk), has_phone)
        companions[each.signed_up_by_id or 0].append(companion)
    return companions


class Listed(NamedTuple):
    pk: int
    label: str
    status: str
    team: str


def listed(event: Event, only: Collection[int] | None) -> list[Listed]:
    """Far quicker to read than a roster."""
    entrants = event.entrants.all() if only is None else event.entrants.filter(pk__in=only)
    known, statuses = names(event.pk, only), entrants.values_list("pk", "status")
    return [Listed(pk, known[pk].label, status, known[pk].team) for pk, status in statuses]


def entrants_of(event: Event) -> QuerySet[Entrant]:
    return event.entrants.select_related("team").order_by("number")


def entrant_ids(event: Event, status: EntrantStatus) -> list[int]:
    return list(entrants_of(event).filter(status=status).values_list("pk", flat=True))


def entrant_count(event: Event) -> int:
    return event.entrants.count()


def has_sat(entrant: Entrant) -> bool:
    return entrant.seats.exists()


def find_entrant(event: Event, entrant_id: int) -> Entrant:
    if entrant := event.entrants.filter(pk=entrant_id).first():
        return entrant
    raise no_player(entrant_id)


def find_entrants(event: Event, wanted: Collection[int]) -> list[Entrant]:
    everyone = {entrant.pk: entrant for entrant in event.entrants.all()}
    if unknown := set(wanted) - everyone.keys():
        raise no_player(min(unknown))
    return [everyone[pk] for pk in dict.fromkeys(wanted)]


def no_player(entrant_id: int) -> NotFound:
    return NotFound(_("This event has no player %(id)s.") % {"id": entrant_id}, code="no_player")


def teams_of(event: Event) -> list[Team]:
    return sorted(event.teams.all(), key=lambda team: name_order(team.name))


def find_team(event: Event, team_id: int) -> Team:
    if team := event.teams.filter(pk=team_id).first():
        return team
    raise NotFound(_("This event has no team %(id)s.") % {"id": team_id}, code="no_team")
