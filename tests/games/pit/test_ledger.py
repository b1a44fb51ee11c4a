"""Scoring real cards, and mending what was scored wrongly."""

import pytest

from games.pit import switching
from games.pit.switching import Commodity, Corner
from tests.games.pit.scenes import all_stop, event_of, playing, refused, wins


def record(event, corner):
    return switching.record_hand(event, 0, event.table(0).deal, corner, at_ms=0)


def correct(event, number, winner, commodity="Wheat"):
    return switching.correct_hand(event, number, Corner(winner, commodity), at_ms=0)


@pytest.mark.parametrize(
    ("corner", "rule"),
    [
        (Corner(10, "Wheat", "plain", 1, 2), "not_at_table"),
        (Corner(1, "Wheat", "plain", 2, 10), "not_at_table"),
        (Corner(1, "Oats", "plain", 2, 2), "not_in_play"),
        (Corner(1, "Wheat", "triple", 1, 2), "unknown_corner"),
        (Corner(1, "Wheat", "plain", 2, None), "name_bull_and_bear"),
        (Corner(1, "Wheat", "plain", 2, 1), "bear_spoils_corner"),
        (Corner(1, "Wheat", "plain", 1, 2), "bull_makes_bull_corner"),
        (Corner(1, "Wheat", "bull", 2, 2), "bull_corner_needs_bull"),
        (Corner(0, "Wheat", "double", 0, 2), "dealer_cannot_double"),
    ],
)
def test_impossible_hands_are_refused(corner, rule):
    event = record(event_of(4, 4, bull_and_bear=True), Corner(0, "Corn", "double", 0, 3))
    assert (event.totals[0], event.totals[3]) == (150, -20)
    with refused(rule):
        record(event, corner)


@pytest.mark.parametrize("corner", [Corner(1, "Wheat", "bull"), Corner(1, "Wheat", bear=2)])
def test_the_plain_game_has_no_bull_or_bear(corner):
    with refused("no_bull_and_bear"):
        record(event_of(4), corner)


def test_a_table_can_use_its_own_edition_and_past_hands_keep_their_values():
    own = [Commodity("Gold", 90), Commodity("Oil", 120), Commodity("Rice", 50)]
    event = wins(switching.use_own_cards(wins(event_of(3, 3), 0), 0, own), 1, 10)
    assert [event.totals[player] for player in (0, 1, 10)] == [100, 120, 100]
    assert event.table(0).commodities[0].name == "Oil"
    assert switching.use_own_cards(event, 0, []).table(0).commodities[0].name == "Wheat"
    with refused("commodity_count"):
        switching.use_own_cards(event, 0, own[:2])
    for bad in (Commodity("gold", 5), Commodity("Bull", 5), Commodity(" ", 5), Commodity("Tea", 0)):
        with refused("bad_commodities"):
            switching.use_own_cards(event, 0, [*own, bad])


def test_removing_the_last_hand_cancels_the_switch_that_it_made_due():
    event = wins(event_of(4, 4, 4), 1, 2, 1, 11)
    assert playing(event) == [2]
    event = switching.remove_hand(event, 3, at_ms=0)
    assert (event.status, playing(event), event.totals[1]) == ("playing", [0, 1, 2], 100)
    assert event.table(0).dealer == 2
    assert wins(event, 3).ledger.hands[-1].number == 5


def test_correcting_the_last_hand_can_cancel_or_cause_a_switch():
    event = correct(wins(event_of(4, 4), 1, 1), 2, winner=3)
    assert (event.status, event.table(0).dealer) == ("playing", 3)
    assert correct(event, 2, winner=1).status == "switch_due"


def test_an_older_hand_can_be_corrected_but_not_removed_and_moves_stand():
    before = all_stop(wins(event_of(4, 4), 1, 1))
    event = correct(before, 1, winner=2, commodity="Corn")
    assert (event.totals[1], event.totals[2], event.layout) == (100, 75, before.layout)
    with refused("not_last_hand"):
        switching.remove_hand(event, 1, at_ms=0)
    with refused("no_such_hand"):
        correct(event, 9, winner=2)
    with refused("not_at_table"):
        correct(event, 1, winner=10)


def test_a_correction_can_end_the_event_or_reopen_it():
    event = correct(wins(event_of(4, target=200), 1, 2), 1, winner=2)
    assert (event.status, playing(event)) == ("over", [])
    event = correct(event, 1, winner=2, commodity="Corn")
    assert (event.status, playing(event)) == ("playing", [0])


def test_after_a_correction_the_first_to_have_reached_the_target_wins():
    event = wins(event_of(4, target=180), 1)
    event = wins(wins(event, 3, commodity="Barley"), 2, 2)
    event = correct(event, 2, winner=1, commodity="Barley")
    assert [(row.player, row.place, row.total) for row in event.standings()[:2]] == [
        (1, 1, 185),
        (2, 2, 200),
    ]
