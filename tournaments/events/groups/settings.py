"""Which settings for groups a stage can run with."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.errors import Conflict, Refused
from tournaments.events.format import Format, format_of
from tournaments.models import Stage


def making_way(stage: Stage, format_: type[Format], values: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that must be cleared for `values` to hold, unless those say otherwise."""
    groups = values.get("groups", stage.groups if format_.allows_groups() else None)
    if not groups:
        return {"groups": None, "advance_per_group": None}
    each = values.get("advance_per_group", stage.advance_per_group)
    return {"advance_top": None} if each and groups * each > (stage.advance_top or 0) else {}


def check_groups(stage: Stage) -> None:
    check_range(_("The number of groups"), stage.groups, 2, limits.STAGE_GROUPS)
    each, top = stage.advance_per_group, stage.advance_top
    most = limits.ENTRANTS // (stage.groups or 1)
    check_range(_("The number who go on from each group"), each, 1, most)
    if not stage.groups:
        if each:
            message = _("Players can go on from each group only if there are some. Say how many.")
            raise Refused(message, code="no_groups")
        return
    if not format_of(stage).allows_groups():
        message = _(
            "This format cannot be played in groups. Leave the number of groups empty, or play "
            "the groups as a stage before this one, in a format such as round robin or Swiss."
        )
        raise Refused(message, code="no_groups_in_format")
    if each and top and top < each * stage.groups:
        message = _(
            "%(each)s from each of %(groups)s groups is more than %(top)s players in all. "
            "Raise that number, or leave it empty."
        )
        fields = {"each": each, "groups": stage.groups, "top": top}
        raise Refused(message % fields, code="bad_cut")


def start_groups_again(stage: Stage) -> None:
    """Once the number of groups has changed, nobody has one."""
    if stage.rounds.exists():
        message = _(
            "This stage has rounds, so the number of groups cannot change here. "
            "Discard the rounds, or move players under Groups."
        )
        if format_of(stage).has_schedule:
            message = _(
                "The fixtures are published, so the number of divisions cannot change. "
                "Take back the schedule on the desk first."
            )
        raise Conflict(message, code="already_started")
    stage.entries.update(group=None)
