from collections import Counter

import pytest

from games.pit import ENGINE
from tests.games.pit.scenes import Match, refused


def on_sale(match):
    rules = match.view()["rules"]
    return dict(zip(rules["commodities"], rules["values"], strict=True))


def test_the_decks_have_their_printed_values():
    shared = {"Wheat": 100, "Barley": 85, "Corn": 75, "Oats": 60}
    modern = {"Coffee": 80, "Sugar": 65, "Soybeans": 55, "Oranges": 50}
    assert on_sale(Match(seats=8)) == shared | modern
    assert on_sale(Match(seats=7, deck="classic")) == shared | {"Rye": 70, "Hay": 50, "Flax": 40}


def test_a_table_uses_the_most_valuable_commodities_unless_it_chooses():
    assert [*on_sale(Match(seats=4))] == ["Wheat", "Barley", "Coffee", "Corn"]
    assert [*on_sale(Match(commodities=["oats", "Wheat", "Corn"]))] == ["Wheat", "Corn", "Oats"]


@pytest.mark.parametrize("seats", ENGINE.seat_counts)
def test_nine_of_each_commodity_are_dealt_nine_to_a_seat(seats):
    match = Match(seats=seats)
    assert match.view()["counts"] == [9] * seats
    pack = Counter(card for seat in range(seats) for card in match.held(seat))
    assert pack == dict.fromkeys(on_sale(match), 9)


@pytest.mark.parametrize(
    ("dealer", "counts"), [(0, [9, 10, 10, 9]), (2, [10, 9, 9, 10]), (3, [10, 10, 9, 9])]
)
def test_the_two_left_of_the_dealer_hold_ten_with_bull_and_bear(dealer, counts):
    assert Match(seats=4, bull_and_bear=True, dealer=dealer).view()["counts"] == counts


def test_the_seed_draws_the_dealer_and_the_cards():
    matches = [Match(seed=seed) for seed in range(20)]
    assert {match.view()["dealer"] for match in matches} == {0, 1, 2}
    assert len({match.state.market.held for match in matches}) == 20
    assert Match(seed=7).state == matches[7].state


@pytest.mark.parametrize(
    ("seats", "options", "rule"),
    [
        (2, {}, "seat_count"),
        (9, {}, "seat_count"),
        (8, {"deck": "classic"}, "seat_count"),
        (4, {"commodities": ["Wheat", "Corn", "Oats"]}, "commodity_count"),
        (3, {"commodities": ["Wheat", "Corn", "Flax"]}, "bad_option"),
        (3, {"commodities": ["Wheat", "Corn", "corn"]}, "bad_option"),
        (3, {"deck": "tarot"}, "bad_option"),
        (3, {"target": 0}, "bad_option"),
        (3, {"target": True}, "bad_option"),
        (3, {"hands": 0}, "bad_option"),
        (3, {"hand_minutes": float("nan")}, "bad_option"),
        (3, {"silent": "yes"}, "bad_option"),
        (3, {"dealer": 3}, "bad_option"),
        (3, {"colour": "red"}, "bad_option"),
    ],
)
def test_bad_tables_are_refused(seats, options, rule):
    with refused(rule):
        ENGINE.setup(options, seats, 0)
