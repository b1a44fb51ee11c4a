"""A stage's settings."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic.fields import FieldInfo

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, count_field, name_field
from tournaments.common import limits
from tournaments.events.format import FORMATS, format_of, formats_to_choose, setting_fields
from tournaments.events.stages.editing import settings_of
from tournaments.events.stages.seat_names import split_names, usual_seat_names
from tournaments.models import Stage
from tournaments.seating.sides import SHAPES

_CLOSING_FIELDS = 3


def _format_choices() -> list[tuple[str, Any]]:
    return [(name, each.title) for name, each in formats_to_choose().items()]


def _sides_choices() -> list[tuple[str, str]]:
    shapes = [(name, gettext(shape.title)) for name, shape in SHAPES.items()]
    return [("", gettext("None: everyone plays alone")), *shapes]


def _field(setting: FieldInfo) -> forms.Field:
    label = gettext(setting.description or "")
    if words := get_args(setting.annotation):
        return forms.ChoiceField(label=label, choices=[(word, gettext(word)) for word in words])
    if setting.annotation is bool:
        return checkbox(label)
    return forms.IntegerField(label=label)


def _lengths(stage: Stage) -> list[tuple[int, str]]:
    """“Best of” means something only between two."""
    label = gettext("First to %(games)s")
    if stage.largest_table == 2:
        label = gettext("Best of %(most)s (first to %(games)s)")
    lengths = range(2, limits.GAMES_TO_WIN + 1)
    return [(games, label % {"games": games, "most": 2 * games - 1}) for games in lengths]


def _closing_label(rounds_after: int) -> str:
    usual = (
        gettext("In the last round, or final"),
        gettext("From the one before (semi-finals)"),
        gettext("From two before (quarter-finals)"),
    )
    if rounds_after < len(usual):
        return usual[rounds_after]
    return gettext("From %(count)s before") % {"count": rounds_after}


class _NamesField(forms.CharField):
    """A list that is typed with commas between its names."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        return split_names(super().clean(value))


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
    sides = forms.ChoiceField(
        label=_("Sides"),
        choices=_sides_choices,
        required=False,
        help_text=_("Partners share one score. Tables that have a result keep their sides."),
    )
    seat_names = _NamesField(
        label=_("Seat names"),
        required=False,
        help_text=_("From the first seat on, with commas between. If empty, seats have numbers."),
    )
    factions = _NamesField(
        label=_("Factions that players choose"),
        required=False,
        help_text=_("With commas between. Each result then asks who played which."),
    )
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
        self._add_series_fields(stage)
        if format_of(stage).runs_itself:
            self.fields = {key: self.fields[key] for key in ("name", "advance_top")}

    def _add_series_fields(self, stage: Stage) -> None:
        """A closing round has a field of its own, which is empty unless the series grows there."""
        choose = partial(forms.TypedChoiceField, coerce=int, empty_value=None)
        self.fields["games_to_win"] = choose(
            label=_("Each table plays"), choices=[(1, _("One game")), *_lengths(stage)]
        )
        lengths = [stage.games_to_win, *stage.closing_games_to_win]
        rises = [later if later > earlier else None for earlier, later in pairwise(lengths)][::-1]
        for after in reversed(range(max(len(rises), _CLOSING_FIELDS))):
            self.fields[f"closing_{after}"] = choose(
                label=_closing_label(after),
                choices=[("", _("No change")), *_lengths(stage)],
                required=False,
            )
        self.initial.update({f"closing_{after}": games for after, games in enumerate(rises)})

    def usual_seat_names(self) -> dict[str, str]:
        return {title: ", ".join(names) for title, names in usual_seat_names().items()}

    def closing_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("closing_")]

    @property
    def changes(self) -> dict[str, Any]:
        changed, closing = super().changes, [field.name for field in self.closing_fields()]
        if not changed.keys() & {"games_to_win", *closing}:
            return changed
        lengths: list[int] = []
        for name in closing:
            changed.pop(name, None)
            if games := self.cleaned_data[name] or (lengths and lengths[-1]):
                lengths.append(games)
        return changed | {"closing_games_to_win": lengths}

    def format_fields(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        """Each of the formats' own settings, with the names of the formats that have it."""
        for name in setting_fields():
            having = [
                key for key, each in FORMATS.items() if name in each.settings_model.model_fields
            ]
            yield self[name], having
