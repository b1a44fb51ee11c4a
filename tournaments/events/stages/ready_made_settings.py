"""The settings that are given beside a ready-made format, and which of its stages each is for."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.errors import Refused
from tournaments.events.format import StageSettings, format_named

Stages = list[StageSettings]


def _those_that_have_it(name: str, stages: Stages) -> Stages:
    return [s for s in stages if name in format_named(s["format"]).settings_model.model_fields]


def _the_first(_name: str, stages: Stages) -> Stages:
    return stages[:1]


def _the_first_of_several(_name: str, stages: Stages) -> Stages:
    return stages[:-1][:1]


def _all(_name: str, stages: Stages) -> Stages:
    return stages


class ReadyMadeSetting(NamedTuple):
    label: str | Promise
    kind: type[bool] | type[int]
    reaches: Callable[[str, Stages], Stages]
    # What to change if it reaches no stage.
    remedy: str | Promise = ""


_NEEDS_A_CUT = gettext_lazy("Leave it out, or choose a format with a later stage to go on to.")

# By their names as stage settings, which is how their values are checked and stored.
READY_MADE_SETTINGS = {
    "groups": ReadyMadeSetting(gettext_lazy("Groups"), int, _the_first),
    "advance_per_group": ReadyMadeSetting(
        gettext_lazy("How many go on from each group"), int, _the_first_of_several, _NEEDS_A_CUT
    ),
    "advance_top": ReadyMadeSetting(
        gettext_lazy("How many go on"), int, _the_first_of_several, _NEEDS_A_CUT
    ),
    "games_to_win": ReadyMadeSetting(gettext_lazy("Games to win (2 is best of three)"), int, _all),
    "third_place": ReadyMadeSetting(
        gettext_lazy("Play for third place"),
        bool,
        _those_that_have_it,
        gettext_lazy("Leave it out, or choose a format with a single-elimination bracket."),
    ),
    "challenge_range": ReadyMadeSetting(
        gettext_lazy("How many rungs up a player may challenge"),
        int,
        _those_that_have_it,
        gettext_lazy("Leave it out, or choose the challenge ladder."),
    ),
}


def with_settings(stages: Stages, given: Mapping[str, Any]) -> Stages:
    """The stages with those of `READY_MADE_SETTINGS` that were given. None is as good as absent."""
    stages = [dict(stage) for stage in stages]
    if given.get("advance_per_group"):
        # Or the best of the rest would join them, up to the number that the format usually takes.
        stages[0].pop("advance_top", None)
    for name, setting in READY_MADE_SETTINGS.items():
        if (value := given.get(name)) is None:
            continue
        reached = setting.reaches(name, stages)
        if not reached and value is not False:
            message = _("“%(setting)s” does not apply to this format. %(remedy)s")
            words = {"setting": setting.label, "remedy": setting.remedy}
            raise Refused(message % words, code="setting_does_not_apply")
        for stage in reached:
            stage[name] = value
    return stages
