"""The API's fields for the formats' own settings."""

from typing import Any, get_args

from rest_framework import serializers as s

from tournaments.events.format import setting_fields
from tournaments.events.stages.ready_made_settings import READY_MADE_SETTINGS


def format_fields(*, stored: bool) -> dict[str, Any]:
    """For a request, or to show a `stored` stage."""
    fields: dict[str, Any] = {}
    for name, setting in setting_fields().items():
        options: dict[str, Any] = {"help_text": setting.description, "required": False}
        if stored:
            options |= {"source": f"format_settings.{name}", "default": setting.default}
        if choices := get_args(setting.annotation):
            fields[name] = s.ChoiceField(choices, **options)
        else:
            fields[name] = (s.BooleanField if setting.annotation is bool else s.IntegerField)(
                **options
            )
    return fields


def ready_made_fields() -> dict[str, Any]:
    """For a request that names a ready-made format."""
    return {
        name: (s.BooleanField if setting.kind is bool else s.IntegerField)(
            help_text=str(setting.label), required=False, allow_null=True
        )
        for name, setting in READY_MADE_SETTINGS.items()
    }
