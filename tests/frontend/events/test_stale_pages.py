"""The desk's pages for stages, left open while someone else changes the event."""

import pytest

from tests.support.html_forms import OpenForm
from tests.support.stages import Cup
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import seats
from tournaments.events.stages.editing import remove_stage
from tournaments.events.stages.queries import find_stage, stages_of
from tournaments.events.timetable import scheduling


@pytest.fixture
def cup(db):
    return Cup("swiss-knockout", 20)


def open_form(cup, path, form_id):
    return OpenForm(cup.browser(), cup.url + path, form_id)


def stage_form(cup, order):
    return open_form(cup, "desk/format/", f"stage-form-{find_stage(cup.event, order).pk}-")


def test_two_seats_need_no_other_field_of_a_knockout_changed(db):
    cup = Cup("knockout", 8, preferred_table=4)
    assert stage_form(cup, 1).send({"stage1-largest_table": 2}).status_code < 400
    stage = find_stage(cup.event, 1)
    assert (stage.smallest_table, stage.preferred_table, stage.advance_per_table) == (2, None, 1)
    cup.draw()
    assert len(cup.plan()[0]) == 4


def test_a_stages_form_saves_only_what_was_changed(cup):
    form = stage_form(cup, 1)
    cup.change_stage(1, planned_rounds=5, closeness_first=True)
    form.send({"stage1-max_tables": 6})
    stage = find_stage(cup.event, 1)
    assert (stage.planned_rounds, stage.format_settings["closeness_first"], stage.max_tables) == (
        5,
        True,
        6,
    )


def test_a_removed_stages_form_does_not_change_the_next(cup):
    form = stage_form(cup, 2)
    remove_stage(*cup.desk, 2)
    assert form.send({"stage2-name": "Semi"}).status_code == 409
    assert [stage.name for stage in stages_of(cup.event)] == ["", ""]


def test_the_timetable_saves_only_what_was_changed(cup):
    form = open_form(cup, "desk/timetable/", "slot-")
    scheduling.schedule_round(*cup.desk, 1, 1, {"room": "Hall", "game": "Azul"})
    form.send({"slot1-1-time": "14:00"})
    slot = find_stage(cup.event, 1).slots.get()
    assert (slot.room, slot.game.name, slot.time.hour) == ("Hall", "Azul", 14)


def test_renaming_a_table_keeps_its_game(cup):
    scheduling.name_table(*cup.desk, 2, "Window", "Azul")
    open_form(cup, "desk/timetable/", "name-table").send(number=2, name="Door")
    assert list(cup.event.named_tables.values_list("name", "game__name")) == [("Door", "Azul")]


def test_a_swap_on_a_stale_page_does_not_undo_the_same_swap(cup):
    cup.draw(publish=False)
    form = open_form(cup, "desk/", "seats-")
    pair = [cup.id(table[0]) for table in cup.plan()[0].values()][:2]
    seats.swap_players(*cup.desk, 1, *pair)
    swapped = cup.plan()
    assert (form.send(player=pair, swap=1).status_code, cup.plan()) == (409, swapped)
    assert open_form(cup, "desk/", "seats-").send(player=pair, swap=1).status_code < 400


def test_a_cut_is_made_only_as_it_was_shown(cup):
    cup.round()
    form = open_form(cup, "desk/cut/1/", "make-cut")
    cup.score(1, {"P20": 200})
    assert form.send().status_code == 409
    assert open_form(cup, "desk/cut/1/", "make-cut").send().status_code < 400
    assert cup.field()[0] == "P20"


def test_buttons_ask_before_work_is_thrown_away(cup):
    def press(name, **fields):
        return cup.browser().post(f"{cup.url}do/{name}/", fields).status_code

    assert (
        press("remove-stage", stage=3),
        press("remove-stage", stage=3, confirm="remove_stage"),
    ) == (422, 302)
    cup.draw(publish=False)
    assert press("discard", round=1) == 302
    lifecycle.draw_round(*cup.desk, by_hand=True)
    seats.move_players(*cup.desk, 1, [cup.id("P1")], "new")
    assert (press("discard", round=1), press("discard", round=1, confirm="seated_by_hand")) == (
        422,
        302,
    )
