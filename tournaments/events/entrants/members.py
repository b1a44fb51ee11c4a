"""The people in an event's pairs, and the names that the pairs take from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.text import pair_label
from tournaments.errors import NotFound, Refused
from tournaments.events.hidden_names import without_hidden_names
from tournaments.events.names import labels_for
from tournaments.models import Entrant, EntrantStatus, Event, PairMember

# One person in an event. Each has a name, a player of the club and a private link.
Participant = Entrant | PairMember


def departing(people: Iterable[Participant]) -> dict[str, Any]:
    """Details for the log of people whose rows are deleted. It has called them by their nicknames,
    and anonymising must still be able to tell whose those were.
    """
    nicknamed = [[each.name, each.nickname] for each in people if each.nickname]
    return {"departed": nicknamed} if nicknamed else {}


def present_members(event: Event) -> QuerySet[PairMember]:
    """Without those whom a substitute has replaced."""
    return event.pair_members.exclude(position=None).order_by("position")


def participants(event: Event) -> QuerySet[Entrant] | QuerySet[PairMember]:
    return present_members(event) if event.pairs else event.entrants.all()


def members_by_pair(
    event: Event, only: Collection[int] | None = None
) -> dict[int, list[PairMember]]:
    """The present ones, by entrant id. It is empty unless the event is in pairs."""
    return _by_pair(event, present_members(event), only)


def _by_pair(
    event: Event, members: QuerySet[PairMember], only: Collection[int] | None
) -> dict[int, list[PairMember]]:
    found = defaultdict(list)
    if event.pairs:
        for member in members if only is None else members.filter(entrant__in=only):
            found[member.entrant_id].append(member)
    return dict(found)


def replaced_members(entrant: Entrant) -> list[tuple[PairMember, list[int]]]:
    """Each with the numbers of the rounds that they played."""
    members = all_members(entrant.event, [entrant.pk]).get(entrant.pk, [])
    return [(each, rounds_noted(each)) for each in members if not each.position]


def all_members(event: Event, only: Collection[int] | None = None) -> dict[int, list[PairMember]]:
    """By entrant id: the present ones, and then those who have been replaced."""
    order = F("position").asc(nulls_last=True), "pk"
    return _by_pair(event, event.pair_members.prefetch_related("rounds").order_by(*order), only)


def rounds_noted(member: PairMember) -> list[int]:
    """For one of `all_members`."""
    return sorted(each.number for each in member.rounds.all())


def find_member(event: Event, member_id: int, entrant_id: int | None = None) -> PairMember:
    """Of any pair, or of that one."""
    present = present_members(event).select_related("entrant").filter(pk=member_id)
    if member := (present if entrant_id is None else present.filter(entrant=entrant_id)).first():
        return member
    raise NotFound(_("This event has no player %(id)s.") % {"id": member_id}, code="no_player")


def without_partner(event: Event) -> QuerySet[Entrant]:
    """Those who entered an event in pairs alone."""
    if not event.pairs:
        return event.entrants.none()
    sizes = present_members(event).order_by().values("entrant").annotate(size=Count("pk"))
    return event.entrants.filter(pk__in=sizes.filter(size=1).values("entrant")).order_by("number")


def looking_for_partner(event: Event) -> QuerySet[Entrant]:
    return without_partner(event).exclude(status=EntrantStatus.DROPPED)


def refuse_without_partner(event: Event, entrant_ids: Collection[int]) -> None:
    alone = without_partner(event).values_list("pk", flat=True)
    if found := [pk for pk in alone if pk in entrant_ids]:
        message = _("%(player)s has no partner yet. Pair them up first, under Players.")
        raise Refused(message % {"player": labels_for(event.pk, found[:1])[0]}, code="no_partner")


def pairs_online() -> Refused:
    message = _("Pairs cannot play online, where each seat is one person's. Use real tables.")
    return Refused(message, code="pairs_online")


def name_pairs(event: Event, only: Collection[int] | None = None) -> bool:
    """Bring pairs' names into line with their members'. Returns whether any changed."""
    members = members_by_pair(event, only)
    if not members:
        return False
    pairs = list(event.entrants.all() if only is None else event.entrants.filter(pk__in=only))
    typed = {pair.pk: pair.pair_name for pair in pairs}
    changed = []
    for pair in without_hidden_names(event, pairs, "pair_name"):
        names = names_of_pair(members.get(pair.pk, ()), typed[pair.pk], pair.pair_name)
        if pair.pk in members and names != (pair.name, pair.nickname):
            pair.name, pair.nickname = names
            changed.append(pair)
    Entrant.objects.bulk_update(changed, ["name", "nickname"], batch_size=500)
    return bool(changed)


def names_of_pair(members: Sequence[PairMember], own: str, shown: str) -> tuple[str, str]:
    """Its name for the desk, and a nickname if others must see something else."""
    name = pair_label(own, [each.name for each in members])
    public = pair_label(shown[: limits.NAME_LENGTH], [each.shown_name for each in members])
    return name, "" if public == name else public
