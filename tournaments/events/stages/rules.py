"""An event's stage and its rules."""

import json
from functools import lru_cache

from tournaments.models import Event, Stage
from tournaments.scoring import Scoring, parse_scoring
from tournaments.seating import TableSizes


def current_stage(event: Event) -> Stage:
    """The stage in play."""
    return event.stages.filter(started=True).latest("order")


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
