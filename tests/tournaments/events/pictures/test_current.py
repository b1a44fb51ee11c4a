"""What it costs to keep a picture up."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.evening import Evening
from tests.support.recount import Follower
from tournaments.events.pictures.current import picture_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import current_standings
from tournaments.live.changes import changes
from tournaments.live.encoding import encode


def cost_of_a_result(ready_made, players):
    """In queries, and in the length of the change that a viewer is sent."""
    evening = Evening(ready_made)
    evening.enter(players)
    evening.draw()
    evening.record(3, [2, 1])
    stage = current_stage(evening.event)
    before = picture_of(stage)
    evening.record(1, [2, 1])
    current_standings(evening.event)
    with CaptureQueriesContext(connection) as queries:
        after = picture_of(stage)
    assert picture_of(stage) is after
    Follower(evening.event).check()
    return len(queries), len(encode(changes(before, after)))


@pytest.mark.parametrize("ready_made", ["bracket", "double-elimination", "round-robin"])
def test_a_result_costs_the_same_in_a_larger_field(db, ready_made):
    (few, _length), (many, length) = (cost_of_a_result(ready_made, size) for size in (8, 32))
    assert few == many
    assert 100 < length < 1200
