"""Creating an event and changing its settings."""

import re
from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.accounts.club_time import club_zone
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm, required_name
from tournaments.common.time_zones import check_time_zone
from tournaments.db.slugs import free_slug
from tournaments.errors import Conflict, Refused
from tournaments.events import hooks
from tournaments.events.change import change
from tournaments.events.entrants.members import pairs_online
from tournaments.events.entrants.waiting_list import fill_from_waiting_list
from tournaments.events.format import format_of, ready_made_formats, setting_fields
from tournaments.events.results.game_rules import follow_scoring_rule, follow_table_games
from tournaments.events.results.queries import extra_name
from tournaments.events.rounds.lifecycle import close_last_stage
from tournaments.events.stages.editing import SEATING_SETTINGS, apply_settings, set_up_format
from tournaments.events.stages.queries import find_stage, next_stage, title_of
from tournaments.events.stages.ready_made_settings import READY_MADE_SETTINGS, with_settings
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.events.stages.sides import pairs_with_sides
from tournaments.events.timetable.scheduling import game_named
from tournaments.models import Club, Event, Role, RoundState, Stage, Table
from tournaments.models.fields import new_link, new_room_code
from tournaments.scoring import DEFAULT_PRESET, Scoring, preset

EVENT_SETTINGS = (
    "name",
    "game",
    "date",
    "time_zone",
    "public",
    "reporting",
    "round_minutes",
    "signup_open",
    "capacity",
    "pairs",
    "teams_apart",
    "standings_top",
    "standings_hidden",
    "show_chances",
)
_SLUG = re.compile(rf"[A-Za-z0-9_-]{{1,{limits.SLUG_LENGTH}}}")


@transaction.atomic
def create_event(
    club: Club,
    actor: Actor,
    settings: Mapping[str, Any],
    *,
    slug: str = "",
    scoring: Scoring | None = None,
    ready_made: str = "",
) -> Event:
    """`settings` holds a name, and any of the event's, the seating and the ready-made settings."""
    require(role_in(club.pk, actor), Role.ORGANISER)
    if slug and not _SLUG.fullmatch(slug):
        raise Refused(
            _("An event's address may have up to %(limit)s letters, digits and hyphens.")
            % {"limit": limits.SLUG_LENGTH},
            code="bad_slug",
        )
    made = ready_made_formats().get(ready_made)
    if size := (made and made.table_size) or (2 if settings.get("pairs") else None):
        sizes = dict.fromkeys(("smallest_table", "largest_table"), size)
        if not any(map(settings.get, (*sizes, "preferred_table", "sides"))):
            settings = {**settings, **sizes}
    event = Event(club=club, slug=slug or free_slug(Event, settings["name"], settings.get("date")))
    event.time_zone = club_zone(club).key
    stage = Stage(event=event, scoring=(scoring or preset(DEFAULT_PRESET)).to_data())
    _apply(event, stage, {key: settings[key] for key in settings.keys() - READY_MADE_SETTINGS})
    try:
        event.save()
    except IntegrityError:
        raise slug_taken(event.slug) from None
    stage.save()
    if ready_made:
        set_up_format(stage, ready_made, settings, scoring_chosen=scoring is not None)
        if settings.get("sides") and apply_settings(stage, {"sides": settings["sides"]}):
            stage.save()
    elif apply_settings(stage, *with_settings([{"format": stage.format}], settings)):
        stage.save()
    with change(event, actor) as current:
        current.log("event_created")
    return event


def slug_taken(slug: str) -> Conflict:
    message = _("There is already an event at “%(slug)s”.")
    return Conflict(message % {"slug": slug}, code="slug_taken")


def update_event(event: Event, actor: Actor, settings: Mapping[str, Any]) -> None:
    with change(event, actor) as current:
        stage = current_stage(event)
        changed = _apply(event, stage, settings)
        if not changed:
            return
        stage.save()
        current.log("settings_changed", settings=changed)
        if "pairs" in changed:
            _check_change_of_pairs(event)
        if "public" in changed:
            current.revoke()
        if "game" in changed:
            event.save()
            follow_table_games(current, Table.objects.filter(round__event=event, game=None))
        if "capacity" in changed:
            fill_from_waiting_list(current)


