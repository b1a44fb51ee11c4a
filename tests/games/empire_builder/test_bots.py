import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pytest

from games.chance import Chance
from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.bots.strategy import make_plan
from games.empire_builder.bots.styles import STYLES
from games.empire_builder.planning import atlas
from games.empire_builder.planning.builds import Ground
from games.empire_builder.planning.tours import Planner
from games.empire_builder.planning.trunk import TrunkSavings
from games.empire_builder.rules.track import joined_majors
from games.empire_builder.simulation import play_out
from games.empire_builder.state import Deck
from games.engine import BOT_LEVELS, HOST
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, walk


def play_turn(scene, level="hard"):
    seat, actions = scene.seat, []
    while ENGINE.due(scene.state).seats == (seat,):
        actions.append(scene.bot(level))
        scene.state = ENGINE.apply(scene.state, seat, actions[-1]).state
    return actions


def new_track(leg):
    return {edge for stretch in leg.stretches for edge in stretch.costs}


@pytest.fixture(scope="module")
def standard_game():
    return list(play_out(ENGINE.setup({}, 3, seed=2), ["hard", "normal", "easy"]))


def test_the_hard_bot_wins_a_standard_game_by_the_goal(standard_game):
    game = standard_game[-1].after.game
    assert (game.ended_by, game.places[0]) == ("goal", 1)
    assert game.round <= 75
    assert len(joined_majors(game.players[0].track)) >= 6


def test_the_hard_bot_upgrades_joins_cities_as_it_goes_and_seldom_discards(standard_game):
    own = [step for step in standard_game if step.seat == 0]
    counts = Counter(step.action["type"] for step in own)
    assert counts["upgrade"] == 2
    assert counts["discard"] < counts["deliver"] / 2
    half_way = next(step.after.game for step in own if step.after.game.players[0].cash >= 150)
    assert len(joined_majors(half_way.players[0].track)) >= 5


def test_a_bot_needs_nothing_but_a_view_sent_as_json(standard_game):
    for step in [step for step in standard_game if step.seat == 0][::12]:
        atlas._remembered.cache_clear()
        view = json.loads(json.dumps(ENGINE.view(step.before, 0)))
        assert ENGINE.bot(view, "hard", seed=5) == step.action


def test_a_bot_chooses_the_same_however_the_deck_lies(standard_game):
    for step in standard_game[::40]:
        deck = Deck(seed=99, cards=tuple(Chance(1).shuffled(step.before.deck.cards)))
        view = ENGINE.view(replace(step.before, deck=deck), step.seat)
        assert ENGINE.bot(view, ["hard", "normal", "easy"][step.seat], seed=0) == step.action


def test_a_bot_does_not_build_with_the_cash_that_its_next_delivery_needs(standard_game):
    builds = [s.after.game for s in standard_game if (s.seat, s.action["type"]) == (0, "build")]
    poor = [game for game in builds if game.players[0].cash < 15]
    assert poor
    assert all(make_plan(game, 0, STYLES["hard"]).tour for game in poor)


@pytest.mark.parametrize(
    ("levels", "options"),
    [
        (["hard"] * 2, {"preset": "as_translated", "loans": True, "goal_cash": 120}),
        (["hard", "easy"] * 3, {"preset": "fast", "goal_cash": 100, "goal_cities": 4}),
        (
            ["normal"] * 4,
            {"preset": "tournament", "late_rent": True, "goal_cash": 90, "goal_cities": 3},
        ),
    ],
)
def test_bots_finish_games_under_other_rules(levels, options):
    *_, last = play_out(ENGINE.setup(options, len(levels), seed=3), levels)
    assert last.after.game.ended_by == "goal"


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_bot_waits_when_it_is_not_due(level):
    assert Scene().bot(level, seat=1) is None


def test_a_broke_bot_looks_for_a_new_hand_or_borrows():
    assert Scene(start_cash=0).bot() == {"type": "discard"}
    scene = Scene(start_cash=0, loans=True, discarding=False)
    kinds = [action["type"] for action in play_turn(scene)]
    assert kinds.index("borrow") < kinds.index("build")


def test_a_broke_bot_gets_off_a_rivals_track():
    scene = Scene(start_cash=0)
    scene.lay(1, PLAINS)
    scene[0].at, scene[0].came_from = PLAINS[5], PLAINS[4]
    play_turn(scene)
    assert scene[0].at == PLAINS[1]


def broke_in_the_east():
    """Of the whole deck, this track serves cards 6, 15 and 64 (Chicago's Tourists to Atlanta)."""
    scene = Scene(start_cash=0)
    scene.join(0, "Kansas City", "Chicago", "New York")
    scene.join(0, "New York", "Atlanta")
    scene.join(0, "Atlanta", "Houston")
    return scene


def rounds_to_deliver(scene, level="hard"):
    for rounds in range(1, 10):
        if any(action["type"] == "deliver" for action in play_turn(scene, level)):
            return rounds
        scene.end_turns()
    return None


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_broke_bot_discards_until_its_track_serves_a_card_and_then_delivers(level):
    scene = broke_in_the_east()
    scene.stack(7, 8, 9, 10, 11, 64)
    assert rounds_to_deliver(scene, level)
    assert 64 in scene.game.discards


