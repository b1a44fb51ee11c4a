"""Which of an event's stages have a picture, and what it is called."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.events.format import format_of
from tournaments.models import Stage


def pictured_stages(stages: Sequence[Stage]) -> list[Stage]:
    return [stage for stage in stages if format_of(stage).picture()]


def pictured_stage(stages: Sequence[Stage], order: int | None = None) -> Stage | None:
    """By default, the last with a picture that has started, or else the first that will."""
    if order is not None:
        if not 0 < order <= len(stages):
            raise NotFound(_("There is no stage %(stage)s.") % {"stage": order}, code="no_stage")
        return stages[order - 1]
    pictured = pictured_stages(stages)
    started = [stage for stage in pictured if stage.started]
    return started[-1] if started else next(iter(pictured), None)


def picture_title(stage: Stage | None) -> str:
    """Empty if it has none."""
    match stage and format_of(stage).picture():
        case "bracket":
            return _("Bracket")
        case "cross_table":
            return _("Cross-tables") if stage and stage.groups else _("Cross-table")
    return ""
