"""Signing in. Phones capitalise the first letter, so usernames match in any case."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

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
        user = find_user(username or "")
        return super().authenticate(request, user.username if user else username, password)


def attempted_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Failed attempts count against one name, however it is capitalised."""
    return str((credentials or request.POST).get("username") or "").casefold()
