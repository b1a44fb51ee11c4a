"""Setting up an event's stages."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from math import inf
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import check_range, confirm
from tournaments.common.text import clean_name
from tournaments.errors import Conflict, Refused
from tournaments.events.change import change, refuse_if_finished
from tournaments.events.seating.inputs import history_of
from tournaments.events.stages.queries import (
    find_stage,
    is_over,
    next_stage,
    previous_stage,
    stages_of,
    title_of,
)
from tournaments.events.stages.ready_made import READY_MADE
from tournaments.events.stages.rules import scoring_of, table_sizes
from tournaments.hosted.pit.queries import race_is_over
from tournaments.models import Event, Format, RoundState, Stage
from tournaments.scoring import DEFAULT_PRESET, Scoring, preset
from tournaments.seating import TableSizes

SEATING_SETTINGS = (
    "format",
    "smallest_table",
    "largest_table",
    "preferred_table",
    "max_tables",
    "planned_rounds",
    "closeness_first",
    "choose_seats",
    "return_leg",
)
STAGE_SETTINGS = ("name", *SEATING_SETTINGS, "advance_per_table", "advance_top")
_INHERITED = ("smallest_table", "largest_table", "preferred_table")
_USUAL_ROUNDS: dict[str, int | None] = {Format.KNOCKOUT: 1, Format.ROUND_ROBIN: None}


def apply_settings(stage: Stage, settings: Mapping[str, Any]) -> list[str]:
    """Check the settings and set them, unsaved. Returns the names of those that changed.

    Settings that were not given make way for those that were, and later stages follow suit.
    """
    values = {key: settings[key] for key in STAGE_SETTINGS if key in settings}
    if stage.is_switching:
        values.pop("format", None)
    if "name" in values:
        values["name"] = clean_name(values["name"])
    new_format = values.get("format", stage.format)
    values = _with_consequences(stage, values)
    before = replace(table_sizes(stage), max_tables=None)
    if new_format != stage.format and stage.pk and stage.rounds.exists():
        _check_format_can_change(stage, new_format)
    if (new_format == Format.KNOCKOUT) != stage.is_knockout:
        stage.scoring = _scoring_for(new_format, scoring_of(stage)).to_data()
    changed = [key for key, value in values.items() if getattr(stage, key) != value]
    for key in changed:
        setattr(stage, key, values[key])
    if stage.is_heats and not stage.planned_rounds:
        raise Refused(_("Say how many heats there are, as the planned rounds."), code="no_heats")
    most_rounds = limits.HEATS if stage.is_heats else limits.ROUNDS
    check_range(_("The number of rounds"), stage.planned_rounds, 1, most_rounds)
    check_range(_("The smallest table"), stage.smallest_table, 2, limits.TABLE_SEATS)
    check_range(_("The largest table"), stage.largest_table, 2, limits.TABLE_SEATS)
    check_range(_("The number of tables"), stage.max_tables, 1, limits.ENTRANTS)
    check_range(_("The number who go on"), stage.advance_top, 2, limits.ENTRANTS)
    table_sizes(stage)
    if stage.advance_per_table is not None and not stage.is_knockout:
        message = _("Only in a knock-out do the best of each table go on.")
        raise Refused(message, code="not_knockout")
    each = _("The number who go on from each table")
    check_range(each, stage.advance_per_table, 1, stage.largest_table - 1)
    if stage.pk and {*changed} & {*_INHERITED} and not stage.is_switching:
        changed += _resize_later_stages(stage, before, keep_cut="advance_top" in changed)
    return changed


def _with_consequences(stage: Stage, values: dict[str, Any]) -> dict[str, Any]:
    new_format = values.get("format", stage.format)
    if new_format != stage.format and new_format in _USUAL_ROUNDS:
        values = {"planned_rounds": _USUAL_ROUNDS[new_format]} | values
    if new_format == Format.ROUND_ROBIN:
        values |= {"smallest_table": 2, "largest_table": 2, "preferred_table": None}
    if new_format != Format.KNOCKOUT and stage.is_knockout:
        values["advance_per_table"] = None
    smallest = values.setdefault(
        "smallest_table", min(stage.smallest_table, values.get("largest_table", inf))
    )
    largest = values.setdefault("largest_table", max(stage.largest_table, smallest))
    if stage.preferred_table and not smallest <= stage.preferred_table <= largest:
        values.setdefault("preferred_table", None)
    if (each := stage.advance_per_table) and values.get(
        "advance_per_table", each
    ) == each >= largest:
        values["advance_per_table"] = max(1, largest // 2)
    return values


def _resize_later_stages(stage: Stage, before: TableSizes, *, keep_cut: bool) -> list[str]:
    """A stage to come that had this one's table sizes keeps them, and is still cut to fill them."""
    following, top = next_stage(stage), stage.advance_top
    if following is None or following.started:
        return []
    if replace(table_sizes(following), max_tables=None) != before:
        return []
    apply_settings(following, {key: getattr(stage, key) for key in _INHERITED})
    following.save()
    old, new = (
        before.preferred or before.largest,
        following.preferred_table or following.largest_table,
    )
    steps = Stage.objects.filter(event_id=stage.event_id, order__gt=stage.order).count()
    if keep_cut or not following.is_knockout or top != old**steps or old == new:
        return []
    stage.advance_top = min(new**steps, limits.ENTRANTS)
    return ["advance_top"]


