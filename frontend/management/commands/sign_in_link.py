from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from frontend.common import network
from tournaments.accounts.backends import find_user
from tournaments.accounts.tokens import create_one_time_link
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand


class Command(RoundhouseCommand):
    help = "Print a link that signs a user in once, so that they can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def needs_data(self, options: dict[str, Any]) -> bool:
        return True

    def handle(self, *args: Any, **options: Any) -> None:
        user = find_user(options["username"])
        if user is None or user.is_demo:
            raise Refused(f"There is no user “{options['username']}”.")
        path = reverse("sign-in-link", args=[create_one_time_link(user)])
        self.stdout.write((settings.PUBLIC_URL or network.last_local_url()) + path)
