"""How a player, who has no account, comes to hold their private link."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm
from tournaments.common.text import name_key
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events import hooks
from tournaments.events.access import own_entrant
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.entering import Person, confirm_namesakes, enter
from tournaments.events.entrants.roster import NOT_YET_ARRIVED, companions_of, find_entrant
from tournaments.events.entrants.waiting_list import (
    fill_from_waiting_list,
    join_at_the_back,
    move_to,
)
from tournaments.events.names import label_of
from tournaments.models import Entrant, EntrantStatus, Event
from tournaments.models.fields import new_link


def sign_up(event: Event, actor: Actor, person: Person, confirmed: Confirmed = ()) -> Entrant:
    """The caller has checked the sign-up link."""
    with change(event, actor, role=None) as current:
        if not event.signup_open or event.finished_at:
            raise Refused(_("Sign-up for this event is closed."), code="signup_closed")
        mine = own_entrant(event, actor)
        entrant = _signed_up_before(mine, person) if mine else None
        if entrant and (entrant.status != EntrantStatus.DROPPED or entrant.seats.exists()):
            return entrant
        if entrant is None:
            confirm_namesakes(event, [person], confirmed)
            [entrant] = enter(event, [person], EntrantStatus.WAITING)
            # A phone stays with its first player, and leaves a companion's name free to be picked.
            entrant.signed_up_by, entrant.claimed_at = mine, None if mine else timezone.now()
            if mine:
                rates.spend(limits.COMPANIONS, mine.pk)
            rates.spend(limits.SIGN_UPS, actor.address, within=event.pk)
        current.log("signed_up", by=entrant)
        join_at_the_back(current, entrant)
        return entrant


def _signed_up_before(mine: Entrant, person: Person) -> Entrant | None:
    """The phone's own player or companion of that name."""
    name, nickname = name_key(person.name), name_key(person.nickname)
    if name_key(mine.name) == name:
        return mine
    same = (each for each in mine.companions.all() if name_key(each.name) == name)
    return next((each for each in same if name_key(each.nickname) == nickname), None)


def withdraw(
    event: Event, actor: Actor, confirmed: Confirmed = (), companion_id: int | None = None
) -> None:
    """Before checking in, a player may give up their place, or a companion's."""
    with change(event, actor, role=None) as current:
        entrant = own_entrant(event, actor)
        message = _("Give up your place in this event?")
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


def claim(event: Event, actor: Actor, entrant_id: int) -> Entrant:
    """Pick one's own name after scanning the room's code. The first phone keeps it."""
    with change(event, actor, role=None) as current:
        if event.room_code not in actor.links:
            raise Forbidden(_("Scan the room's code first."))
        entrant = find_entrant(event, entrant_id)
        if entrant.link in actor.links:
            return entrant
        if mine := own_entrant(event, actor):
            raise Conflict(
                _("This phone already belongs to %(player)s.") % {"player": label_of(mine)},
                code="already_claimed",
            )
        if entrant.claimed_at or entrant.bot:
            raise Conflict(
                _("Another phone has picked %(player)s. If that is you, ask at the desk.")
                % {"player": label_of(entrant)},
                code="already_claimed",
            )
        entrant.claimed_at = timezone.now()
        with current.touching(entrants=[entrant.pk]):
            entrant.save(update_fields=["claimed_at"])
        current.log("claimed", by=entrant)
        return entrant


def open_link(entrant: Entrant, actor: Actor) -> None:
    """Once a private link has been opened, nobody can pick that name from the list."""
    with change(entrant.event, actor, role=None) as current:
        unopened = Entrant.objects.filter(link=entrant.link, claimed_at=None)
        if unopened.exists():
            with current.touching(entrants=[entrant.pk]):
                unopened.update(claimed_at=timezone.now())
            current.log("claimed", by=entrant)


def give_up_claim(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    """For a player who tapped the wrong name."""
    with change(event, actor, role=None) as current:
        if entrant := own_entrant(event, actor):
            message = _("This frees the name %(player)s for another phone, and ends its old link.")
            confirm(confirmed, "give_up_claim", message % {"player": label_of(entrant)})
            _renew(current, entrant)
            current.log("claim_given_up", by=entrant)


def reissue_link(event: Event, actor: Actor, entrant_id: int) -> Entrant:
    """Shut out every phone that has the old link, and free the name to be picked again."""
    with change(event, actor) as current:
        entrant = find_entrant(event, entrant_id)
        _renew(current, entrant)
        current.log("link_reissued", player=label_of(entrant))
        return entrant


def reissue_all_links(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    """For when the laptop's address has changed, and phones no longer know whose they are."""
    with change(event, actor) as current:
        message = _("Every phone will need to pick its name again, and printed cards stop working.")
        confirm(confirmed, "reissue_all", message)
        entrants = list(event.entrants.all())
        for entrant in entrants:
            entrant.link, entrant.claimed_at = new_link(), None
        Entrant.objects.bulk_update(entrants, ["link", "claimed_at"], batch_size=500)
        current.revoke()
        current.log("links_reissued")


def _renew(current: Change, entrant: Entrant) -> None:
    entrant.link, entrant.claimed_at = new_link(), None
    entrant.save()
    current.revoke()
