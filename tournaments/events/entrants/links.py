"""How a player, who has no account, comes to hold their private link."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm
from tournaments.common.text import clean_name, name_key
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events import hooks
from tournaments.events.access import entrant_of, own_entrant, own_participant
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.entering import Person, confirm_namesakes, enter
from tournaments.events.entrants.members import (
    Participant,
    find_member,
    members_by_pair,
    participants,
    without_partner,
)
from tournaments.events.entrants.overlaps import confirm_entrants_free
from tournaments.events.entrants.pairs import bring_partner
from tournaments.events.entrants.roster import NOT_YET_ARRIVED, companions_of, find_entrant
from tournaments.events.entrants.waiting_list import (
    fill_from_waiting_list,
    join_at_the_back,
    move_to,
)
from tournaments.events.names import label_of
from tournaments.models import Entrant, EntrantStatus, Event, PairMember, Player
from tournaments.models.fields import new_link


def sign_up(event: Event, actor: Actor, person: Person, confirmed: Confirmed = ()) -> Entrant:
    """The caller has checked the sign-up link."""
    with change(event, actor, role=None) as current:
        _refuse_if_closed(event)
        mine = own_entrant(event, actor)
        entrant = _signed_up_before(mine, person) if mine else None
        if entrant and person.partner and without_partner(event).filter(pk=entrant.pk).exists():
            entrant.pair_name = clean_name(person.pair_name) or entrant.pair_name
            entrant.save()
            bring_partner(current, entrant, _other_of(person, entrant), confirmed)
        if entrant and (entrant.status != EntrantStatus.DROPPED or entrant.seats.exists()):
            return entrant
        if entrant is None:
            confirm_namesakes(event, [person], confirmed, at_the_desk=False)
            [entrant] = enter(event, [person], EntrantStatus.WAITING)
            # A phone stays with its first player, and leaves a companion's name free to be picked.
            entrant.signed_up_by = mine
            if mine:
                rates.spend(limits.COMPANIONS, mine.pk)
            else:
                sender = first_person(entrant)
                sender.claimed_at = timezone.now()
                sender.save()
            rates.spend(limits.SIGN_UPS, actor.address, within=event.pk)
        current.log("signed_up", by=entrant)
        join_at_the_back(current, entrant)
        confirm_entrants_free(current, event, [entrant], confirmed, names_typed=True)
        return entrant


def sign_up_member(
    event: Event, actor: Actor, player: Player, nickname: str, confirmed: Confirmed = ()
) -> Entrant:
    """As that very player, and no namesake. The caller has checked the member's own link."""
    with change(event, actor, role=None) as current:
        entrant = own_entrant(event, Actor(links=[player.link]))
        if entrant and not entrant.has_dropped:
            return entrant
        _refuse_if_closed(event)
        if entrant.seats.exists() if entrant else event.pair_members.filter(player=player).exists():
            message = _("You have left this event. Ask at the desk to come back.")
            raise Conflict(message, code="has_left")
        if entrant is None:
            named = [Person(player.name, nickname)]
            [entrant] = enter(event, named, EntrantStatus.WAITING, as_players=False)
            person = first_person(entrant)
            person.player, person.claimed_at = player, timezone.now()
            person.save()
        current.log("signed_up", by=entrant)
        join_at_the_back(current, entrant)
        confirm_entrants_free(current, event, [entrant], confirmed)
        return entrant


def _refuse_if_closed(event: Event) -> None:
    if not event.signup_open or event.finished_at:
        raise Refused(_("Sign-up for this event is closed."), code="signup_closed")


def _signed_up_before(mine: Entrant, person: Person) -> Entrant | None:
    """The phone's own player or companion of that name."""
    name, nickname = name_key(person.name), name_key(person.nickname)
    if mine.event.pairs:
        return _pair_signed_up_before(mine, person)
    if name_key(mine.name) == name:
        return mine
    same = (each for each in mine.companions.all() if name_key(each.name) == name)
    return next((each for each in same if name_key(each.nickname) == nickname), None)


def _pair_signed_up_before(mine: Entrant, person: Person) -> Entrant | None:
    """In either order, and with or without a partner who was named only one of the times."""
    named = {name_key(each.name) for each in person.both}
    pairs = [mine, *mine.companions.all()]
    members = members_by_pair(mine.event, [each.pk for each in pairs])
    for pair in pairs:
        theirs = {name_key(each.name) for each in members.get(pair.pk, ())}
        if theirs and (theirs <= named or named <= theirs):
            return pair
    return None


