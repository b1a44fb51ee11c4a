"""The formats that there are, and how to find a stage's."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from tournaments.errors import Refused
from tournaments.events.format.base import Format
from tournaments.events.format.offering import ReadyMade
from tournaments.models import Round, Stage

# Filled as Django starts, from the table in `formats/` and by the hosted games.
FORMATS: dict[str, type[Format]] = {}


def register_formats(*formats: type[Format]) -> None:
    FORMATS.update((each.name, each) for each in formats)


def format_named(name: str) -> type[Format]:
    """A stage whose format came with a package that has since been removed has plain rounds."""
    return FORMATS.get(name, Format)


def format_of(stage: Stage) -> Format:
    return format_named(stage.format).for_stage(stage)


def recognise_format(stage: Stage) -> bool:
    """For a stage whose tables were written straight to the database. False if nothing changed."""
    return any(each.recognise(stage) for each in FORMATS.values())


def formats_to_choose() -> dict[str, type[Format]]:
    """Those that a stage cannot change to once it has rounds come last."""
    listed = sorted(FORMATS.items(), key=lambda pair: pair[1].has_heats or pair[1].eliminates)
    return {name: each for name, each in listed if not each.runs_itself}


def formats_that_run_themselves() -> list[str]:
    return [name for name, each in FORMATS.items() if each.runs_itself]


def ready_made_formats(seats: int | None = None) -> dict[str, ReadyMade]:
    """For tables of so many `seats`, those that are made for them come first, brackets leading."""
    listed = [(each, *pair) for each in FORMATS.values() for pair in each.ready_made.items()]
    suited = [entry for entry in listed if seats and entry[2].table_size == seats]
    suited.sort(key=lambda entry: not entry[0].has_bracket)
    return {name: made for _format, name, made in (*suited, *listed)}


def setting_fields() -> dict[str, FieldInfo]:
    """Every format's own settings."""
    models = (each.settings_model for each in FORMATS.values())
    return {name: field for model in models for name, field in model.model_fields.items()}


def format_settings(stage: Stage) -> dict[str, Any]:
    """Those of other formats too: a stage keeps them, in case its format is changed back."""
    stored = stage.format_settings
    return {name: stored.get(name, field.default) for name, field in setting_fields().items()}


def check_format_settings(values: Mapping[str, Any]) -> None:
    try:
        for each in FORMATS.values():
            each.settings_model.model_validate(values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        message = _("This value of “%(setting)s” is not allowed.") % {
            "setting": setting_title(name)
        }
        raise Refused(message, code="bad_setting") from None


def setting_title(name: str) -> str:
    field = setting_fields().get(name)
    return _(field.title) if field and field.title else name


def heat_of(round_: Round) -> int | None:
    """Heats can be seated in any order, so people know one by this and not by its number."""
    return round_.position if format_of(round_.stage).has_heats else None


def name_round(number: int, heat: int | None) -> str:
    if heat:
        return _("Heat %(number)s") % {"number": heat}
    return _("Round %(number)s") % {"number": number}


def name_of_round(round_: Round) -> str:
    return name_round(round_.number, heat_of(round_))
