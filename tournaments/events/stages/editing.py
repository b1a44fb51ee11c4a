"""Setting up an event's stages."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.common.text import clean_name
from tournaments.errors import Conflict, Refused
from tournaments.events.change import change, refuse_if_finished
from tournaments.events.format import (
    check_format_settings,
    format_named,
    format_of,
    format_settings,
    formats_to_choose,
    ready_made_formats,
)
from tournaments.events.groups.settings import check_groups, making_way, start_groups_again
from tournaments.events.lookups import history_of, published_rounds
from tournaments.events.stages.queries import (
    find_stage,
    has_cut,
    later_stages,
    next_stage,
    previous_stage,
    refuse_if_cut_is_made,
    stages_of,
    title_of,
)
from tournaments.events.stages.ready_made_settings import with_settings
from tournaments.events.stages.rules import scoring_of, table_sizes
from tournaments.events.stages.seat_names import NAME_LISTS
from tournaments.events.stages.series_lengths import check_series_lengths
from tournaments.events.stages.sides import (
    check_sides,
    follow_sides,
    in_whole_sides,
    making_way_for_sides,
)
from tournaments.models import Event, Stage
from tournaments.scoring import DEFAULT_PRESET, preset
from tournaments.seating import TableSizes

DEFAULT_FORMAT = "rotation"
# A stage's own columns. Wherever these are taken, so are the formats' `setting_fields`.
SEATING_SETTINGS = (
    "format",
    "smallest_table",
    "largest_table",
    "preferred_table",
    "max_tables",
    "planned_rounds",
    "choose_seats",
    "sides",
    "games_to_win",
    "closing_games_to_win",
    *NAME_LISTS,
)
CUT_SETTINGS = ("advance_per_table", "advance_per_group", "advance_top")
STAGE_SETTINGS = ("name", "groups", *SEATING_SETTINGS, *CUT_SETTINGS)
_INHERITED = ("smallest_table", "largest_table", "preferred_table")


def settings_of(stage: Stage) -> dict[str, Any]:
    return {key: getattr(stage, key) for key in STAGE_SETTINGS} | format_settings(stage)


def apply_settings(stage: Stage, settings: Mapping[str, Any]) -> list[str]:
    """Check the settings and set them, unsaved. Returns the names of those that changed.

    Settings that were not given make way for those that were, and later stages follow suit.
    """
    old, stored = format_named(stage.format), settings_of(stage)
    values = {key: settings[key] for key in stored if key in settings}
    if old.runs_itself:
        values.pop("format", None)
    if "name" in values:
        values["name"] = clean_name(values["name"])
    values |= {key: NAME_LISTS[key](values[key]) for key in values.keys() & NAME_LISTS}
    if (name := values.get("format", stage.format)) != stage.format:
        _change_format(stage, name)
    values = _with_consequences(stage, name, values)
    before = replace(table_sizes(stage), max_tables=None)
    changed = [key for key, value in values.items() if stored[key] != value]
    for key in changed:
        if key in STAGE_SETTINGS:
            setattr(stage, key, values[key])
        else:
            stage.format_settings = stage.format_settings | {key: values[key]}
    check_format_settings(stage.format_settings)
    format_of(stage).check_settings()
    check_range(_("The smallest table"), stage.smallest_table, 2, limits.TABLE_SEATS)
    check_range(_("The largest table"), stage.largest_table, 2, limits.TABLE_SEATS)
    check_range(_("The number of tables"), stage.max_tables, 1, limits.ENTRANTS)
    check_range(_("The number who go on"), stage.advance_top, 2, limits.ENTRANTS)
    table_sizes(stage)
    check_series_lengths(stage)
    check_sides(stage)
    if stage.advance_per_table is not None and not format_of(stage).eliminates:
        message = _("Only in a knock-out do the best of each table go on.")
        raise Refused(message, code="not_knockout")
    each = _("The number who go on from each table")
    check_range(each, stage.advance_per_table, 1, stage.largest_table - 1)
    check_groups(stage)
    if stage.pk and "groups" in changed:
        start_groups_again(stage)
    if stage.pk and {*changed} & {*_INHERITED} and not old.runs_itself:
        keep_cut = "advance_top" in changed
        changed += _resize_later_stages(stage, before, stored["sides"], keep_cut=keep_cut)
    if stage.pk and "sides" in changed:
        follow_sides(stage)
        _share_sides(stage, stored["sides"])
    if stage.pk:
        _share_names(stage, {key: stored[key] for key in NAME_LISTS if key in changed})
    return changed


def _change_format(stage: Stage, name: str) -> None:
    """Only a format that eliminates ranks by place. What the scoring knows of the game stays."""
    if (new := formats_to_choose().get(name)) is None:
        raise Refused(_("Choose a format."), code="no_format")
    old, scoring, stage.bracket_size = format_of(stage), scoring_of(stage), None
    if stage.pk and stage.rounds.exists():
        if old.has_rungs or new.has_rungs:
            message = _("Play has begun, so this stage cannot change to or from a ladder.")
            raise Conflict(message, code="already_started")
        if old.has_heats or old.eliminates or new.has_heats or new.eliminates:
            message = _(
                "This stage has rounds, so it cannot change to or from heats or a knock-out."
            )
            raise Conflict(message, code="already_started")
        if old.has_schedule or new.has_schedule:
            message = _("This stage has rounds, so it cannot change to or from fixtures.")
            raise Conflict(message, code="already_started")
    elif new.eliminates:
        stage.scoring = replace(
            scoring, rank_by=(new.first_measure,), best_of=None, min_games=0
        ).to_data()
    elif old.eliminates and not new.eliminates:
        stage.scoring = replace(scoring, rank_by=preset(DEFAULT_PRESET).rank_by).to_data()


def _with_consequences(stage: Stage, name: str, values: dict[str, Any]) -> dict[str, Any]:
    new = format_named(name)
    values = ({} if name == stage.format else new.usual) | values | new.fixed
    values = making_way_for_sides(stage, new, values) | values
    if values.keys() & {"format", "groups", "advance_per_group"}:
        values = making_way(stage, new, values) | values
    if format_of(stage).eliminates and not new.eliminates:
        values["advance_per_table"] = None
    smallest = values.setdefault(
        "smallest_table", min(stage.smallest_table, values.get("largest_table", inf))
    )
    largest = values.setdefault("largest_table", max(stage.largest_table, smallest))
    if stage.preferred_table and not smallest <= stage.preferred_table <= largest:
        values.setdefault("preferred_table", None)
    each = stage.advance_per_table
    if each and values.get("advance_per_table", each) == each >= largest:
        values["advance_per_table"] = max(1, largest // 2)
    if "sides" in values and (each := values.get("advance_per_table", each)):
        values["advance_per_table"] = in_whole_sides(values["sides"], each)
    return values


def _share_sides(stage: Stage, before: str) -> None:
    following = next_stage(stage)
    if following and not following.started and _follows_sides(following, before, stage.sides):
        apply_settings(following, {"sides": stage.sides})
        following.save()


def _share_names(stage: Stage, before: Mapping[str, list[str]]) -> None:
    """Stages to come that had this one's seat names or factions keep them."""
    for key, names in before.items():
        for later in later_stages(stage).filter(started=False):
            if getattr(later, key) == names:
                setattr(later, key, getattr(stage, key))
                later.save()


