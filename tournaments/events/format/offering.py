"""How a format is offered to an organiser: its own settings, and whole events ready-made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import Promise
from pydantic import BaseModel, ConfigDict

from tournaments.events.estimates import Estimator
from tournaments.scoring import DEFAULT_PRESET, Scoring, preset

StageSettings = dict[str, Any]


class Settings(BaseModel):
    """A format's own settings, from which their form fields and API fields follow.

    Each is a `bool`, an `int` or a `Literal` of words, and has a default. Its `title` names it in
    the log, and its `description` is its label. Formats that use one name share that setting.
    """

    model_config = ConfigDict(frozen=True, strict=True)


@dataclass(frozen=True)
class ReadyMade:
    """A whole event in one choice. `stages` takes the size of a full table."""

    title: str | Promise
    summary: str | Promise
    stages: Callable[[int], list[StageSettings]]
    # Without one it can be chosen, but is never suggested.
    estimate: Estimator | None = None
    # The seats at a table, for an event that is created with no sizes of its own.
    table_size: int | None = None
    # It is suggested for games that are played in partnerships, and for no others.
    partners: bool = False
    # The scoring that it is played with, and its tie-breaks if they are not that preset's.
    preset: str = ""
    rank_by: tuple[str, ...] = ()

    def scoring_after(self, current: Scoring, *, is_chosen: bool) -> Scoring:
        """Its own, in place of its preset or of a default that nobody chose."""
        if not self.preset:
            return current
        own = preset(self.preset)
        if current == own or (current == preset(DEFAULT_PRESET) and not is_chosen):
            return replace(own, rank_by=self.rank_by or own.rank_by)
        return current
