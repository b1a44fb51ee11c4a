"""Forms for stages, the timetable and the planner."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import count_field, name_field
from tournaments.events.stages.editing import STAGE_SETTINGS
from tournaments.models import DRAWN_FORMATS, Stage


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