def _follows_sides(later: Stage, before: str, now: str) -> bool:
    """A stage to come that had an earlier one's sides keeps them, if it can."""
    return later.sides == before and format_of(later).takes_sides(now) and not later.engine


def _resize_later_stages(
    stage: Stage, before: TableSizes, sides: str, *, keep_cut: bool
) -> list[str]:
    """A stage to come that had this one's table sizes keeps them, and is still cut to fill them."""
    following, top = next_stage(stage), stage.advance_top
    if following is None or following.started:
        return []
    if replace(table_sizes(following), max_tables=None) != before:
        return []
    inherited = {key: getattr(stage, key) for key in _INHERITED}
    if _follows_sides(following, sides, stage.sides):
        inherited["sides"] = stage.sides
    elif following.sides:
        return []
    apply_settings(following, inherited)
    following.save()
    old = before.preferred or before.largest
    new = following.preferred_table or following.largest_table
    steps = later_stages(stage).count()
    if (
        keep_cut
        or stage.groups
        or not format_of(following).eliminates
        or top != old**steps
        or old == new
    ):
        return []
    stage.advance_top = min(new**steps, limits.ENTRANTS)
    return ["advance_top"]


def update_stage(event: Event, actor: Actor, order: int, settings: Mapping[str, Any]) -> None:
    """`settings` holds any of the keys of `settings_of`."""
    with change(event, actor) as current:
        stage, first = find_stage(event, order), find_stage(event, 1)
        eliminated, changed = format_of(stage).eliminates, apply_settings(stage, settings)
        opening = format_of(first)
        if eliminated and not (
            format_of(stage).eliminates or opening.eliminates or opening.runs_itself
        ):
            stage.scoring = first.scoring
        if {*CUT_SETTINGS} & {*changed}:
            refuse_if_cut_is_made(stage)
        if changed:
            stage.automatic = False
            stage.save()
            current.log("settings_changed", settings=changed)


