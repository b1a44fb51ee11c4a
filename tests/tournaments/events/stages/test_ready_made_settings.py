"""Settings beside a ready-made format reach the stages that they are for, or are refused."""

import pytest

from tests.support.evening import Evening
from tournaments.events.stages.queries import stages_of
from tournaments.models import Event


def create(**body):
    return Evening().api().post("/api/v1/events/", {"name": "Cup", **body}, "json")


def stages(reply):
    return stages_of(Event.objects.get(slug=reply.json()["slug"]))


def test_each_setting_reaches_its_stages(db):
    swiss, bracket = stages(
        create(
            ready_made="swiss-bracket",
            groups=2,
            advance_per_group=3,
            games_to_win=2,
            third_place=True,
        )
    )
    assert (swiss.groups, swiss.advance_per_group, swiss.games_to_win) == (2, 3, 2)
    assert (bracket.groups, bracket.games_to_win, bracket.largest_table) == (None, 2, 2)
    assert bracket.format_settings["third_place"]


def test_how_many_go_on_from_each_group_replaces_the_usual_number_in_all(db):
    swiss, _bracket = stages(create(ready_made="swiss-bracket", groups=2, advance_per_group=2))
    assert (swiss.advance_per_group, swiss.advance_top) == (2, None)


def test_without_a_ready_made_they_are_for_the_one_stage(db):
    [stage] = stages(create(format="bracket", third_place=True, games_to_win=3))
    assert (stage.format_settings["third_place"], stage.games_to_win) == (True, 3)


def test_they_can_be_given_when_the_format_is_replaced(db):
    evening = Evening()
    body = {"ready_made": "swiss-final", "advance_top": 8}
    assert evening.api().put(evening.api_url + "stages/", body, "json").status_code == 200
    assert [stage.advance_top for stage in stages_of(evening.event)] == [8, None]


def test_saying_no_to_what_does_not_apply_is_harmless(db):
    assert create(ready_made="swiss", third_place=False, groups=None).status_code == 201


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"ready_made": "swiss", "third_place": True}, "setting_does_not_apply"),
        ({"ready_made": "double-elimination", "third_place": True}, "setting_does_not_apply"),
        ({"ready_made": "round-robin", "advance_per_group": 2}, "setting_does_not_apply"),
        ({"advance_top": 4}, "setting_does_not_apply"),
        ({"ready_made": "bracket", "groups": 4}, "no_groups_in_format"),
        ({"ready_made": "swiss-bracket", "advance_per_group": 2}, "no_groups"),
        ({"ready_made": "swiss", "groups": 0}, "out_of_range"),
        ({"ready_made": "bracket", "games_to_win": 0}, "out_of_range"),
    ],
)
def test_what_does_not_apply_or_is_impossible_creates_nothing(db, body, code):
    reply = create(**body)
    assert (reply.status_code, reply.json()["code"]) == (400, code)
    assert not Event.objects.filter(name="Cup").exists()
