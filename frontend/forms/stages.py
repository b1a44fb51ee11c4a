"""Forms for stages, the timetable and the planner."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.editing import EditForm
from frontend.forms.fields import count_field, date_field, name_field
from tournaments import limits
from tournaments.models import DRAWN_FORMATS, Slot, Stage
from tournaments.services.stages import STAGE_SETTINGS
from tournaments.services.timetable import SLOT_FIELDS


class StageForm(EditForm):
    name = name_field(_("Name"), required=False)
    format = forms.ChoiceField(
        label=_("Seating"), choices=[(each.value, each.label) for each in DRAWN_FORMATS]
    )
    smallest_table = count_field(_("Smallest table"), 2)
    largest_table = count_field(_("Largest table"), 2)
    preferred_table = count_field(
        _("Preferred table"), 2, required=False, help_text=_("If empty, the largest.")
    )
    max_tables = count_field(
        _("Most tables"), required=False, help_text=_("Such as your copies of the game.")
    )
    planned_rounds = count_field(_("Rounds planned"), required=False)
    closeness_first = forms.BooleanField(
        label=_("In Swiss rounds, closeness in rank matters more than avoiding a rematch"),
        required=False,
    )
    choose_seats = forms.BooleanField(
        label=_("Players choose their seats in rank order"), required=False
    )
    return_leg = forms.BooleanField(
        label=_("With a return leg: each two meet twice"), required=False
    )
    advance_per_table = count_field(_("From each table"), required=False)
    advance_top = count_field(_("Players in all"), 2, required=False)

    def __init__(self, *args: Any, stage: Stage, **kwargs: Any) -> None:
        initial = {key: getattr(stage, key) for key in STAGE_SETTINGS}
        kwargs.update(initial=initial, prefix=f"stage{stage.order}")
        super().__init__(*args, **kwargs)
        if stage.is_switching:
            self.fields = {key: self.fields[key] for key in ("name", "advance_top")}


class SlotForm(EditForm):
    name = name_field(_("Name"), required=False)
    date = date_field(_("Date"))
    time = forms.TimeField(
        label=_("Starts at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    room = name_field(_("Room"), required=False)
    game = name_field(_("Game"), required=False)
    capacity = count_field(_("Capacity"), required=False)
    cancelled = forms.BooleanField(label=_("This heat is cancelled"), required=False)

    def __init__(self, *args: Any, slot: Slot, **kwargs: Any) -> None:
        initial = {key: getattr(slot, key) for key in SLOT_FIELDS}
        initial["game"] = slot.game.name if slot.game else ""
        kwargs.update(initial=initial, prefix=f"slot{slot.stage.order}-{slot.position}")
        super().__init__(*args, **kwargs)


class NamedTableForm(forms.Form):
    number = count_field(_("Table number"))
    name = name_field(_("Name"), required=False)
    game = name_field(_("Game on it"), required=False)


class CopyForm(forms.Form):
    prefix = "copy"
    name = name_field(_("Name of the new event"))
    date = date_field(_("Its date"))
    players = forms.BooleanField(
        label=_("With the same players, not yet checked in"), required=False
    )


class PlannerForm(forms.Form):
    names = forms.CharField(
        label=_("Players"),
        max_length=limits.PLANNER_PLAYERS * (limits.NAME_LENGTH + 2),
        widget=forms.Textarea({"rows": 10}),
        help_text=_("One name on each line. Or just type how many there are."),
    )
    smallest_table = count_field(_("Smallest table"), 2, initial=3)
    largest_table = count_field(_("Largest table"), 2, initial=4)
    rounds = count_field(_("Rounds"), initial=4)