def add_stage(event: Event, actor: Actor, settings: Mapping[str, Any]) -> Stage:
    """After the last. By default it is a final table, which the leaders fill."""
    with change(event, actor) as current:
        last = stages_of(event)[-1]
        if format_of(last).runs_itself:
            event.finished_at = None
        refuse_if_finished(event)
        usual = {"format": "knockout", "planned_rounds": 1}
        usual |= format_named(settings.get("format", "")).usual
        stage = append_stage(last, {**usual, **settings})
        if format_of(stage).eliminates and not has_cut(last):
            if format_of(last).eliminates and not format_of(last).has_bracket:
                last.advance_per_table = in_whole_sides(last.sides, 1)
            last.advance_top = seats = stage.preferred_table or stage.largest_table
            if last.groups:
                last.advance_per_group = max(1, seats // last.groups)
                last.advance_top = seats if seats > last.groups * last.advance_per_group else None
            last.save()
        current.log("stage_added", stage=stage.order)
        return stage


def append_stage(last: Stage, settings: Mapping[str, Any], *, automatic: bool = False) -> Stage:
    check_range(_("The number of stages"), last.order + 1, 1, limits.STAGES)
    stage = Stage(event_id=last.event_id, order=last.order + 1, started=False, automatic=automatic)
    if format_of(last).runs_itself:
        stage.scoring = preset(DEFAULT_PRESET).to_data()
    else:
        stage.format, stage.scoring = last.format, last.scoring
        stage.games_to_win = last.games_to_win
        stage.seat_names, stage.factions = last.seat_names, last.factions
    inherited = {key: getattr(last, key) for key in _INHERITED}
    if format_named(settings.get("format", stage.format)).takes_sides(last.sides):
        inherited["sides"] = last.sides
    if settings.get("sides", last.sides) not in ("", last.sides):
        inherited = {}
    apply_settings(stage, inherited | dict(settings))
    stage.save()
    return stage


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
        if last.order < order and not format_of(last).eliminates:
            last.advance_top = last.advance_per_group = None
            last.save()
        if format_of(last).has_ended():
            event.finished_at = timezone.now()


def _needs_a_final(stage: Stage | None) -> bool:
    if stage is None or not format_of(stage).eliminates or format_of(stage).has_bracket:
        return False
    played = history_of(published_rounds(stage))
    return any(len(each.tables) + len(each.byes) > 1 for each in played)


def choose_format(
    event: Event,
    actor: Actor,
    name: str,
    confirmed: Confirmed = (),
    settings: Mapping[str, Any] | None = None,
) -> None:
    """Replace the stages with a ready-made format. The first keeps its table sizes and scoring."""
    with change(event, actor) as current:
        first, *later = stages_of(event)
        if event.rounds.exists():
            message = _("Play has begun. Change or add stages one at a time instead.")
            raise Conflict(message, code="already_started")
        if later:
            confirm(confirmed, "replaces_stages", _("This replaces the stages after the first."))
        event.stages.filter(order__gt=1).delete()
        set_up_format(first, name, settings or {})
        current.log("format_chosen")


def set_up_format(
    first: Stage, name: str, given: Mapping[str, Any], *, scoring_chosen: bool = False
) -> None:
    """`given` holds any of `READY_MADE_SETTINGS`."""
    if (chosen := ready_made_formats().get(name)) is None:
        raise Refused(_("Choose a format."), code="no_format")
    format_of(first).check_ready_made(name)
    stages = chosen.stages(first.preferred_table or first.largest_table)
    opening, *later = with_settings(stages, given)
    rounds = 3 if format_of(first).eliminates else first.planned_rounds
    if format_named(opening["format"]).has_heats:
        rounds = rounds or 3
    usual = {"planned_rounds": rounds, "groups": None, **dict.fromkeys(CUT_SETTINGS)}
    apply_settings(first, usual | opening)
    first.scoring = chosen.scoring_after(scoring_of(first), is_chosen=scoring_chosen).to_data()
    first.save()
    for settings in later:
        first = append_stage(first, settings)
