from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class FrontendConfig(AppConfig):
    name = "frontend"

    def ready(self) -> None:
        from tournaments.online.hosted_game import register_game  # It needs the models.

        for app in settings.GAME_APPS:
            register_game(import_module(f"{app}.game").GAME)
