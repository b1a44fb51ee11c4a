"""Signing in. Phones capitalise the first letter, so usernames match in any case."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db import transaction
from django.http import HttpRequest

from tournaments.accounts import rates
from tournaments.common import limits
from tournaments.models import User


def find_user(username: str) -> User | None:
    return User.objects.filter(username__iexact=User.normalize_username(username)).first()


class AnyCaseBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """django-axes, which comes first, stops one address from using up a name's attempts."""
        address = rates.address_of(request.META.get("REMOTE_ADDR", "")) if request else ""
        counts = [
            (limits.WRONG_PASSWORDS_FROM_ADDRESS, address),
            (limits.WRONG_PASSWORDS_FOR_NAME, _counted_name(username or "")),
        ]
        with transaction.atomic():
            for rate, subject in counts:
                rates.spend(rate, subject)
        named = find_user(username or "")
        user = super().authenticate(request, named.username if named else username, password)
        for rate, subject in counts if user else ():
            rates.refund(rate, subject)
        return user


def attempted_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    return _counted_name(str((credentials or request.POST).get("username") or ""))


def _counted_name(username: str) -> str:
    """Failed attempts count against one name, however it is capitalised."""
    # PostgreSQL's match goes by upper case, in which a dotless ı is an I.
    return User.normalize_username(username).upper().casefold()
