from itertools import islice

import pytest

from games.empire_builder import ENGINE
from games.empire_builder.review.record import read_log
from games.empire_builder.review.regrets import costliest
from games.empire_builder.review.report import review
from games.empire_builder.simulation import play_out
from tests.games.empire_builder.scenes import PLAINS, Scene, centre

END = {"type": "end_turn"}
LEAD = {"fast_trains": True, "events": False}


def decisions(state, *actions):
    return read_log(state, [(0, action) for action in actions], seat=0).decisions


@pytest.fixture
def loaded():
    """Seat 0 has lead aboard in Denver, one run from Kansas City, which pays 9 for it."""
    dealt, scene = Scene.dealt(seed=10, **LEAD), Scene(**LEAD)
    scene[0].hand, scene[0].at, scene[0].loads = dealt[0].hand, centre("Denver"), ("Lead",)
    scene.join(0, "Denver", "Kansas City")
    return scene


def test_the_planners_own_game_has_no_regrets():
    steps = islice(play_out(ENGINE.setup({}, 2, seed=4), ["hard", "easy"]), 36)
    found = review({}, 2, 4, [(step.seat, step.action) for step in steps], seat=0, most_turns=4)
    assert (found["turns_weighed"], found["costliest"]) == (4, [])
    assert found["turns_played"] > 4


def test_a_sound_turn_that_is_not_the_planners_is_no_regret(loaded):
    run = {"type": "move", "path": loaded.ask("run", to="Kansas City")["turns"][0]}
    card = next(d.card for d in loaded.game.demands(*loaded[0].hand) if d.good == "Lead")
    loaded.game.time_called = True
    deliver = {"type": "deliver", "card": card, "good": "Lead"}
    assert costliest(decisions(loaded.state, run, deliver, END)) == []
    # On a last turn only cash counts, so the loss is exactly the payout.
    [regret] = costliest(decisions(loaded.state, END))
    assert regret.loss == 9
    assert regret.better.happenings[-1]["type"] == "delivered"


def test_wasted_track_is_a_regret_unless_it_was_taken_back(loaded):
    waste = {"type": "build", "sections": loaded.ask("build", to="Durango")["this_turn"]}
    [idle] = decisions(loaded.state, END)
    [wasteful] = costliest(decisions(loaded.state, waste, END))
    assert [each["type"] for each in wasteful.played.happenings] == ["built"]
    assert wasteful.loss > max((each.loss for each in costliest([idle])), default=0)
    assert decisions(loaded.state, waste, {"type": "undo"}, END) == [idle]


def test_a_low_goal_does_not_hide_wasted_track():
    scene = Scene.dealt(seed=308, goal_cash=70, goal_cities=2, **LEAD)
    waste = {"type": "build", "sections": scene.ask("build", to="Miami")["this_turn"]}
    assert len(costliest(decisions(scene.state, waste, END))) == 1


def test_the_cards_to_come_make_no_difference(loaded):
    waste = {"type": "build", "sections": loaded.ask("build", to="Durango")["this_turn"]}
    [first] = costliest(decisions(loaded.state, waste, END))
    loaded.stack(140, 137, 99)
    [second] = costliest(decisions(loaded.state, waste, END))
    assert (second.better, second.loss) == (first.better, first.loss)
    assert set(first.better.after.player.hand) <= set(loaded[0].hand)


def test_what_follows_a_delivery_is_judged_with_the_new_card(loaded):
    loaded[0].at = centre("Kansas City")
    card = next(d.card for d in loaded.game.demands(*loaded[0].hand) if d.good == "Lead")
    loaded.stack(99)
    [decision] = decisions(loaded.state, {"type": "deliver", "card": card, "good": "Lead"}, END)
    assert 99 in decision.before.player.hand
    assert decision.happenings == []


def test_a_turn_that_meets_the_goal_is_no_regret(loaded):
    loaded.game.goal_cash = 60
    loaded.game.options = loaded.game.options.model_copy(update={"goal_cities": 1})
    assert costliest(decisions(loaded.state, END)) == []


def test_the_figures_are_those_at_the_end_of_each_round():
    build = {"type": "build", "sections": [PLAINS[1:3], PLAINS[2:4]]}
    log = [(0, build), (0, END), (1, END), (1, END), (None, {"type": "stop"})]
    rounds = review(LEAD, 2, 10, log, seat=1, most_turns=0)["rounds"]
    assert [(each["round"], each["cash"], each["track"]) for each in rounds] == [
        (0, [60, 60], [0, 0]),
        (1, [58, 60], [2, 0]),
        (2, [58, 60], [2, 0]),
    ]
