"""What the built-in games' forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models import Event, Pace, Stage, StandInRule

LEVELS = [("easy", _("Easy")), ("normal", _("Normal")), ("hard", _("Hard"))]
_OF_STAGE = ("pace", "stand_in_rule", "no_show_minutes")


def switch(label: Any, help_text: Any = "", **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, **options)


def whole(label: Any, initial: int, low: int, high: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=low, max_value=high, **options
    )


class SeatsForm(forms.Form):
    """Who plays a quick game. Each game adds `bots`, with its own table sizes."""

    name = forms.CharField(label=_("Your name"), required=False, max_length=limits.NAME_LENGTH)
    friends = whole(_("Friends to invite"), 0, 0, 7, help_text=_("You get a link to share."))
    level = forms.ChoiceField(label=_("Bots' level"), choices=LEVELS, initial="easy")

    @staticmethod
    def kinds(data: dict[str, Any]) -> list[str]:
        return ["human"] * int(1 + data["friends"]) + [data["level"]] * int(data["bots"])


class OnlineTablesForm(forms.Form):
    """How an event's online tables are run. Each game adds `online`, in its own words."""

    pace = forms.ChoiceField(label=_("Bots play at"), choices=Pace.choices)
    stand_in_rule = forms.ChoiceField(
        label=_("If a bot finishes for someone"), choices=StandInRule.choices
    )
    no_show_minutes = whole(_("Minutes to wait for latecomers"), 5, 1, limits.CLOCK_MINUTES)
    voice_url = forms.CharField(
        label=_("Link for voice chat"), required=False, max_length=limits.TEXT_LENGTH
    )

    @staticmethod
    def table_settings(data: dict[str, Any]) -> dict[str, Any]:
        return {key: data[key] for key in (*_OF_STAGE, "voice_url")} | {
            "online": bool(data["online"])
        }

    @staticmethod
    def table_initial(event: Event, stage: Stage) -> dict[str, Any]:
        return {key: getattr(stage, key) for key in _OF_STAGE} | {
            "online": "1" if stage.online else "",
            "voice_url": event.voice_url,
        }
