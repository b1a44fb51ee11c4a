"""The ready-made formats as the page for a new event offers them, each with its settings."""

import json
from typing import NamedTuple

from tournaments.events.format import ReadyMade, format_named, ready_made_formats
from tournaments.events.stages.ready_made_settings import READY_MADE_SETTINGS


class FormatChoice(NamedTuple):
    """`settings` is JSON: the fields to show, each with what it comes to if it is left empty."""

    name: str
    made: ReadyMade
    settings: str


def format_choices(seats: int) -> list[FormatChoice]:
    return [
        FormatChoice(name, made, json.dumps(_settings_of(made, seats)))
        for name, made in ready_made_formats(seats).items()
    ]


def _settings_of(made: ReadyMade, seats: int) -> dict[str, object]:
    stages = made.stages(made.table_size or seats)
    named = {name: value for stage in reversed(stages) for name, value in stage.items()}
    shown = {name: named[name] for name in READY_MADE_SETTINGS if name in named}
    if "planned_rounds" not in stages[0] | format_named(stages[0]["format"]).fixed:
        shown["planned_rounds"] = None
    return {"games_to_win": 1} | shown
