"""Fields that several forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.common.time_zones import time_zones


def name_field(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, **options)


def count_field(label: Any, low: int = 1, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, **options)


def date_field(label: Any, help_text: Any = "") -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, help_text=help_text)


def checkbox(label: Any, help_text: Any = "", **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, **options)


def time_zone_field(**options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        **options,
    )
