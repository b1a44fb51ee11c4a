"""What the desk says and offers around heats, byes and knock-outs."""

import re

import pytest

from tests.support.stages import Cup, players
from tests.tournaments.events.rounds.test_loose_ends import page
from tournaments.errors import Refused
from tournaments.events.audit import audit_entries, sentence
from tournaments.events.entrants import entering
from tournaments.events.rounds import lifecycle
from tournaments.events.stages.queries import stages_of, titles
from tournaments.events.timetable import scheduling


def pairs(count):
    return Cup("knockout", count, smallest_table=2, largest_table=2)


def test_a_heat_in_play_beside_another_is_not_missing_its_results(db):
    heats = Cup("heats-final", 16, planned_rounds=2)
    for heat, numbers in ((1, range(1, 9)), (2, range(9, 17))):
        scheduling.enter_heat(*heats.desk, heat, [*map(heats.id, players(*numbers))], True)
    heats.draw(heat=1)
    heats.draw(heat=2)
    assert "no accepted result" not in page(heats, "desk/")
    lifecycle.close_round(*heats.desk, 1, ["results_missing"])
    assert "2 tables have no accepted result" in page(heats, "desk/")


def test_a_draft_of_several_tables_is_not_called_the_final(db):
    cup = pairs(6)
    lifecycle.draw_round(*cup.desk)
    assert titles(stages_of(cup.event)) == {1: "Knock-out"}
    lifecycle.publish_round(*cup.desk, 1)
    assert [*titles(stages_of(cup.event)).values()] == ["Quarter-final", "Semi-final", "Final"]


def test_only_a_final_offers_another_round_seated_by_hand(db):
    cup = pairs(4)
    cup.round()
    assert "Seat by hand" not in page(cup, "desk/")
    cup.cut()
    cup.round()
    assert "Seat by hand" in page(cup, "desk/")


def test_a_bye_has_no_average_place(db):
    cup = pairs(3)
    cup.round()
    for path in ("desk/", "desk/cut/1/"):
        figures = re.findall(r'class="figure points"[^>]*>([^<]*)<', page(cup, path))
        assert sorted(figures) == ["1", "2", "–"]


def test_the_log_mentions_a_new_name_only_if_there_is_one(in_play):
    ana = in_play.id("Ana")
    entering.update_entrant(*in_play.desk, ana, {"team": "Reds"})
    entering.update_entrant(*in_play.desk, ana, {"name": "Anna"})
    assert [sentence(entry) for entry in audit_entries(in_play.event)[:2]] == [
        "Edited Ana, now shown as Anna",
        "Edited Ana",
    ]


def test_the_log_and_refusals_call_a_heat_by_its_own_number(db):
    heats = Cup("heats-final", 4, planned_rounds=2)
    for heat in (1, 2):
        scheduling.enter_heat(*heats.desk, heat, [*map(heats.id, players(1, 2, 3, 4))], True)
    heats.draw(heat=2, publish=False)
    with pytest.raises(Refused, match="Heat 2 is not published"):
        heats.record(1, [4, 3, 2, 1])
    lifecycle.discard_round(*heats.desk, 1)
    heats.round(heat=1)
    latest, *earlier = map(sentence, audit_entries(heats.event)[:5])
    assert latest.startswith("Heat 1, table 1: entered")
    assert earlier == ["Published heat 1", "Drafted heat 1", "Discarded heat 2", "Drafted heat 2"]


def test_the_desks_leaders_skip_no_rank(db):
    cup = Cup("rotation", 8)
    cup.draw()
    cup.record(1, [9, 5, -1, -2])
    assert [row["rank"] for row in cup.browser().get(cup.url + "desk/").context["leaders"]] == [
        1,
        2,
    ]
