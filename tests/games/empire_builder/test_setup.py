import json

import pytest

from games.empire_builder import ENGINE
from games.empire_builder.cards import DEMAND_CARDS
from games.empire_builder.events import EVENTS
from games.empire_builder.options import Options
from games.empire_builder.rules import dealing
from games.empire_builder.state import WorkingState
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, refused, walk


def seats_in_turn(scene, turns):
    seats = []
    for _ in range(turns):
        seats.append((scene.seat - scene.game.starter) % len(scene.game.players))
        scene.end_turns()
    return seats


@pytest.mark.parametrize("seed", range(10))
def test_everyone_gets_sixty_a_freight_and_three_demand_cards(seed):
    scene = Scene.dealt(6, seed)
    for player in scene.game.players:
        assert (player.cash, player.train, len(player.hand)) == (60, "freight", 3)
        assert set(player.hand) <= set(DEMAND_CARDS)
    assert set(EVENTS) <= set(scene.state.deck.cards)
    assert len({player.colour for player in scene.game.players}) == 6


@pytest.mark.parametrize("seats", [-1, 1, 7])
def test_two_to_six_play(seats):
    with refused("seat_count"):
        ENGINE.setup({}, seats, 1)


def test_a_seed_deals_the_same_cards_on_every_python():
    assert [player.hand for player in Scene.dealt(2, seed=7).game.players] == [
        (27, 132, 109),
        (43, 10, 68),
    ]


def starter_with(*hands, seed=1):
    scene = Scene.dealt(len(hands), seed)
    for player, hand in zip(scene.game.players, hands, strict=True):
        player.hand = hand
    return dealing.find_starter(WorkingState(scene.game, scene.state.deck))


def test_the_highest_payout_starts_then_the_next_highest_then_the_seed():
    assert starter_with((2, 4, 6), (1, 3, 5)) == 1
    assert starter_with((5, 1, 3), (5, 2, 3)) == 1
    assert starter_with((5, 2, 3), (5, 1, 3)) == 0
    assert {starter_with((1, 2, 3), (1, 2, 3), seed=seed) for seed in range(12)} == {0, 1}


def test_two_building_rounds_go_out_and_back():
    scene = Scene.dealt(3)
    assert seats_in_turn(scene, 6) == [0, 1, 2, 2, 1, 0]
    assert (scene.game.phase, scene.game.round) == ("playing", 3)
    assert seats_in_turn(scene, 4) == [0, 1, 2, 0]


def test_a_rich_start_has_seventy_and_three_building_rounds():
    scene = Scene.dealt(3, rich_start=True)
    assert scene[0].cash == 70
    assert seats_in_turn(scene, 8) == [0, 1, 2, 2, 1, 0, 0, 1]
    assert scene.game.phase == "opening"
    scene.end_turns()
    assert scene.game.phase == "playing"


def test_the_opening_is_for_building_only():
    scene = Scene.dealt()
    with refused("building_rounds"):
        scene.do("place", milepost=centre("Chicago"))
    with refused("building_rounds"):
        scene.do("discard")
    scene.build(PLAINS[1:4])
    assert scene.game.player.cash == 58


def test_a_train_starts_in_a_major_city_or_one_that_anyones_track_reaches():
    scene = Scene()
    scene[0].at = None
    scene.lay(1, walk("Dallas", "S"))
    for milepost in (centre("Denver"), walk("Dallas", "S")[1]):
        with refused("start_city"):
            scene.do("place", milepost=milepost)
    for kind, fields in [("move", {"path": [1]}), ("build", {"sections": [PLAINS[1:3]]})]:
        with refused("place_train_first"):
            scene.do(kind, **fields)
    scene.do("place", milepost=PLAINS[1])
    scene.do("undo")
    scene.do("place", milepost=centre("Dallas"))
    assert scene[0].at == centre("Dallas")
    with refused("train_already_placed"):
        scene.do("place", milepost=centre("Chicago"))


