"""The forms that set up a quick game or an event. Each is a game's options, and more."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import name_field
from games import registry
from tournaments.common import limits
from tournaments.events.stages.rules import current_stage
from tournaments.models import Event, Pace, StandInRule
from tournaments.online.hosted_game import HostedGame
from tournaments.online.hosting import HOSTING_OPTION, GameSettings, Hosting, game_options

LEVELS = [("easy", _("Easy")), ("normal", _("Normal")), ("hard", _("Hard"))]
_HOSTING = tuple(Hosting.__dataclass_fields__)
_OF_STAGE = ("pace", "stand_in_rule", "no_show_minutes")


def whole(label: Any, initial: int, low: int, high: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=low, max_value=high, **options
    )


class OptionsForm(forms.Form):
    """A game's options. Unless it says otherwise, each field is the option of that name."""

    @classmethod
    def options(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        return {name: data[name] for name in cls._own_names() if name not in _HOSTING}

    @classmethod
    def values(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        """The inverse of `options`."""
        return dict(options)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._own_names()]

    @classmethod
    def _own_names(cls) -> list[str]:
        return [name for name in cls.base_fields if name not in taken_names()]

    @staticmethod
    def hosting(data: Mapping[str, Any]) -> Hosting | None:
        """A game that takes turns may have fields for any of these, such as a time bank."""
        chosen = {name: data[name] for name in _HOSTING if name in data}
        return Hosting(**chosen) if chosen else None


class SeatsForm(forms.Form):
    name = name_field(_("Your name"), required=False)
    friends = whole(_("Friends to invite"), 0, 0, 7, help_text=_("You get a link to share."))
    level = forms.ChoiceField(label=_("Bots' level"), choices=LEVELS, initial="easy")


class EventForm(OptionsForm, EditForm):
    """How an event's tables are run."""

    online = forms.ChoiceField(
        label=_("Played"), choices=[("", _("On cardboard")), ("1", _("Online"))], required=False
    )
    pace = forms.ChoiceField(label=_("Bots play at"), choices=Pace.choices)
    stand_in_rule = forms.ChoiceField(
        label=_("If a bot finishes for someone"), choices=StandInRule.choices
    )
    no_show_minutes = whole(_("Minutes to wait for latecomers"), 5, 1, limits.CLOCK_MINUTES)
    voice_url = forms.CharField(
        label=_("Link for voice chat"), required=False, max_length=limits.TEXT_LENGTH
    )

    @classmethod
    def settings(cls, data: Mapping[str, Any]) -> GameSettings:
        return GameSettings(
            online=bool(data["online"]),
            options=cls.options(data),
            hosting=cls.hosting(data) or Hosting(),
            **{key: data[key] for key in (*_OF_STAGE, "voice_url")},
        )

    @classmethod
    def stored(cls, event: Event, game: HostedGame) -> dict[str, Any]:
        stage = current_stage(event)
        initial = {key: getattr(stage, key) for key in _OF_STAGE}
        if stage.engine == game.name:
            initial |= cls.values(game_options(stage)) | stage.options.get(HOSTING_OPTION, {})
        return initial | {"online": "1" if stage.online else "", "voice_url": event.voice_url}


class BotsForm(forms.Form):
    count = whole(_("Bots"), 1, 1, limits.BOTS_AT_ONCE)
    level = forms.ChoiceField(label=_("Level"), choices=LEVELS, initial="normal")


def taken_names() -> set[str]:
    """The fields that are shown beside a game's own, whose names it therefore cannot use."""
    return {"bots", *SeatsForm.base_fields, *EventForm.base_fields}


def quick_form(game: HostedGame) -> Any:
    seats = registry.engine(game.name).seat_counts
    sizes = {"fewest": seats[0], "most": seats[-1]}
    help_text = gettext("A table seats %(fewest)s to %(most)s in all.") % sizes
    bots = whole(_("Bots"), game.first_bots, 0, seats[-1] - 1, help_text=help_text)
    return type("QuickForm", (game.options_form, SeatsForm), {"bots": bots})


def event_form(game: HostedGame) -> type[EventForm]:
    own: type[EventForm] = game.event_form or type("Form", (game.options_form, EventForm), {})
    return own
