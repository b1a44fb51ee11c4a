"""The organiser's changes to who is in which group."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from django.db.models import Q, QuerySet, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.errors import Conflict, Refused
from tournaments.events import hooks
from tournaments.events.change import change, refuse_if_finished
from tournaments.events.entrants.roster import find_entrants
from tournaments.events.format import format_of
from tournaments.events.groups.placing import in_seed_order, numbered, store_groups, teams_in
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.events.groups.settings import check_groups
from tournaments.events.lookups import has_begun, published_rounds
from tournaments.events.names import label_of, labels_for
from tournaments.events.stages.queries import (
    field_of,
    field_still_in,
    find_stage,
    refuse_if_cut_is_made,
)
from tournaments.models import Attendance, Entrant, EntrantStatus, Event, Presence, Stage
from tournaments.seating.group_split import split_into_divisions, split_into_groups

_NAMES_SHOWN = 12


class Split(TextChoices):
    SNAKE = "snake", gettext_lazy("By seed, in a snake")
    RANDOM = "random", gettext_lazy("At random")
    TEAMS_APART = "teams_apart", gettext_lazy("By seed, keeping teams apart")


def splits_on_offer(stage: Stage, *, teams: bool) -> dict[str, str]:
    """Labels by value. Divisions are not equals, so they have no snake and spread no teams."""
    if format_of(stage).has_divisions():
        return {Split.SNAKE: _("By seed, from the top"), Split.RANDOM: str(Split.RANDOM.label)}
    return {each: str(each.label) for each in Split if teams or each != Split.TEAMS_APART}


def to_be_grouped(stage: Stage) -> QuerySet[Entrant]:
    """Those who have a group, and those who may yet be drawn."""
    coming = field_still_in(stage).exclude(status=EntrantStatus.WAITING)
    placed = stage.entries.filter(group__isnull=False).values("entrant")
    return Entrant.objects.filter(Q(pk__in=coming) | Q(pk__in=placed))


def split_stage(
    event: Event, actor: Actor, order: int, how: str, confirmed: Confirmed = ()
) -> None:
    """Place afresh those who are checked in; or, if nobody has or need to, all who are expected."""
    with change(event, actor) as current:
        stage = _stage_to_group(event, order)
        if how not in Split.values:
            raise Refused(_("Choose how to split the players."), code="no_split")
        if has_begun(stage):
            message = _("Play has begun. Move players one at a time instead.")
            raise Conflict(message, code="already_started")
        count, field = _count_of(stage), field_of(stage).values_list("pk", flat=True)
        format_, here = format_of(stage), field.filter(status=EntrantStatus.PLAYING)
        if format_.in_own_time or not here:
            here = field.filter(status__in=(EntrantStatus.PLAYING, EntrantStatus.REGISTERED))
        players = in_seed_order(stage, here)
        if len(players) < count:
            message = _(
                "%(count)s players cannot fill %(groups)s groups. "
                "Check in more, or have fewer groups."
            )
            fields = {"count": len(players), "groups": count}
            raise Refused(message % fields, code="too_few_players")
        if groups_of(stage):
            message = _("This replaces the groups as they are now.")
            if format_.has_divisions():
                message = _("This replaces the divisions, and any promotions and relegations.")
            confirm(confirmed, "replaces_groups", message)
        if how == Split.RANDOM:
            Random().shuffle(players)
        if format_.has_divisions():
            groups = split_into_divisions(players, count)
        else:
            team_of = teams_in(stage) if how == Split.TEAMS_APART else {}
            groups = split_into_groups(players, count, team_of)
        _regroup(stage, numbered(groups), confirmed)
        current.log("divisions_split" if format_.has_divisions() else "groups_split", stage=order)


def set_groups(
    event: Event,
    actor: Actor,
    order: int,
    groups: Sequence[Sequence[int]],
    confirmed: Confirmed = (),
) -> None:
    """From group A on. Whoever is left out is placed when they are next drawn."""
    with change(event, actor) as current:
        stage = _stage_to_group(event, order)
        stage.groups = len(groups)
        check_groups(stage)
        listed = Counter(player for group in groups for player in group)
        for entrant in find_entrants(event, listed):
            if listed[entrant.pk] > 1:
                message = _("%(player)s is listed twice.") % {"player": label_of(entrant)}
                raise Refused(message, code="duplicate_player")
        empty = [number for number, group in enumerate(groups, 1) if not group]
        if empty and not has_begun(stage):
            message = _("Group %(group)s has no players. Give it some, or leave it out.")
            raise Refused(message % {"group": group_name(empty[0])}, code="empty_group")
        stage.save()
        _regroup(stage, numbered(groups), confirmed)
        action = "divisions_set" if format_of(stage).has_divisions() else "groups_set"
        current.log(action, stage=order)


def move_to_group(
    event: Event,
    actor: Actor,
    order: int,
    entrant_ids: Sequence[int],
    group: int,
    confirmed: Confirmed = (),
) -> None:
    with change(event, actor) as current:
        stage = _stage_to_group(event, order)
        check_range(_("A group's number"), group, 1, _count_of(stage))
        if not find_entrants(event, entrant_ids):
            raise Refused(_("Choose who to move."), code="nobody_chosen")
        _regroup(stage, groups_of(stage) | dict.fromkeys(entrant_ids, group), confirmed)
        players = labels_for(event.pk, entrant_ids)
        action = "moved_to_division" if format_of(stage).has_divisions() else "moved_to_group"
        current.log(action, players=players, group=group_name(group))


def _stage_to_group(event: Event, order: int) -> Stage:
    refuse_if_finished(event)
    stage = find_stage(event, order)
    if not stage.started:
        message = _("That stage has no players until its cut is made.")
        raise Conflict(message, code="stage_state")
    refuse_if_cut_is_made(stage)
    return stage


def _count_of(stage: Stage) -> int:
    if not stage.groups:
        message = _("This stage has no groups. Say how many under Format.")
        raise Refused(message, code="no_groups")
    return stage.groups


def _regroup(stage: Stage, group_of: Mapping[int, int], confirmed: Confirmed) -> None:
    def named(players: set[int]) -> list[str]:
        return labels_for(stage.event_id, sorted(players)[:_NAMES_SHOWN])

    before = groups_of(stage)
    if (
        outsiders := group_of.keys()
        - before.keys()
        - {*field_of(stage).values_list("pk", flat=True)}
    ):
        message = _("Only those who have a place in this stage can be in its groups.")
        raise Refused(message, code="not_qualified", details=named(outsiders))
    present = Attendance.objects.filter(
        round__stage=stage, presence__in=(Presence.IN, Presence.BYE)
    )
    if left_out := set(present.values_list("entrant_id", flat=True)).difference(group_of):
        message = _(
            "Everyone who is in one of the stage's rounds needs a group. "
            "Give these players one, or discard the round."
        )
        raise Refused(message, code="needs_group", details=named(left_out))
    played = present.filter(round__in=published_rounds(stage))
    begun = set(played.values_list("entrant_id", flat=True))
    if moved := {player for player in begun if before.get(player) != group_of[player]}:
        message = _(
            "These players have begun to play. They take their results with them, "
            "and those games still count for their opponents. Move them?"
        )
        if format_of(stage).has_schedule:
            message = _(
                "These players have fixtures. They take their results with them, and their "
                "unplayed games are taken away until you add new ones on the desk. Move them?"
            )
        confirm(confirmed, "moves_results", message, named(moved))
    store_groups(stage, group_of)
    if moved:
        hooks.regrouped(stage, moved)