def test_a_broke_bot_goes_the_long_way_round_a_gap_that_it_cannot_pay_for():
    scene = broke_in_the_east()
    direct = walk("Chicago", "S S S S S S S")
    scene.lay(0, direct[:4])
    scene.lay(0, Ground(scene.game, 0).reach_from([direct[4]]).path([centre("Atlanta")]))
    scene[0].at, scene[0].hand = centre("Chicago"), (64, 2, 3)
    assert rounds_to_deliver(scene)


def test_a_broke_bot_spends_its_last_rent_on_reaching_its_own_track():
    scene = Scene(start_cash=4)
    scene.lay(1, PLAINS[:10])
    scene.lay(0, PLAINS[9:])
    scene[0].at, scene[0].came_from = PLAINS[3], PLAINS[2]
    play_turn(scene)
    assert scene[0].at == PLAINS[9]


def test_a_hard_bot_swaps_a_spare_load_for_a_better_one_but_not_one_that_it_needs():
    scene = Scene()
    scene.join(0, "Kansas City", "San Francisco")
    scene[0].at, scene[0].loads = centre("San Francisco"), ("Nickel", "Corn")
    scene[0].hand = (3, 4, 5)
    play_turn(scene)
    assert sorted(scene[0].loads) == ["Nickel", "Sugar"]


def test_track_beside_the_trunk_spares_some_of_it_and_track_elsewhere_none():
    scene = Scene(goal_cities=2)
    ground = Ground(scene.game, 0)
    savings, trunk = TrunkSavings(ground), {at for section in ground.trunk for at in section}
    beside = set(walk("Kansas City", "N NE NE NE NE"))
    assert not beside <= trunk
    assert 0 < savings.by(beside) < savings.by(trunk)
    assert savings.by(PLAINS) == 0


def test_a_route_goes_out_of_its_way_for_track_that_another_leg_pays_for():
    (tree,) = Planner(Scene().game, 0, STYLES["hard"].values).atlas.from_cities(["Kansas City"])
    usual, southern = tree.leg("San Francisco"), tree.leg("Los Angeles")
    paid_for = dict.fromkeys(new_track(southern), 1.0)
    sharing = tree.leg("San Francisco", paid_for)
    assert len(new_track(sharing) & paid_for.keys()) > len(new_track(usual) & paid_for.keys())
    assert len(new_track(sharing) - paid_for.keys()) < len(new_track(usual) - paid_for.keys())
    assert tree.leg("San Francisco") == usual


def test_legs_that_share_track_make_the_same_stops_for_less(standard_game):
    saved = []
    for step in [step for step in standard_game if step.seat == 0][8:120:8]:
        game = step.before.game
        planner = Planner(game, 0, STYLES["hard"].values)
        for tour in planner.tours(game.players[0].hand, 3, 3, game.players[0].cash):
            if shared := planner.sharing_track(tour):
                for stop, leg in zip(tour.stops, shared.legs, strict=True):
                    assert leg.path[-1] in BOARD.cities[stop.city].mileposts
                    assert all(to in BOARD.exits[at] for at, to in pairwise(leg.path))
                saved.append(sum(tour.works.costs.values()) - sum(shared.works.costs.values()))
    assert len(saved) >= 10
    assert mean(saved) >= 2


def test_a_hard_bot_throws_in_a_bad_hand_and_an_easy_one_does_not():
    scene = Scene(start_cash=150)
    scene.join(0, "Kansas City", "Chicago", "New York", "Atlanta", "Mexico City")
    scene[0].train, scene[0].hand = "super_freight", (11, 75, 130)
    assert scene.bot("hard") == {"type": "discard"} != scene.bot("easy")


def test_a_bot_gives_up_the_load_it_has_no_use_for():
    scene = Scene()
    scene[0].loads, scene[1].at = ("Nickel", "Oil"), centre("Miami")
    scene.draw(144)
    assert scene.bot(seat=0) == {"type": "lose_load", "good": "Oil"}


def test_a_bot_rebuilds_a_bridge_once_the_flood_is_over():
    scene = Scene(discarding=False)
    scene.join(0, "Kansas City", "Chicago")
    scene[0].loads = ("Fish",)
    scene.game.discards, scene[0].hand = (), (1, 2, 3)
    scene.draw(146)
    for _ in range(5):
        play_turn(scene, "easy")
        scene.end_turns()
    assert 2 in scene.game.discards


def test_on_its_last_turn_a_bot_delivers_and_spends_nothing():
    scene = Scene()
    scene.lay(0, PLAINS)
    scene[0].at, scene[0].loads = PLAINS[6], ("Nickel",)
    scene.stack(50)
    scene.act(HOST, "call_time")
    assert [action["type"] for action in play_turn(scene)] == ["move", "deliver", "end_turn"]


def test_when_time_is_called_a_bot_joins_its_last_city():
    scene = Scene(goal_cities=2)
    scene.lay(0, walk("Kansas City", "NE NE"))
    scene.act(HOST, "call_time")
    play_turn(scene)
    scene.end_turns()
    assert (scene.game.places, scene[0].cash < scene[1].cash) == ((1, 2), True)


def test_a_bot_chooses_its_loss_while_it_holds_no_cards():
    scene = Scene()
    scene[0].loads, scene[1].at = ("Nickel", "Oil"), centre("Miami")
    scene.stack(144)
    scene.do("discard")
    assert (scene[0].hand, scene.bot(seat=0)["type"]) == ((), "lose_load")
    assert scene.ask("demands") == {"demands": []}
