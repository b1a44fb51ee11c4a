"""A member's asking for reminders, confirming their address, and stopping them."""

import re
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.encoding import punycode
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.errors import NotFound, Refused
from tournaments.members.links import acting_member
from tournaments.models import Club, League, NoticeState, Recipient
from tournaments.reminders import outbox
from tournaments.reminders.mail.finding import news_for_members
from tournaments.reminders.news import Kind
from tournaments.workers.broker import request_task

LINK_LIFETIME = timedelta(days=3)
# Narrower than the standard: no quoting, encoded words, routes or bare IP addresses.
_PLAIN_ADDRESS = re.compile(r"[\w.+'=&-]+@[a-z0-9.-]+", re.ASCII)


def why_no_mail(club: Club) -> str:
    """Empty if the club's members can have reminders."""
    if club.is_demo:
        return _("The demo club sends no e-mail.")
    if not settings.EMAIL_HOST:
        return _(
            "This Roundhouse has not been set up to send e-mail, so it has no reminders. "
            "Whoever runs it can change that."
        )
    return ""


def own_subscription(club: Club, actor: Actor, player_id: int) -> Recipient | None:
    """Only the member's own link will do."""
    return _in_force().filter(player=acting_member(club, actor, player_id)).first()


def masked_address(subscription: Recipient) -> str:
    """Enough for its owner to know it. Organisers can open any member's link, too."""
    mailbox, _at, domain = subscription.address.partition("@")
    return f"{mailbox[: min(2, len(mailbox) // 2)]}…@{domain}"


def _in_force() -> QuerySet[Recipient]:
    return Recipient.objects.exclude(player=None).exclude(pk__in=lapsed_requests())


def lapsed_requests() -> QuerySet[Recipient]:
    return Recipient.objects.filter(confirmed=False, given_at__lt=timezone.now() - LINK_LIFETIME)


@transaction.atomic
def subscribe(club: Club, actor: Actor, player_id: int, address: str, language: str) -> Recipient:
    """Mails a link to confirm the address, unless that is done. An empty one keeps the old."""
    # The lock under which a link is revoked, which ends its reminders.
    League.objects.select_for_update(no_key=True).filter(club=club).first()
    player = acting_member(club, actor, player_id)
    if reason := why_no_mail(club):
        raise Refused(reason, code="no_mail")
    recipient = Recipient.objects.filter(player=player).first()
    recipient = recipient or Recipient(club=club, player=player)
    address = _checked(address or recipient.address)
    recipient.language = language
    if recipient.confirmed and recipient.address == address:
        recipient.save(update_fields=["language"])
        return recipient
    rates.spend(limits.REMINDER_LINKS_FOR_MEMBER, player.pk)
    rates.spend(limits.REMINDER_LINKS_TO_MAILBOX, address.casefold())
    rates.spend(limits.REMINDER_LINKS_FOR_CLUB, club.pk)
    recipient.confirmed = False
    outbox.start_afresh(recipient, address)
    recipient.notices.create(
        key=confirmation_key(recipient), state=NoticeState.WAITING, due_at=recipient.given_at
    )
    transaction.on_commit(lambda: request_task("tournaments.send_reminders"))
    return recipient


def confirmation_key(recipient: Recipient) -> str:
    return f"address:{recipient.link}"


def _checked(typed: str) -> str:
    mailbox, _at, domain = typed.strip().rpartition("@")
    try:
        address = f"{mailbox}@{punycode(domain[: limits.CONTACT_LENGTH]).lower()}"
        validate_email(address)
    except (UnicodeError, ValidationError):
        address = ""
    if len(address) > limits.CONTACT_LENGTH or not _PLAIN_ADDRESS.fullmatch(address):
        raise Refused(_("Give one e-mail address, such as name@example.org."), code="bad_address")
    return address


def subscription_by_link(link: str) -> Recipient | None:
    return _in_force().select_related("club").filter(link=link).first()


def spent_link() -> NotFound:
    message = _("This link has expired or been replaced. Ask for reminders again on your page.")
    return NotFound(message, code="link_spent")


@transaction.atomic
def confirm_address(link: str) -> None:
    """Pairings that they have already are not news, though a date that is near still is."""
    newly = _in_force().filter(link=link, confirmed=False).update(confirmed=True)
    if (recipient := subscription_by_link(link)) is None:
        raise spent_link()
    if newly and (player := recipient.player_id):
        news = news_for_members(recipient.club, [player])[player]
        outbox.record({recipient: news}, skipping=(Kind.PAIRED, Kind.CHALLENGED, Kind.PLACE))


def unsubscribe(club: Club, actor: Actor, player_id: int) -> None:
    """The address is forgotten."""
    Recipient.objects.filter(player=acting_member(club, actor, player_id)).delete()


def unsubscribe_by_link(link: str) -> None:
    Recipient.objects.filter(link=link).exclude(player=None).delete()


def count_subscribers(club: Club) -> int:
    return club.recipients.filter(confirmed=True).exclude(player=None).count()
