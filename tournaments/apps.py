from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.utils.translation import gettext

from tournaments.common.translation import use_translator


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # These need the models.
        from tournaments.backups.automatic import before_migrating
        from tournaments.events.format import register_formats
        from tournaments.events.formats import BUILT_IN

        register_formats(*BUILT_IN)
        import_module("tournaments.events.brackets.opening")
        import_module("tournaments.events.timetable.commitments")
        import_module("tournaments.events.due.reseating")
        import_module("tournaments.events.fixtures.regrouping")
        import_module("tournaments.events.fixtures.withdrawing")
        import_module("tournaments.online.listeners")
        import_module("tournaments.nights.commitments")
        import_module("tournaments.nights.people")
        import_module("tournaments.reminders.mail.people")

        use_translator(gettext)
        pre_migrate.connect(before_migrating, sender=self)
