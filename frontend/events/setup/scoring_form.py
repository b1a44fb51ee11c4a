"""The organiser's form for the keys of a scoring file."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox
from frontend.common.forms import NumberField, typed_number
from frontend.templatetags.roundhouse import as_typed
from tournaments.common import limits
from tournaments.scoring import METRIC_NAMES, Scoring, metric_label, parse_scoring

_BYE_WORDS = ("average", "win", "own")
_FEWEST_RANK_FIELDS = 4


def _number(label: Any, help_text: Any = "") -> NumberField:
    return NumberField(label=label, required=False, help_text=help_text)


class ScoringForm(EditForm):
    together = (
        {"lowest_score", "highest_score"},
        {"lowest_total", "highest_total"},
        {"bye_rule", "bye_number"},
    )

    place_points = forms.CharField(
        label=_("Points by place"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 7}),
        help_text=_("One list such as “4 2 1 0”, or a line for each table size: “3: 10 6 2”."),
    )
    ties = forms.ChoiceField(
        label=_("Tied players get"),
        choices=[
            ("split", _("Their places' mean")),
            ("high", _("The higher place's points")),
            ("low", _("The lower place's points")),
        ],
    )
    draw_points = _number(_("Points for a shared first place"), _("If empty, as for other ties."))
    score_weight = _number(_("Score weight"), _("Adds weight × (score − offset) to the points."))
    score_offset = _number(_("Score offset"))
    share_points = _number(_("Points to share"), _("Each table shares them out by its scores."))
    share_power = forms.IntegerField(
        label=_("Power of the scores"),
        required=False,
        min_value=1,
        max_value=limits.SHARE_POWER,
        help_text=_("With 2, shares go by the squares."),
    )
    solo_at = _number(_("Score for a solo"), _("Whoever reaches it takes every share."))
    lowest_score = _number(_("Lowest usual score"), _("Scores outside the range need confirming."))
    highest_score = _number(_("Highest usual score"))
    lowest_total = _number(_("A table's scores add up to"), _("Any other total needs confirming."))
    highest_total = _number(_("Or to anything up to"), _("Leave it empty for an exact total."))
    score_cap = _number(_("Score cap"), _("The most that one score counts for."))
    lowest_wins = checkbox(_("The lowest score wins"))
    bye_rule = forms.ChoiceField(
        label=_("A bye is worth"),
        choices=[
            ("average", _("That round's average")),
            ("win", _("A win")),
            ("own", _("The player's own average")),
            ("fixed", _("A fixed number of points")),
        ],
    )
    bye_number = _number(_("Fixed points for a bye"))
    bye_as_average = checkbox(_("A bye also adds the player's own average to wins and scores"))
    best_of = forms.IntegerField(
        label=_("Count only the best rounds"), required=False, help_text=_("If empty, all count.")
    )
    total = forms.ChoiceField(
        label=_("Points are"), choices=[("sum", _("Added up")), ("mean", _("Averaged"))]
    )
    min_games = forms.IntegerField(label=_("Games needed for a rank"), required=False)
    rate_floor = forms.CharField(
        label=_("Floor for opponents' rates"),
        required=False,
        empty_value=None,
        help_text=_(
            "An opponent's win rate or game win rate counts as at least this, such as 1/3."
        ),
    )
    new_column = forms.CharField(
        label=_("Add an extra number as the last tie-break"),
        required=False,
        max_length=limits.NAME_LENGTH,
        help_text=_("Such as “Longest road”. Result forms then ask for it."),
    )

    def __init__(self, data: Any = None, files: Any = None, *, current: Scoring) -> None:
        super().__init__(data, files, initial=_initial(current))
        metrics = dict.fromkeys([*METRIC_NAMES, *current.rank_by])
        choices = [("", ""), *((name, metric_label(name)) for name in metrics)]
        for index in range(max(_FEWEST_RANK_FIELDS, len(current.rank_by) + 1)):
            self.fields[f"rank_{index}"] = forms.ChoiceField(
                label=_("Then by") if index else _("Rank by"), choices=choices, required=not index
            )

    def rank_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("rank_")]

    def clean_place_points(self) -> list[Decimal] | dict[str, list[Decimal]] | None:
        lines = [line for line in self.cleaned_data["place_points"].splitlines() if line.strip()]
        if len(lines) == 1 and ":" not in lines[0]:
            return typed_numbers(lines[0])
        by_size: dict[str, list[Decimal]] = {}
        for size, colon, points in (line.partition(":") for line in lines):
            if not colon or size.strip() in by_size:
                raise forms.ValidationError(
                    _("Start each line with its own table size and a colon.")
                )
            by_size[size.strip()] = typed_numbers(points)
        return by_size or None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        bounds = [data.pop("lowest_score"), data.pop("highest_score")]
        if bounds.count(None) == 1:
            raise forms.ValidationError(_("Give both ends of the usual scores, or neither."))
        totals = [data.pop("lowest_total"), data.pop("highest_total")]
        if totals[0] is None and totals[1] is not None:
            raise forms.ValidationError(_("Give the lowest total for a table too."))
        rule, fixed = data.pop("bye_rule"), data.pop("bye_number")
        if rule == "fixed" and fixed is None:
            raise forms.ValidationError(_("Give the fixed points for a bye."))
        rank_by = [data.pop(field.name) for field in self.rank_fields()]
        if column := data.pop("new_column"):
            rank_by.append(f"column:{column}")
        data["score_range"] = None if None in bounds else bounds
        data["table_total"] = totals[0] if totals[1] is None else totals
        data["bye_points"] = fixed if rule == "fixed" else rule
        data["rank_by"] = list(filter(None, rank_by))
        return {"scoring": parse_scoring(data)}


def typed_numbers(text: str) -> list[Decimal]:
    """A comma separates numbers when a space follows it or there are no spaces; else it is 2,5."""
    separators = r",?[\s/;]+" if re.search(r"[\s/;]", text.strip()) else ","
    return [typed_number(part) for part in re.split(separators, text.strip()) if part]


def _initial(scoring: Scoring) -> dict[str, Any]:
    data = scoring.to_data()
    points, bye = data["place_points"] or [], data["bye_points"]
    lists = points if isinstance(points, dict) else {"": points}
    lowest, highest = data["score_range"] or (None, None)
    total = data["table_total"]
    lowest_total, highest_total = total if isinstance(total, list) else (total, None)
    return {
        **data,
        "place_points": "\n".join(
            (f"{size}: " if size else "") + " ".join(map(as_typed, listed))
            for size, listed in lists.items()
        ),
        "lowest_score": lowest,
        "highest_score": highest,
        "lowest_total": lowest_total,
        "highest_total": highest_total,
        "bye_rule": bye if bye in _BYE_WORDS else "fixed",
        "bye_number": None if bye in _BYE_WORDS else bye,
        **{f"rank_{index}": name for index, name in enumerate(scoring.rank_by)},
    }
