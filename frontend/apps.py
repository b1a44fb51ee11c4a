from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


class FrontendConfig(AppConfig):
    name = "frontend"

    def ready(self) -> None:
        # These need the models.
        from frontend.online.forms import taken_names
        from tournaments.online.hosted_game import register_game

        for app in settings.GAME_APPS:
            game = import_module(f"{app}.game").GAME
            if taken := sorted(taken_names().intersection(game.options_form.base_fields)):
                raise ImproperlyConfigured(f"{app} must give its option “{taken[0]}” another name.")
            register_game(game)
