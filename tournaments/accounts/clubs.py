"""Clubs, their members and invitations."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor, allows, require, role_in
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm, required_name
from tournaments.common.text import name_order
from tournaments.common.time_zones import time_zones
from tournaments.db.slugs import free_slug
from tournaments.errors import Forbidden, NotFound, Refused
from tournaments.models import Club, Event, Invitation, League, Membership, Role, User

INVITATION_LIFETIME = timedelta(days=7)


def needs_set_up() -> bool:
    """True until the owner of a real club has a password."""
    owners = Membership.objects.filter(role=Role.OWNER, club__is_demo=False)
    return not owners.exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def clubs_of(actor: Actor) -> QuerySet[Club]:
    if actor.user is None:
        return Club.objects.none()
    return Club.objects.filter(memberships__user=actor.user)


def listed_clubs(actor: Actor) -> list[Club]:
    return sorted(clubs_of(actor), key=lambda club: (club.is_demo, name_order(club.name), club.pk))


def find_club(actor: Actor, slug: str, role: Role = Role.SCORER) -> Club:
    if club := clubs_of(actor).filter(slug=slug).first():
        require(role_in(club.pk, actor), role)
        return club
    raise NotFound(_("You belong to no such club."), code="no_club")


def organised_club(actor: Actor, slug: str | None) -> Club:
    """The club with this slug, or else the only one whose events the actor may create."""
    if slug:
        return find_club(actor, slug)
    clubs = [
        club for club in listed_clubs(actor) if allows(role_in(club.pk, actor), Role.ORGANISER)
    ]
    if not clubs:
        raise Forbidden(_("Only a club's organisers can do that."))
    if len(clubs) > 1:
        slugs = ", ".join(club.slug for club in clubs)
        raise Refused(_("Name the club: %(clubs)s.") % {"clubs": slugs}, code="which_club")
    return clubs[0]


def only_club(named: str | None = None) -> Club:
    """For commands: the club with this slug or name, or else the only one, made if need be."""
    if named is not None:
        clubs = list(Club.objects.filter(slug=named) or Club.objects.filter(name__iexact=named))
        if not clubs:
            raise NotFound(_("There is no club called “%(name)s”.") % {"name": named})
    else:
        clubs = list(Club.objects.filter(is_demo=False))
    if len(clubs) > 1:
        slugs = ", ".join(sorted(club.slug for club in clubs))
        raise Refused(_("Choose a club with --club: %(clubs)s.") % {"clubs": slugs})
    return clubs[0] if clubs else _new_club(_("My club"))


def _new_club(name: str) -> Club:
    return Club.objects.create(name=required_name(name), slug=free_slug(Club, name))


def make_owner(club: Club, user: User) -> None:
    _keep_demo_apart(user, club)
    Membership.objects.update_or_create(club=club, user=user, defaults={"role": Role.OWNER})


@transaction.atomic
def create_club(user: User, name: str, browser_zone: str = "") -> Club:
    club = _new_club(name)
    _suggest_zone(club, browser_zone)
    make_owner(club, user)
    rates.spend(limits.NEW_CLUBS, user.pk)
    return club


def set_up(user: User, club_name: str, browser_zone: str = "") -> Club:
    """Give the first owner a club, adopting the one that a command made."""
    club = Club.objects.filter(is_demo=False).order_by("pk").first() or _new_club(club_name)
    club.name = required_name(club_name)
    club.save()
    _suggest_zone(club, browser_zone)
    make_owner(club, user)
    return club


def _suggest_zone(club: Club, zone: str) -> None:
    """Nobody typed it, so one that is not known here is no reason to refuse the club."""
    if zone in time_zones() and not club.time_zone:
        club.time_zone = zone
        club.save(update_fields=["time_zone"])


def staff_of(club: Club) -> list[Membership]:
    staff = club.memberships.select_related("user")
    return sorted(staff, key=lambda each: name_order(each.user.username))


def rename_club(club: Club, actor: Actor, name: str) -> None:
    require(role_in(club.pk, actor), Role.OWNER)
    club.name = required_name(name)
    club.save(update_fields=["name"])


def invite(club: Club, actor: Actor, role: Role) -> Invitation:
    require(role_in(club.pk, actor), Role.OWNER)
    if club.is_demo or actor.user is None:
        raise Forbidden(_("The demo club cannot invite anyone."), code="demo")
    # Each new account takes an invitation, so this is the limit on those too.
    rates.spend(limits.INVITATIONS, actor.address)
    expires_at = timezone.now() + INVITATION_LIFETIME
    return club.invitations.create(role=role, created_by=actor.user, expires_at=expires_at)


def withdraw_invitation(
    club: Club, actor: Actor, invitation_id: int, confirmed: Confirmed = ()
) -> None:
    require(role_in(club.pk, actor), Role.OWNER)
    if invitation := club.invitations.filter(pk=invitation_id).first():
        message = _("Withdraw this invitation? Its link will stop working for whoever has it.")
        confirm(confirmed, "withdraw_invitation", message)
        invitation.delete()


def open_invitations(**where: object) -> QuerySet[Invitation]:
    unexpired = Invitation.objects.filter(expires_at__gt=timezone.now(), **where)
    return unexpired.select_related("club").order_by("pk")


def find_invitation(link: str) -> Invitation:
    if invitation := open_invitations(link=link).first():
        return invitation
    raise _spent_invitation()


def _spent_invitation() -> NotFound:
    return NotFound(
        _("This invitation has been used or has expired. Ask for a new one."), code="link_spent"
    )


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    _keep_demo_apart(user, invitation.club)
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise _spent_invitation()
    if not allows(role_in(invitation.club_id, Actor(user)), Role(invitation.role)):
        Membership.objects.update_or_create(
            club=invitation.club, user=user, defaults={"role": invitation.role}
        )


@transaction.atomic
def set_role(
    club: Club, actor: Actor, user_id: int, role: Role | None, confirmed: Confirmed = ()
) -> None:
    """Change a member's role or, with None, remove them."""
    # Locked, or two owners could each remove the other.
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    require(role_in(club.pk, actor), Role.OWNER)
    membership = club.memberships.filter(user_id=user_id).first()
    if membership is None:
        raise NotFound(_("That person is not in this club."), code="no_member")
    if role != Role.OWNER:
        if not club.memberships.filter(role=Role.OWNER).exclude(user_id=user_id).exists():
            raise Refused(_("A club needs an owner. Make someone else an owner first."))
        _confirm_loss(membership, actor, role, confirmed)
        club.invitations.filter(created_by_id=user_id).delete()
    if role is None:
        membership.delete()
    else:
        membership.role = role
        membership.save()
    recheck_sockets([club])


