"""What the presets do in an event, and that a stored event keeps its own rules."""

from decimal import Decimal

import pytest

from tests.support.evening import refused
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files import ReadOptions, read_results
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
    assert list(question.value.details) == [
        "Emil: 450000",
        "The scores add up to 505000, not 120000.",
    ]


def test_a_wrong_total_is_asked_about_at_the_desk_on_a_phone_and_through_the_api(in_play):
    in_play.score_by("sum-of-squares")
    with refused("unusual_score") as question:
        in_play.record(1, [12, 12, 10, 1])
    assert list(question.value.details) == ["The scores add up to 35, which is not from 0 to 34."]
    in_play.record(1, [12, 12, 10, 0])

    in_play.score_by("riichi-oka")
    with refused("unusual_score"):
        in_play.report("Emil", 2, [45_000, 27_000, 18_000, 1_000])
    scores = zip(in_play.plan()[0][2], [45_000, 27_000, 18_000, 1_000], strict=True)
    body = {"seats": [{"player": name, "score": score} for name, score in scores]}
    api, url = in_play.api(), in_play.api_url + "rounds/1/tables/2/result/"
    reply = api.put(url, body, format="json")
    assert reply.status_code == 422
    assert "The scores add up to 91000, not 100000." in reply.text
    assert api.put(url, body | {"confirm": ["unusual_score"]}, format="json").status_code == 200
    assert in_play.column()["Emil"] == "50"


def test_an_import_notes_a_wrong_total(evening):
    rows = "round,table,player,score|1,1,Ana,18|1,1,Bo,16|2,1,Ana,20|2,1,Bo,15"
    results = read_results(rows.replace("|", "\n").encode(), ReadOptions())
    source = EventImport(results, preset("sum-of-squares"), {"name": "Cup"})
    [note] = import_results(evening.club, evening.owner, source).notes
    assert note == "Row 4: The scores add up to 35, which is not from 0 to 34."


def test_a_stage_that_stored_riichi_without_a_total_asks_for_none(in_play):
    stored = {"place_points": ["15", "5", "-5", "-15"], "score_weight": "0.001"}
    in_play.event.stages.update(scoring=stored | {"score_offset": "30000"})
    in_play.record(1, [45_000, 27_000, 18_000, 10_000])
    assert in_play.column()["Ana"] == "30"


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
