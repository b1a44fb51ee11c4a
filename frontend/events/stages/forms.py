"""A stage's settings."""

from collections.abc import Iterator
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic.fields import FieldInfo

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, count_field, name_field
from tournaments.events.format import FORMATS, format_of, formats_to_choose, setting_fields
from tournaments.events.stages.editing import settings_of
from tournaments.models import Stage


def _format_choices() -> list[tuple[str, Any]]:
    return [(name, each.title) for name, each in formats_to_choose().items()]


def _field(setting: FieldInfo) -> forms.Field:
    label = gettext(setting.description or "")
    if words := get_args(setting.annotation):
        return forms.ChoiceField(label=label, choices=[(word, gettext(word)) for word in words])
    if setting.annotation is bool:
        return checkbox(label)
    return forms.IntegerField(label=label)


class StageForm(EditForm):
    name = name_field(_("Name"), required=False)
    format = forms.ChoiceField(label=_("Seating"), choices=_format_choices)
    smallest_table = count_field(_("Smallest table"), 2)
    largest_table = count_field(_("Largest table"), 2)
    preferred_table = count_field(
        _("Preferred table"), 2, required=False, help_text=_("If empty, the largest.")
    )
    max_tables = count_field(
        _("Most tables"), required=False, help_text=_("Such as your copies of the game.")
    )
    planned_rounds = count_field(_("Rounds planned"), required=False)
    choose_seats = checkbox(_("Players choose their seats in rank order"))
    groups = count_field(
        _("Groups"), 2, required=False, help_text=_("If empty, everyone plays in one field.")
    )
    advance_per_group = count_field(_("From each group"), required=False)
    advance_per_table = count_field(_("From each table"), required=False)
    advance_top = count_field(_("Players in all"), 2, required=False)

    def __init__(self, *args: Any, stage: Stage, **kwargs: Any) -> None:
        kwargs.update(initial=settings_of(stage), prefix=f"stage{stage.order}")
        super().__init__(*args, **kwargs)
        self.fields |= {name: _field(setting) for name, setting in setting_fields().items()}
        if format_of(stage).runs_itself:
            self.fields = {key: self.fields[key] for key in ("name", "advance_top")}

    def format_fields(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        """Each of the formats' own settings, with the names of the formats that have it."""
        for name in setting_fields():
            having = [
                key for key, each in FORMATS.items() if name in each.settings_model.model_fields
            ]
            yield self[name], having