def _confirm_loss(
    membership: Membership, actor: Actor, role: Role | None, confirmed: Confirmed
) -> None:
    """Asks only about what this owner could not put back by choosing the old role again."""
    user = membership.user
    invited = open_invitations(club=membership.club, created_by=user).exists()
    also = [_("The invitations that %(name)s made will stop working.") % {"name": user.username}]
    if user == actor.user:
        code = "step_down"
        message = _("Stop being an owner of this club? Only another owner can make you one again.")
    elif role is None:
        code = "remove_member"
        message = _("Remove %(name)s from the club? They will need a new invitation to come back.")
    elif invited:
        code, message = "withdraw_invitation", _("Change the role of %(name)s?")
    else:
        return
    confirm(confirmed, code, message % {"name": user.username}, also if invited else ())


def recheck_sockets(clubs: Iterable[Club]) -> None:
    for model in (League, Event):
        model.objects.filter(club__in=clubs).update(access_version=F("access_version") + 1)


def recheck_sockets_of(user: User) -> None:
    recheck_sockets(Club.objects.filter(memberships__user=user))


def _keep_demo_apart(user: User, club: Club) -> None:
    """The demo's sign-in has no password, so it must lead nowhere else."""
    if user.is_demo and not club.is_demo:
        raise Forbidden(_("The demo's account reaches the demo club only."), code="demo")
