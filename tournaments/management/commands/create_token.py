from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser
from django.db import transaction

from tournaments.accounts.backends import find_user
from tournaments.accounts.clubs import make_owner, only_club
from tournaments.accounts.tokens import create_token
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand
from tournaments.models import User


class Command(RoundhouseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--owner",
            action="store_true",
            help="first make the user, created if need be, an owner of the club",
        )
        parser.add_argument("--club", help="the club's slug or name, if there are several")

    def needs_data(self, options: dict[str, Any]) -> bool:
        return not options["owner"]

    def handle(self, *args: Any, **options: Any) -> None:
        username = options["username"]
        with transaction.atomic():
            user = find_user(username)
            if options["owner"]:
                user = user or _new_user(username)
                make_owner(only_club(options["club"]), user)
            if user is None:
                raise Refused(f"There is no user “{username}”. Add --owner to create one.")
            token = create_token(user, "Command line")
        self.stdout.write(token)


def _new_user(username: str) -> User:
    user = User(username=username)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None
    user.save()
    return user