def _check_change_of_pairs(event: Event) -> None:
    if event.entrants.exists():
        message = _("Whether an event is played in pairs can change only while nobody is entered.")
        raise Refused(message, code="has_entrants")
    for stage in event.stages.all() if event.pairs else ():
        if stage.online:
            raise pairs_online()
        if stage.sides:
            raise pairs_with_sides()


def _apply(event: Event, stage: Stage, settings: Mapping[str, Any]) -> list[str]:
    """Check the settings and set them, unsaved. Returns the names of those that changed."""
    values = dict(settings)
    if "name" in values:
        values["name"] = required_name(values["name"])
    if "game" in values:
        values["game"] = game_named(event, values["game"])
    changed = [
        key for key in EVENT_SETTINGS if key in values and getattr(event, key) != values[key]
    ]
    for key in changed:
        setattr(event, key, values[key])
    check_time_zone(event.time_zone)
    check_range(_("Minutes per round"), event.round_minutes, 1, limits.CLOCK_MINUTES)
    check_range(_("The capacity"), event.capacity, 1, limits.ENTRANTS)
    check_range(_("The number of ranks shown"), event.standings_top, 1, limits.ENTRANTS)
    seating = {key: values[key] for key in (*SEATING_SETTINGS, *setting_fields()) if key in values}
    return changed + apply_settings(stage, seating)


def set_scoring(event: Event, actor: Actor, scoring: Scoring, order: int | None = None) -> None:
    """For one stage, by default the one in play."""
    with change(event, actor) as current:
        stage = find_stage(event, order)
        format_of(stage).refuse_changes_by_hand()
        if stage.scoring == scoring.to_data():
            return
        for column in scoring.extra_columns:
            extra_name(column)
        played = Table.objects.filter(round__stage=stage, results__isnull=False)
        alone = Count("seats", distinct=True, filter=Q(seats__side=None))
        sides = played.annotate(size=alone + Count("seats__side", distinct=True))
        sizes = sides.values_list("size", flat=True)
        for size in sorted(set(sizes) - {0}):
            scoring.check_table_size(size)
        current.log("scoring_changed", before=stage.scoring)
        turned_round = scoring.lowest_wins != scoring_of(stage).lowest_wins
        stage.scoring = scoring.to_data()
        stage.save()
        if turned_round:
            follow_scoring_rule(current, stage)
        hooks.results_revised(current, stage, None)


def finish_event(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    with change(event, actor) as current:
        stage = current_stage(event)
        format_of(stage).refuse_changes_by_hand()
        if event.finished_at:
            return
        if following := next_stage(stage):
            message = _("%(stage)s has not been played. Finish the event without it?")
            confirm(confirmed, "stages_left", message % {"stage": title_of(following)})
        close_last_stage(stage, confirmed)
        event.finished_at = timezone.now()
        current.log("event_finished")


def reopen_event(event: Event, actor: Actor) -> None:
    with change(event, actor) as current:
        format_of(current_stage(event)).refuse_changes_by_hand()
        if event.finished_at:
            event.finished_at = None
            format_of(current_stage(event)).resume()
            if format_of(stage := current_stage(event)).has_schedule:
                closed = stage.rounds.filter(state=RoundState.CLOSED)
                closed.update(state=RoundState.PUBLISHED)
            current.log("event_reopened")


def renew_screen_link(event: Event, actor: Actor) -> None:
    """The projector shows the room's code, so whoever had its link has seen that too."""
    with change(event, actor) as current:
        event.screen_link, event.room_code = new_link(), new_room_code()
        current.revoke()
        current.log("screen_link_renewed")


def renew_signup_link(event: Event, actor: Actor) -> None:
    with change(event, actor) as current:
        event.signup_link = new_link()
        current.log("signup_link_renewed")
