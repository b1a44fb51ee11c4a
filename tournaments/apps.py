from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.utils.translation import gettext

from tournaments.common.translation import use_translator


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.backups.automatic import before_migrating  # It needs the models.

        use_translator(gettext)
        pre_migrate.connect(before_migrating, sender=self)
