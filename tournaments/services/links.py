"""How a player, who has no account, comes to hold their private link."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.models import Entrant, EntrantStatus, Event, Role
from tournaments.models.fields import new_link
from tournaments.selectors.access import own_entrant
from tournaments.selectors.entrants import find_entrant
from tournaments.services.change import change
from tournaments.services.checks import confirm
from tournaments.services.entrants import (
    Person,
    confirm_namesakes,
    enter,
    fill_from_waiting_list,
    places_left,
)
from tournaments.text import name_key


def sign_up(event: Event, actor: Actor, person: Person, confirmed: Collection[str] = ()) -> Entrant:
    """The caller has checked the sign-up link."""
    with change(event, actor, role=None) as current:
        if not event.signup_open or event.finished_at:
            raise Refused(_("Sign-up for this event is closed."), code="signup_closed")
        earlier = own_entrant(event, actor)
        if earlier and name_key(earlier.name) == name_key(person.name):
            if earlier.status == EntrantStatus.DROPPED and not earlier.seats.exists():
                earlier.status = _status_on_signing_up(event)
                earlier.save()
                current.log("signed_up", by=earlier)
            return earlier
        confirm_namesakes(event, [person], confirmed)
        [entrant] = enter(event, [person], _status_on_signing_up(event))
        # A phone stays with its first player, and leaves a companion's name free to be picked.
        entrant.claimed_at = None if earlier else timezone.now()
        entrant.save()
        current.log("signed_up", by=entrant)
        if earlier:
            rates.spend(limits.COMPANIONS, earlier.pk)
        rates.spend(limits.SIGN_UPS, actor.address, within=event.pk)
        return entrant


def _status_on_signing_up(event: Event) -> EntrantStatus:
    return EntrantStatus.WAITING if places_left(event) == 0 else EntrantStatus.REGISTERED


def withdraw(event: Event, actor: Actor, confirmed: Collection[str] = ()) -> None:
    """Before checking in, a player may give up their place to the waiting list."""
    with change(event, actor, role=None) as current:
        entrant = own_entrant(event, actor)
        if entrant is None or entrant.status not in (
            EntrantStatus.REGISTERED,
            EntrantStatus.WAITING,
        ):
            raise Forbidden(_("Ask at the desk to leave the event."), code="forbidden")
        confirm(confirmed, "withdraw", _("Give up your place in this event?"))
        entrant.status = EntrantStatus.DROPPED
        entrant.save()
        current.log("withdrew", by=entrant)
        fill_from_waiting_list(current)


def claim(event: Event, actor: Actor, entrant_id: int) -> Entrant:
    """Pick one's own name after scanning the room's code. The first phone keeps it."""
    with change(event, actor, role=None) as current:
        if event.room_code not in actor.links:
            raise Forbidden(_("Scan the room's code first."), code="forbidden")
        entrant = find_entrant(event, entrant_id)
        if entrant.link in actor.links:
            return entrant
        if mine := own_entrant(event, actor):
            raise Conflict(
                _("This phone already belongs to %(player)s.") % {"player": mine.shown_name},
                code="already_claimed",
            )
        if entrant.claimed_at or entrant.bot:
            raise Conflict(
                _("Another phone has picked %(player)s. If that is you, ask at the desk.")
                % {"player": entrant.shown_name},
                code="already_claimed",
            )
        entrant.claimed_at = timezone.now()
        entrant.save()
        current.log("claimed", by=entrant)
        return entrant


def open_link(entrant: Entrant, actor: Actor) -> None:
    """Once a private link has been opened, nobody can pick that name from the list."""
    with change(entrant.event, actor, role=None) as current:
        unopened = Entrant.objects.filter(link=entrant.link, claimed_at=None)
        if unopened.update(claimed_at=timezone.now()):
            current.log("claimed", by=entrant)


def give_up_claim(event: Event, actor: Actor, confirmed: Collection[str] = ()) -> None:
    """For a player who tapped the wrong name."""
    with change(event, actor, role=None) as current:
        if entrant := own_entrant(event, actor):
            message = _("This frees the name %(player)s for another phone, and ends its old link.")
            confirm(confirmed, "give_up_claim", message % {"player": entrant.shown_name})
            _renew(entrant)
            current.revoke()
            current.log("claim_given_up", by=entrant)


def reissue_link(event: Event, actor: Actor, entrant_id: int) -> Entrant:
    """Shut out every phone that has the old link, and free the name to be picked again."""
    with change(event, actor, Role.ORGANISER) as current:
        entrant = find_entrant(event, entrant_id)
        _renew(entrant)
        current.revoke()
        current.log("link_reissued", player=entrant.shown_name)
        return entrant


def reissue_all_links(event: Event, actor: Actor, confirmed: Collection[str] = ()) -> None:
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


def _renew(entrant: Entrant) -> None:
    entrant.link, entrant.claimed_at = new_link(), None
    entrant.save()
