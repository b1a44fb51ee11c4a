from typing import Any

from django.conf import settings
from django.urls import reverse

from frontend.common import network
from tournaments.accounts.clubs import needs_set_up
from tournaments.accounts.tokens import create_one_time_link
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand


class Command(RoundhouseCommand):
    help = "Print the link that creates the first account and club."

    def handle(self, *args: Any, **options: Any) -> None:
        if not needs_set_up():
            raise Refused("Roundhouse is set up already. For a lost password, use sign_in_link.")
        path = reverse("set-up", args=[create_one_time_link(None)])
        self.stdout.write((settings.PUBLIC_URL or network.last_local_url()) + path)