def _check_format_can_change(stage: Stage, new_format: str) -> None:
    if {stage.format, new_format} & {Format.HEATS, Format.KNOCKOUT}:
        message = _("This stage has rounds, so it cannot change to or from heats or a knock-out.")
        raise Conflict(message, code="already_started")


def update_stage(event: Event, actor: Actor, order: int, settings: Mapping[str, Any]) -> None:
    """`settings` holds any of `STAGE_SETTINGS`."""
    with change(event, actor) as current:
        stage, first = find_stage(event, order), find_stage(event, 1)
        was_knockout, changed = stage.is_knockout, apply_settings(stage, settings)
        if was_knockout and not stage.is_knockout and order > 1 and not first.is_switching:
            stage.scoring = stage.scoring if first.is_knockout else first.scoring
        if is_over(stage) and {"advance_top", "advance_per_table"} & {*changed}:
            raise Conflict(_("This cut has been made. Undo it first."), code="cut_made")
        if changed:
            stage.automatic = False
            stage.save()
            current.log("settings_changed", settings=changed)


def add_stage(event: Event, actor: Actor, settings: Mapping[str, Any]) -> Stage:
    """After the last. By default it is a final table, which the leaders fill."""
    with change(event, actor) as current:
        last = stages_of(event)[-1]
        if last.is_switching:
            event.finished_at = None
        refuse_if_finished(event)
        rounds = _USUAL_ROUNDS.get(settings.get("format", ""), 1)
        usual = {"format": Format.KNOCKOUT, "planned_rounds": rounds}
        stage = append_stage(last, {**usual, **settings})
        if stage.is_knockout and not (last.advance_top or last.advance_per_table):
            if last.is_knockout:
                last.advance_per_table = 1
            last.advance_top = stage.preferred_table or stage.largest_table
            last.save()
        current.log("stage_added", stage=stage.order)
        return stage


def append_stage(last: Stage, settings: Mapping[str, Any], *, automatic: bool = False) -> Stage:
    check_range(_("The number of stages"), last.order + 1, 1, limits.STAGES)
    stage = Stage(event_id=last.event_id, order=last.order + 1, started=False, automatic=automatic)
    if last.is_switching:
        stage.scoring = preset(DEFAULT_PRESET).to_data()
    else:
        stage.format, stage.scoring = last.format, last.scoring
    apply_settings(stage, {key: getattr(last, key) for key in _INHERITED} | dict(settings))
    stage.save()
    return stage


def _scoring_for(new_format: str, scoring: Scoring) -> Scoring:
    """Only a knock-out ranks by place at the table. What the scoring knows of the game stays."""
    if new_format == Format.KNOCKOUT:
        return replace(scoring, rank_by=("mean_place",), best_of=None, min_games=0)
    return replace(scoring, rank_by=preset(DEFAULT_PRESET).rank_by)


def remove_stage(event: Event, actor: Actor, order: int) -> None:
    with change(event, actor) as current:
        stage = find_stage(event, order)
        if stage.started:
            message = _("Only a stage that has not started can be removed.")
            raise Conflict(message, code="already_started")
        if next_stage(stage) is None and _needs_a_final(previous_stage(stage)):
            message = _("The stage before has several tables, whose winners need this one to meet.")
            raise Conflict(message, code="knockout_shape")
        current.log("stage_removed", stage=order, name=title_of(stage))
        stage.delete()
        for later in event.stages.filter(order__gt=order).order_by("order"):
            later.order -= 1
            later.save()
        last = stages_of(event)[-1]
        if last.order < order and not last.is_knockout:
            last.advance_top = None
            last.save()
        if race_is_over(last):
            event.finished_at = timezone.now()


def _needs_a_final(stage: Stage | None) -> bool:
    if stage is None or not stage.is_knockout:
        return False
    played = history_of(stage.rounds.exclude(state=RoundState.DRAFT))
    return any(len(each.tables) + len(each.byes) > 1 for each in played)


def choose_format(event: Event, actor: Actor, name: str, confirmed: Collection[str] = ()) -> None:
    """Replace the stages with a ready-made format. The first keeps its table sizes and scoring."""
    with change(event, actor) as current:
        first, *later = stages_of(event)
        if event.rounds.exists():
            message = _("Play has begun. Change or add stages one at a time instead.")
            raise Conflict(message, code="already_started")
        if later:
            confirm(confirmed, "replaces_stages", _("This replaces the stages after the first."))
        event.stages.filter(order__gt=1).delete()
        set_up_format(first, name)
        current.log("format_chosen")


def set_up_format(first: Stage, name: str) -> None:
    if name not in READY_MADE:
        raise Refused(_("Choose a format."), code="no_format")
    if first.is_switching and name != "rotation-final":
        message = _("A switching event can be followed by stages, but not replaced by a format.")
        raise Refused(message, code="switching")
    opening, *later = READY_MADE[name].stages(first.preferred_table or first.largest_table)
    rounds = 3 if first.is_knockout else first.planned_rounds
    if opening["format"] == Format.HEATS:
        rounds = rounds or 3
    usual = {"planned_rounds": rounds, "advance_top": None, "advance_per_table": None}
    apply_settings(first, usual | opening)
    first.save()
    for settings in later:
        first = append_stage(first, settings)
