"""What the presets do in an event, and that a stored event keeps its own rules."""

from decimal import Decimal

import pytest

from tests.support.evening import refused
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.scoring import preset

WIN_DRAW_AS_FIRST_STORED = preset("win-draw").to_data() | {"bye_points": "average"}


def points_of_a_bye(evening):
    evening.set(smallest_table=2, largest_table=2)
    evening.enter(3)
    evening.play(evening.draw("byes"))
    [resting] = evening.plan()[1]
    return evening.column()[resting]


def test_win_draw_gives_a_bye_a_win(evening):
    evening.score_by("win-draw")
    assert points_of_a_bye(evening) == "3"


def test_an_event_keeps_the_rules_that_its_preset_had(evening):
    evening.event.stages.update(scoring=WIN_DRAW_AS_FIRST_STORED)
    assert points_of_a_bye(evening) == "1.5"
    page = evening.browser().get(evening.url + "desk/scoring/").text
    assert '<option value="average" selected>' in page
    assert 'value="win-draw" checked' not in page
    assert scoring_of(current_stage(evening.event)).bye_points == "average"


def test_riichi_asks_about_an_extra_zero(in_play):
    in_play.score_by("riichi")
    in_play.record(1, [72_300, 31_000, 25_000, -8_300])
    with refused("unusual_score") as question:
        in_play.record(2, [450_000, 27_000, 18_000, 10_000])
    assert list(question.value.details) == ["Emil: 450000"]


@pytest.mark.parametrize("keys", [{"score_weight": 1}, {"score_weight": Decimal("0.001")}])
def test_with_no_usual_range_a_score_that_earns_points_is_compared_with_the_rest(in_play, keys):
    in_play.score_by(**keys)
    with refused("stands_out") as question:
        in_play.record(1, [450, 27, 18, 10])
    assert list(question.value.details) == ["Ana: 450"]
    in_play.record(1, [45, 27, 18, 10])
    in_play.record(2, [60, 2, 1, 1])


def test_a_score_that_only_decides_places_may_be_anything(in_play):
    in_play.record(1, [450, 27, 18, 10])
    assert in_play.column()["Ana"] == "11"
