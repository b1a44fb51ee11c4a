"""The forms for a night and for a table."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, count_field, name_field
from tournaments.common import limits
from tournaments.models import Night, OpenTable
from tournaments.online.game_names import shown_title


def _time_field(label: Any, **options: Any) -> forms.TimeField:
    return forms.TimeField(
        label=label, widget=forms.TimeInput({"type": "time"}, "%H:%M"), **options
    )


def _picked_from(list_id: str) -> forms.TextInput:
    return forms.TextInput({"list": list_id, "autocomplete": "off"})


def _intervals() -> list[tuple[int, Any]]:
    return [
        (0, _("Does not repeat")),
        (1, _("Every week")),
        *(
            (n, ngettext("Every %(count)s week", "Every %(count)s weeks", n) % {"count": n})
            for n in range(2, limits.WEEKS_BETWEEN_NIGHTS + 1)
        ),
    ]


class _NightFields(forms.Form):
    day = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = _time_field(_("Starts at"))
    name = name_field(_("Name"), required=False)
    place = name_field(_("Venue"), required=False)


class NewNightForm(_NightFields):
    every_weeks = forms.TypedChoiceField(label=_("Repeats"), choices=_intervals, coerce=int)


class NightForm(EditForm, _NightFields):
    pass


def night_values(night: Night) -> dict[str, Any]:
    return {name: getattr(night, name) for name in NightForm.base_fields}


class _TableFields(forms.Form):
    game = name_field(_("Game"), widget=_picked_from("games"))
    fewest = count_field(_("Fewest players"), max_value=limits.TABLE_SEATS, initial=2)
    most = count_field(_("Most players"), max_value=limits.TABLE_SEATS, initial=4)
    time = _time_field(_("Starts at"), required=False, help_text=_("Empty: as soon as it can."))
    minutes = count_field(_("Length in minutes"), max_value=limits.CLOCK_MINUTES, initial=90)
    host = name_field(
        _("Host"),
        required=False,
        widget=_picked_from("players"),
        help_text=_("The host has one of the chairs. It can be left empty."),
    )
    note = forms.CharField(label=_("Note"), required=False, max_length=limits.TEXT_LENGTH)


class OfferForm(_TableFields):
    repeats = checkbox(_("Offer it on the later nights too"))


class TableForm(EditForm, _TableFields):
    pass


def table_values(table: OpenTable, labels: Mapping[int, str]) -> dict[str, Any]:
    values = {name: getattr(table, name) for name in ("fewest", "most", "time", "minutes", "note")}
    return values | {"game": shown_title(table.game), "host": labels.get(table.host_id or 0, "")}
