"""An event's stage and its rules."""

import json
from functools import lru_cache

from django.db.models import QuerySet

from tournaments.db.prepared import prepared
from tournaments.models import Event, Stage
from tournaments.scoring import Scoring, parse_scoring
from tournaments.seating import TableSizes


def current_stage(event: Event) -> Stage:
    """The stage in play."""
    for stage in _last_started(event.pk):
        stage.event = event
        return stage
    raise Stage.DoesNotExist


@prepared
def _last_started(event_id: int) -> QuerySet[Stage]:
    return Stage.objects.filter(event=event_id, started=True).order_by("-order")[:1]


def scoring_of(stage: Stage) -> Scoring:
    return _parsed(json.dumps(stage.scoring))


@lru_cache(maxsize=256)
def _parsed(stored: str) -> Scoring:
    return parse_scoring(json.loads(stored))


def table_sizes(stage: Stage) -> TableSizes:
    return TableSizes(
        stage.smallest_table, stage.largest_table, stage.preferred_table, stage.max_tables
    )


def sizes_for_one_round(
    event: Event, smallest: int | None, largest: int | None
) -> TableSizes | None:
    """The stage's table sizes with other bounds, or None if neither bound is given."""
    if smallest is None and largest is None:
        return None
    usual = table_sizes(current_stage(event))
    smallest = usual.smallest if smallest is None else smallest
    largest = usual.largest if largest is None else largest
    preferred = min(max(usual.preferred or usual.largest, smallest), largest)
    return TableSizes(smallest, largest, preferred, usual.max_tables)
