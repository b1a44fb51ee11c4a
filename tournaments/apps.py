from django.apps import AppConfig
from django.utils.translation import gettext

from tournaments.i18n import use_translator


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        use_translator(gettext)
