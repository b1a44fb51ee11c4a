import pytest

from games.empire_builder import ENGINE
from games.empire_builder.state import Debt
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, refused, walk


def in_city(city, *loads, seats=2, **options):
    scene = Scene(seats, **options)
    scene[0].at, scene[0].loads = centre(city), loads
    return scene


@pytest.mark.parametrize(
    ("train", "capacity"),
    [("freight", 2), ("fast_freight", 2), ("heavy_freight", 3), ("super_freight", 3)],
)
def test_loading_is_free_and_needs_no_demand_while_there_is_room(train, capacity):
    scene = in_city("Dallas")
    scene[0].train = train
    for _ in range(capacity):
        scene.do("load", good="Oil")
    assert scene.game.turn.moves_left == 9
    with refused("train_full"):
        scene.do("load", good="Oil")


def test_a_city_loads_only_what_it_produces():
    with refused("not_produced"):
        in_city("Dallas").do("load", good="Sugar")


def test_any_of_a_major_citys_mileposts_is_the_city():
    scene = Scene()
    scene[0].at = walk("Chicago", "S")[1]
    scene.do("load", good="Tourists")
    assert scene[0].loads == ("Tourists",)


def test_chips_run_out_and_a_dropped_load_returns_to_the_bank():
    scene = in_city("Memphis", "Bauxite")
    scene[1].loads = ("Bauxite", "Bauxite")
    with refused("no_chips"):
        scene.do("load", good="Bauxite")
    scene.do("drop", good="Bauxite")
    assert ENGINE.view(scene.state, 0)["chips"]["Bauxite"] == 1
    with refused("not_carried"):
        scene.do("drop", good="Bauxite")


@pytest.mark.parametrize(
    "action", [{"kind": "load"}, {"kind": "drop"}, {"kind": "deliver", "card": 3}]
)
def test_cargo_is_handled_only_in_cities(action):
    scene = in_city("Kansas City", "Nickel")
    scene[0].at = PLAINS[2]
    with refused("not_in_city"):
        scene.do(**action, good="Nickel")


def test_a_delivery_pays_replaces_the_card_and_the_run_goes_on():
    scene = in_city("Kansas City", "Nickel", "Oil")
    scene.stack(50)
    scene.do("deliver", card=3, good="Nickel")
    assert (scene[0].cash, scene[0].loads, scene[0].hand) == (79, ("Oil",), (1, 2, 50))
    assert (scene.game.discards, scene.game.turn.moves_left) == ((3,), 9)


def test_a_card_pays_only_once():
    scene = in_city("Kansas City", "Nickel", "Nickel")
    scene.do("deliver", card=3, good="Nickel")
    with refused("card_not_held"):
        scene.do("deliver", card=3, good="Nickel")
    scene[0].at, scene[0].loads = centre("New Orleans"), ("Cotton",)
    with refused("card_not_held"):
        scene.do("deliver", card=3, good="Cotton")


def test_a_delivery_needs_the_right_load_in_the_right_city():
    with refused("not_demanded"):
        in_city("Kansas City", "Cotton").do("deliver", card=3, good="Cotton")
    with refused("not_carried"):
        in_city("Kansas City").do("deliver", card=3, good="Nickel")


def test_drawing_goes_on_through_events_until_three_cards_are_held():
    scene = in_city("Kansas City", "Nickel")
    scene.stack(137, 149, 50, 51)
    scene.do("deliver", card=3, good="Nickel")
    assert (scene[0].hand, scene[0].cash, len(scene.game.effects)) == ((1, 2, 50), 69, 1)


def test_an_empty_deck_is_reshuffled_from_the_discards():
    scene = in_city("Kansas City", "Nickel")
    scene.state.deck.cards, scene.game.discards = (), tuple(range(10, 40))
    happenings = scene.do("deliver", card=3, good="Nickel")
    pile = (*scene.state.deck.cards, scene[0].hand[-1])
    assert {"type": "reshuffled"} in happenings
    assert sorted(pile) == [3, *range(10, 40)] != list(pile)
    assert scene.game.discards == ()


def test_discarding_takes_the_turn_and_applies_the_events_drawn():
    scene = Scene()
    scene.stack(50, 137, 51, 52)
    scene.do("discard")
    assert (scene[0].hand, scene[0].cash, scene.seat) == ((50, 51, 52), 50, 1)
    assert scene.game.discards == (1, 2, 3, 137)


def test_discarding_must_come_first_and_can_be_turned_off():
    scene = Scene()
    scene.move(PLAINS[:2])
    with refused("discard_first"):
        scene.do("discard")
    with refused("discarding_off"):
        Scene(discarding=False).do("discard")


def test_loans_are_off_by_default():
    with refused("loans_off"):
        Scene().do("borrow", amount=1)


def test_a_loan_is_owed_double_and_at_most_twenty_is_out():
    scene = Scene(loans=True)
    scene.do("borrow", amount=15)
    with refused("loan_limit"):
        scene.do("borrow", amount=6)
    scene.do("borrow", amount=5)
    assert (scene[0].cash, scene[0].debt, scene[0].worth) == (80, 40, 40)


def test_debt_comes_out_of_payouts_first():
    scene = in_city("Kansas City", "Nickel", loans=True)
    scene.do("borrow", amount=4)
    scene.do("deliver", card=3, good="Nickel")
    assert (scene[0].cash, scene[0].debt) == (75, 0)


def test_payouts_repay_rivals_oldest_first_and_before_the_bank():
    scene = in_city("Kansas City", "Nickel", seats=3, loans=True, late_rent=True)
    scene[0].rent_debts, scene[0].bank_debt = (Debt(2, 12), Debt(1, 12)), 10
    scene.do("deliver", card=3, good="Nickel")
    assert [player.cash for player in scene.game.players] == [60, 67, 72]
    assert (scene[0].rent_debts, scene[0].bank_debt) == ((Debt(1, 5),), 10)


def test_each_reshuffle_gives_a_new_order():
    scene, orders = Scene(), set()
    for _ in range(2):
        scene[0].hand = (1, 2, 3)
        scene.state.deck.cards, scene.game.discards = (), tuple(range(10, 40))
        scene.draw()
        orders.add(scene.state.deck.cards)
    assert len(orders) == 2
