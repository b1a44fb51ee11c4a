"""Getting back into an account by e-mail."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.tokens import create_one_time_link, withdraw_one_time_links
from tournaments.common import limits
from tournaments.errors import Refused
from tournaments.models import OneTimeLink, User

LINK_LIFETIME = timedelta(hours=1)


@transaction.atomic
def count_request(typed: str, address: str) -> None:
    """Whether or not there is such an account, so that a refusal gives nothing away."""
    rates.spend(limits.PASSWORD_RESETS_FROM_ADDRESS, address)
    rates.spend(limits.PASSWORD_RESETS_FOR_NAME, typed.casefold())


def links_for(typed: str) -> list[tuple[User, str]]:
    """A new link for each account that has this name or address, and has an address."""
    named = Q(username__iexact=User.normalize_username(typed)) | Q(email__iexact=typed)
    users = User.objects.filter(named, is_active=True, is_demo=False).exclude(email="")
    unused = OneTimeLink.objects.filter(expires_at__gt=timezone.now())
    return [
        (user, create_one_time_link(user, LINK_LIFETIME))
        for user in users.order_by("pk")
        # One account can be asked for in several spellings.
        if unused.filter(user=user).count() < limits.PASSWORD_RESETS_FOR_NAME.most
    ]


def set_address(user: User, address: str, password: str) -> None:
    """It takes the password, or anyone at a signed-in laptop could make the account theirs."""
    rates.spend(limits.WRONG_PASSWORDS_FOR_NAME, user.username.casefold())
    if not user.check_password(password):
        raise Refused(_("That is not your password."), code="wrong_password")
    with transaction.atomic():
        user.email = address
        user.save(update_fields=["email"])
        withdraw_one_time_links(user)
