"""Forms for a round's time and place, and for naming a table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, count_field, date_field, name_field
from tournaments.events.timetable.scheduling import SLOT_FIELDS
from tournaments.models import Slot


class SlotForm(EditForm):
    name = name_field(_("Name"), required=False)
    date = date_field(_("Date"))
    time = forms.TimeField(
        label=_("Starts at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    room = name_field(_("Room"), required=False)
    game = name_field(_("Game"), required=False)
    capacity = count_field(_("Capacity"), required=False)
    cancelled = checkbox(_("This heat is cancelled"))

    def __init__(self, *args: Any, slot: Slot, **kwargs: Any) -> None:
        initial = {key: getattr(slot, key) for key in SLOT_FIELDS}
        initial["game"] = slot.game.name if slot.game else ""
        kwargs.update(initial=initial, prefix=f"slot{slot.stage.order}-{slot.position}")
        super().__init__(*args, **kwargs)


class NamedTableForm(forms.Form):
    number = count_field(_("Table number"))
    name = name_field(_("Name"), required=False)
    game = name_field(_("Game on it"), required=False)
