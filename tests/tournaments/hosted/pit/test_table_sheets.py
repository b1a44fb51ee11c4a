"""An ordinary tournament of Pit with real cards, scored hand by hand."""

import pytest

from tests.support.evening import refused
from tournaments.events.results import recording
from tournaments.events.seating import seats
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.hands import Where
from tournaments.hosted.pit.organising import PitSettings
from tournaments.models import Result, ScoreSheet
from tournaments.online.settings import set_up_game

HERE = Where(1, 1)


@pytest.fixture
def pit(evening):
    set_up_game(*evening.desk, "pit", PitSettings(options={"target": 200, "bull_and_bear": True}))
    evening.enter(8)
    evening.seat_in_order()
    return evening


def record(pit, deal, winner, commodity, bull, bear, kind=None, actor=None):
    made = hands.corner(pit.id(winner), commodity, pit.id(bull), pit.id(bear), kind)
    hands.record_hand(pit.event, actor or pit.owner, HERE, deal, made)


def test_a_finished_sheet_is_the_tables_result_until_a_correction_reopens_it(pit):
    record(pit, 1, "Bo", "Coffee", bull="Chidi", bear="Chidi")
    assert Result.objects.count() == 0
    record(pit, 2, "Ana", "Wheat", bull="Ana", bear="Dara", kind="double")
    lines = [(line.score, line.place) for line in Result.objects.get().lines.order_by("pk")]
    assert lines == [(200, 1), (80, 2), (-40, 4), (-20, 3)]
    assert pit.column()["Ana"] == "11"
    hands.remove_hand(*pit.desk, HERE, 2, ["remove_hand"])
    assert pit.column()["Ana"] == "0"


def test_a_sheet_kept_on_a_phone_needs_confirming_like_any_report(pit):
    record(pit, 1, "Ana", "Wheat", "Ana", "Bo", "double", actor=pit.phone("Ana"))
    assert Result.objects.get().status == "pending"
    recording.answer_report(pit.event, pit.phone("Bo"), 1, 1, revision=1, agree=True)
    with refused("result_final"):
        hands.remove_hand(pit.event, pit.phone("Bo"), HERE, 1, ["remove_hand"])


def test_a_table_out_of_time_ends_on_its_totals(pit):
    record(pit, 1, "Bo", "Corn", bull="Bo", bear="Ana")
    hands.end_game(*pit.desk, HERE, ["end_game"])
    assert pit.rows()[0]["label"] == "Bo"
    hands.play_on(*pit.desk, HERE)
    record(pit, 3, "Ana", "Corn", bull="Bo", bear="Bo")
    assert Result.objects.get().status == "cleared"


def test_a_sheet_cannot_replace_a_result_that_the_desk_typed(pit):
    pit.record(1, [4, 3, 2, 1])
    with refused("result_final"):
        record(pit, 1, "Bo", "Wheat", bull="Bo", bear="Ana", kind="double")


def test_a_table_can_use_its_own_editions_cards_through_the_api(pit):
    url, client = pit.api_url + "rounds/1/tables/1/sheet/", pit.api()
    values = {"Cocoa": 90, "Gold": 150, "Rice": 30, "Oil": 60}
    client.put(url + "commodities/", {"values": values})
    hand = {"deal": 1, "winner": pit.id("Bo"), "bull": pit.id("Ana"), "bear": pit.id("Ana")}
    assert (
        client.post(url + "hands/", hand | {"commodity": "Wheat"}).json()["code"] == "not_in_play"
    )
    sheet = client.post(url + "hands/", hand | {"commodity": "Gold"}).json()
    assert [player["total"] for player in sheet["tables"][0]["players"]] == [-40, 150, 0, 0]


def test_changing_seats_asks_before_deleting_a_sheet(pit):
    record(pit, 1, "Bo", "Corn", bull="Bo", bear="Ana")
    with refused("clears_sheet"):
        seats.swap_players(*pit.desk, 1, pit.id("Bo"), pit.id("Emil"))
    seats.swap_players(*pit.desk, 1, pit.id("Bo"), pit.id("Emil"), ["clears_sheet"])
    assert ScoreSheet.objects.count() == 0
