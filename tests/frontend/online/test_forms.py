"""The forms that are made from a game's own options."""

import sys
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

from frontend.online.forms import OptionsForm, event_form, quick_form, whole
from tournaments.online.hosted_game import HostedGame
from tournaments.online.hosting import Hosting


def game_with(*names):
    fields = {name: whole(name, 1, 0, 99) for name in names}
    form = type("SampleForm", (OptionsForm,), fields)
    return type("Sample", (HostedGame,), {"name": "empire-builder", "options_form": form})()


@pytest.mark.parametrize("make", [quick_form, event_form])
def test_a_time_bank_is_drawn_with_the_options_and_is_not_one_of_them(make):
    form = make(game_with("target", "bank_minutes"))
    assert [field.name for field in form(initial={}).option_fields()] == ["target", "bank_minutes"]
    typed = {"target": 50, "bank_minutes": 20}
    assert (form.options(typed), form.hosting(typed)) == ({"target": 50}, Hosting(bank_minutes=20))


def test_an_option_with_the_name_of_another_field_stops_the_start(settings, monkeypatch):
    settings.GAME_APPS = ["sample"]
    monkeypatch.setitem(sys.modules, "sample.game", SimpleNamespace(GAME=game_with("level")))
    with pytest.raises(ImproperlyConfigured, match="level"):
        apps.get_app_config("frontend").ready()