def _other_of(both: Person, alone: Entrant) -> Person:
    """Of the two on a form, the one who is not on the list yet."""
    is_listed = name_key(both.name) == name_key(first_person(alone).name)
    return both.partner if is_listed and both.partner else replace(both, partner=None)


def first_person(entrant: Entrant) -> Participant:
    """The entrant, or whichever of a pair is named first."""
    return entrant.members.get(position=1) if entrant.event.pairs else entrant


def withdraw(
    event: Event, actor: Actor, confirmed: Confirmed = (), companion_id: int | None = None
) -> None:
    """Before checking in, a player may give up their place, or a companion's."""
    with change(event, actor, role=None) as current:
        entrant = own_entrant(event, actor)
        message = _("Give up your place in this event?")
        if entrant and entrant.members.filter(position=2).exists():
            message = _("Give up the place of you both? To change partners, ask at the desk.")
        if entrant and companion_id is not None:
            theirs = {each.entrant.pk: each for each in companions_of(entrant) if each.may_withdraw}
            entrant = theirs[companion_id].entrant if companion_id in theirs else None
            message = _("Take %(player)s off the list?") % {"player": entrant and label_of(entrant)}
        if entrant is None or entrant.status not in NOT_YET_ARRIVED:
            raise Forbidden(_("Ask at the desk to leave the event."))
        refuse_if_finished(event)
        confirm(confirmed, "withdraw", message)
        had_a_place = entrant.status == EntrantStatus.REGISTERED
        move_to(entrant, EntrantStatus.DROPPED)
        entrant.save()
        current.log("withdrew", by=entrant)
        if had_a_place:
            fill_from_waiting_list(current)
        hooks.entrants_changed(current, confirmed)


def claim(event: Event, actor: Actor, participant_id: int) -> Participant:
    """Pick one's own name after scanning the room's code. The first phone keeps it."""
    with change(event, actor, role=None) as current:
        if event.room_code not in actor.links:
            raise Forbidden(_("Scan the room's code first."))
        person = find_participant(event, participant_id)
        if person.link in actor.links:
            return person
        if mine := own_participant(event, actor):
            raise Conflict(
                _("This phone already belongs to %(player)s.") % {"player": own_label(mine)},
                code="already_claimed",
            )
        if person.claimed_at or entrant_of(person).bot:
            raise Conflict(
                _("Another phone has picked %(player)s. If that is you, ask at the desk.")
                % {"player": own_label(person)},
                code="already_claimed",
            )
        _take_name(current, person)
        return person


def find_participant(event: Event, participant_id: int) -> Participant:
    """By a member's id in an event in pairs, and otherwise by an entrant's."""
    return (find_member if event.pairs else find_entrant)(event, participant_id)


def own_label(person: Participant) -> str:
    return person.shown_name if isinstance(person, PairMember) else label_of(person)


def _take_name(current: Change, person: Participant) -> None:
    person.claimed_at, entrant = timezone.now(), entrant_of(person)
    with current.touching(entrants=[entrant.pk]):
        person.save(update_fields=["claimed_at"])
    current.log("claimed", by=entrant)


def open_link(event: Event, actor: Actor) -> None:
    """Once a private link has been opened, nobody can pick that name from the list."""
    with change(event, actor, role=None) as current:
        if (person := own_participant(event, actor)) and not person.claimed_at:
            _take_name(current, person)


def give_up_claim(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    """For a player who tapped the wrong name."""
    with change(event, actor, role=None) as current:
        if (person := own_participant(event, actor)) and person.link in actor.links:
            message = _("This frees the name %(player)s for another phone, and ends its old link.")
            confirm(confirmed, "give_up_claim", message % {"player": own_label(person)})
            _renew(current, person)
            current.log("claim_given_up", by=entrant_of(person))


def reissue_link(event: Event, actor: Actor, participant_id: int) -> Participant:
    """Shut out every phone that has the old link, and free the name to be picked again."""
    with change(event, actor) as current:
        person = find_participant(event, participant_id)
        _renew(current, person)
        current.log("link_reissued", player=own_label(person))
        return person


def reissue_all_links(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    """For when the laptop's address has changed, and phones no longer know whose they are."""
    with change(event, actor) as current:
        message = _("Every phone will need to pick its name again, and printed cards stop working.")
        confirm(confirmed, "reissue_all", message)
        everyone: QuerySet[Any] = participants(event)
        for person in everyone:
            person.link, person.claimed_at = new_link(), None
        everyone.bulk_update(everyone, ["link", "claimed_at"], batch_size=500)
        current.revoke()
        current.log("links_reissued")


def _renew(current: Change, person: Participant) -> None:
    person.link, person.claimed_at = new_link(), None
    person.save()
    current.revoke()
