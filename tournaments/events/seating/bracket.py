"""The stages that bring a knock-out down to one table."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.events.seating.inputs import expected_tables
from tournaments.events.stages.editing import SEATING_SETTINGS, append_stage
from tournaments.models import Stage


def extend_bracket(stage: Stage, tables: Sequence[int], byes: int) -> None:
    """Add the knock-out stages that bring tables of these sizes, and byes, down to one table."""
    later = Stage.objects.filter(event_id=stage.event_id, order__gt=stage.order)
    if not stage.is_knockout or later.filter(automatic=False).exists():
        return
    kept = list(later.order_by("order"))
    settings = {key: getattr(stage, key) for key in (*SEATING_SETTINGS, "advance_per_table")}
    while tables and (groups := len(tables) + byes) > 1:
        if not stage.advance_per_table:
            stage.advance_per_table = max(1, stage.largest_table // groups)
            stage.save()
        count = sum(tables) + byes
        by_table = byes + sum(min(size, stage.advance_per_table) for size in tables)
        if (going_on := max(by_table, stage.advance_top or 0)) >= count:
            message = _(
                "With so many going on from each table, this never comes down to one table."
            )
            raise Refused(message, code="endless_knockout")
        stage = kept.pop(0) if kept else append_stage(stage, settings, automatic=True)
        tables, byes = expected_tables(stage, going_on)
    later.filter(pk__in=[each.pk for each in kept]).delete()
