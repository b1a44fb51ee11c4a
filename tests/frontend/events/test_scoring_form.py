import pytest

from tests.support.html_forms import OpenForm
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.scoring import PRESET_NAMES, preset


def scoring_form(evening):
    return OpenForm(evening.browser(), evening.url + "desk/scoring/", "rules")


def stored(evening):
    return scoring_of(current_stage(evening.event))


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_saving_the_form_unchanged_keeps_the_preset(evening, name):
    evening.score_by(name)
    assert scoring_form(evening).send().status_code == 204
    assert stored(evening) == preset(name)


def test_a_stale_form_saves_only_what_was_changed_in_it(evening):
    form = scoring_form(evening)
    evening.score_by("riichi")
    assert form.send(min_games=2).status_code == 204
    assert stored(evening).to_data() == preset("riichi").to_data() | {"min_games": 2}


def test_a_tie_break_and_a_range_can_be_taken_away(evening):
    evening.score_by("catan")
    scoring_form(evening).send(rank_2="", lowest_score="", highest_score="", bye_as_average=None)
    now = stored(evening)
    assert (now.rank_by, now.score_range, now.bye_as_average) == (("wins", "score"), None, False)