@pytest.mark.parametrize("deal", [4, 5])
def test_a_larger_deal_keeps_three_and_shuffles_the_rest_back(deal):
    scene = Scene.dealt(2, deal=deal)
    first, second = scene[0].hand, scene[1].hand
    assert (len(first), ENGINE.due(scene.state).seats) == (deal, (0, 1))
    for cards in (first[:2], first[:4], first[:1] * 3, second[:3]):
        with refused("keep_three"):
            scene.act(0, "keep", cards=list(cards))
    with refused("keep_three"):
        scene.act(0, "end_turn")
    scene.act(1, "keep", cards=list(second[-3:]))
    assert scene.game.phase == "choosing"
    scene.act(0, "keep", cards=list(first[:3]))
    assert (scene.game.phase, scene[0].hand) == ("opening", first[:3])
    assert set(first[3:] + second[:-3]) <= set(scene.state.deck.cards)
    assert scene.game.starter == starter_with(first[:3], second[-3:])
    with refused("cards_already_kept"):
        scene.do("keep", cards=list(scene.game.player.hand))


def test_events_can_be_left_out():
    assert set(Scene.dealt(events=False).state.deck.cards).isdisjoint(EVENTS)


def test_starting_cash_can_be_set():
    assert Scene.dealt(start_cash=35)[0].cash == 35


def test_errata_change_two_demands():
    def demands(**options):
        return set(Scene(**options).game.demands(*DEMAND_CARDS))

    changed = demands(card_errata=True) - demands()
    assert changed == {(3, "Phoenix", 15, "Imports"), (84, "Des Moines", 8, "Coal")}


@pytest.mark.parametrize(
    ("preset", "differences"),
    [
        ("standard", {}),
        ("fast", {"rich_start": True, "deal": 5, "events": False, "fast_trains": True}),
        ("tournament", {"deal": 4, "ending": "equal_turns", "card_errata": True}),
        (
            "as_translated",
            {"rent": 40, "city_limits": {"small": 3, "medium": 2}, "discarding": False},
        ),
    ],
)
def test_presets(preset, differences):
    assert Scene.dealt(preset=preset).game.options == Options(**differences)


def test_an_option_overrides_its_preset():
    options = Scene.dealt(preset="fast", events=True).game.options
    assert (options.events, options.fast_trains) == (True, True)


@pytest.mark.parametrize(
    "options",
    [
        {"rnet": 4},
        {"rent": -1},
        {"rent": "4"},
        {"rent": True},
        {"deal": 6},
        {"events": 1},
        {"goal_cities": 8},
        {"ending": "never"},
        {"city_limits": {"small": 0}},
        {"preset": "slow"},
        {"preset": []},
    ],
)
def test_a_bad_option_is_refused_by_name(options):
    with refused("bad_option") as caught:
        ENGINE.setup(options, 2, 1)
    assert next(iter(options)) in str(caught.value)


def test_players_pick_colours_until_they_build():
    scene = Scene(3)
    scene.act(2, "colour", colour="red")
    assert [player.colour for player in scene.game.players] == ["blue", "yellow", "red"]
    with refused("colour_taken"):
        scene.act(1, "colour", colour="red")
    scene.build(PLAINS[1:3])
    with refused("colour_fixed"):
        scene.act(0, "colour", colour="black")
    with refused("colour_taken"):
        scene.act(1, "colour", colour="blue")
    scene.act(1, "colour", colour="black")
    scene.do("undo")
    assert scene[1].colour == "black"


def test_views_tell_nothing_of_the_seed_or_the_order_of_the_deck():
    one, other = Scene(), Scene()
    other.state.deck.seed, other.state.deck.cards = 99, one.state.deck.cards[::-1]
    for seat in (0, 1, None):
        assert json.dumps(ENGINE.view(one.state, seat)) == json.dumps(
            ENGINE.view(other.state, seat)
        )


def test_only_a_seated_player_picks_a_colour_and_may_pick_it_again():
    scene = Scene()
    for seat in (None, 2, -1):
        with refused("not_your_turn"):
            scene.act(seat, "colour", colour="green")
    for _ in range(2):
        scene.act(1, "colour", colour="green")
    assert scene[1].colour == "green"


@pytest.mark.parametrize("seed", range(4))
def test_the_starter_opens_with_no_moves_and_dealt_cards_have_left_the_deck(seed):
    scene = Scene.dealt(4, seed)
    hands = [player.hand for player in scene.game.players]
    assert (scene.seat, scene.game.turn.moves_left) == (starter_with(*hands, seed=seed), 0)
    assert len(scene.state.deck.cards) == 156 - 12
