import json
from collections import Counter

import pytest

from games.empire_builder import ENGINE
from games.empire_builder.planning import atlas
from games.empire_builder.rules.track import joined_majors
from games.empire_builder.simulation import play_out
from games.engine import BOT_LEVELS, HOST
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, walk


def play_turn(scene, level="hard"):
    seat, actions = scene.seat, []
    while ENGINE.due(scene.state).seats == (seat,):
        actions.append(scene.bot(level))
        scene.state = ENGINE.apply(scene.state, seat, actions[-1]).state
    return actions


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
