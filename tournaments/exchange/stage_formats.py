"""A stage's format and settings as one cell, such as `bracket largest_table=2 third_place=true`."""

import json
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.common.text import excerpt
from tournaments.errors import Refused
from tournaments.events.format import format_of, formats_to_choose, setting_fields
from tournaments.events.stages.editing import DEFAULT_FORMAT, settings_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.seat_names import NAME_LISTS
from tournaments.models import Stage
from tournaments.scoring import Scoring, parse_scoring


@dataclass(frozen=True)
class StageFormat:
    """`places` is the size of its bracket. `next` is the format of a stage still to come."""

    settings: dict[str, Any] = field(default_factory=dict)
    places: int | None = None
    next: str = ""
    # Only if it does not follow from that of the first stage, which is given beside the file.
    scoring: Scoring | None = None


def write_format(stage: Stage, first: Stage, to_come: Stage | None) -> str:
    """With only those settings that a new stage would not have anyway."""
    usual = _usual()
    own = {
        key: value for key, value in settings_of(stage).items() if value != usual.get(key, value)
    }
    if _has_own_scoring(stage, first):
        plain = Scoring().to_data()
        own["scoring"] = {k: v for k, v in scoring_of(stage).to_data().items() if v != plain[k]}
    words = [f"{key}={_one_word(value)}" for key, value in own.items()]
    if stage.bracket_size and format_of(stage).has_bracket:
        words.append(f"places={stage.bracket_size}")
    if to_come:
        words.append(f"next={_name_of(to_come)}")
    return " ".join([_name_of(stage), *words])


def _has_own_scoring(stage: Stage, first: Stage) -> bool:
    format_, scoring = format_of(stage), scoring_of(stage)
    if format_.eliminates:
        return scoring.rank_by != (format_.first_measure,)
    return scoring != scoring_of(first)


def _one_word(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace(" ", "\\u0020")


def _name_of(stage: Stage) -> str:
    """A format that runs itself cannot be chosen, so it is read back as plain rounds."""
    name = format_of(stage).name
    return name if name in formats_to_choose() else DEFAULT_FORMAT


def _usual() -> dict[str, Any]:
    return {
        key: each for key, each in settings_of(Stage()).items() if key not in ("name", "format")
    }


def read_format(text: str) -> StageFormat:
    name, *words = text.split()
    given = {key: value for key, _equals, value in (word.partition("=") for word in words)}
    following, usual = given.pop("next", ""), _usual()
    values = {key: _value(key, text) for key, text in given.items()}
    check_range(_("The number of places"), places := values.pop("places", None), 2, limits.ENTRANTS)
    scoring = parse_scoring(values.pop("scoring")) if "scoring" in values else None
    settings = usual | values | {"format": _known_format(name)}
    return StageFormat(settings, places, following and _known_format(following), scoring)


def _known_format(name: str) -> str:
    if name not in formats_to_choose():
        message = _("There is no format “%(name)s”. Use one of these: %(formats)s.")
        fields = {"name": excerpt(name), "formats": ", ".join(formats_to_choose())}
        raise Refused(message % fields, code="no_format")
    return name


def _value(key: str, text: str) -> Any:
    kind: Any = int
    if own := setting_fields().get(key):
        kind = own.annotation
    elif key == "scoring":
        kind = dict[str, Any]
    elif key in NAME_LISTS:
        kind = list[str]
    elif key not in (*_usual(), "places"):
        raise Refused(
            _("A stage has no setting “%(name)s”.") % {"name": excerpt(key)}, code="bad_setting"
        )
    elif isinstance(usual := _usual().get(key), bool | list | str):
        kind = list[int] if isinstance(usual, list) else type(usual)
    try:
        return TypeAdapter(kind).validate_json(text, strict=True)
    except ValidationError:
        message = _("This value of “%(setting)s” is not allowed.")
        raise Refused(message % {"setting": key}, code="bad_setting") from None
