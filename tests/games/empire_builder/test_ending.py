import pytest

from games.empire_builder import ENGINE
from games.engine import HOST, Outcome
from tests.games.empire_builder.scenes import PLAINS, Scene, refused

SIX = ["Kansas City", "Chicago", "New York", "Atlanta", "Los Angeles", "Seattle"]


def late_game(cash, joined=(0,), **options):
    scene = Scene(len(cash), **options)
    for seat in joined:
        scene.join(seat, *SIX)
    for player, amount in zip(scene.game.players, cash, strict=True):
        player.cash = amount
    return scene


def seats_to_the_end(scene):
    seats = []
    while ENGINE.outcome(scene.state) is None:
        seats.append(scene.seat)
        scene.end_turns()
    return seats


def test_after_the_trigger_everyone_has_one_more_turn_and_that_player_is_last():
    scene = late_game([90, 250, 90], joined=[1])
    assert seats_to_the_end(scene) == [0, 1, 2, 0, 1]
    extras = tuple({"major_cities": cities, "time_called": 0} for cities in (0, 6, 0))
    assert ENGINE.outcome(scene.state) == Outcome((2, 1, 2), (90, 250, 90), extras)
    assert ENGINE.due(scene.state).seats == ()
    with refused("game_over"):
        scene.end_turns()


@pytest.mark.parametrize(
    ("cash", "networks", "options", "triggers"),
    [
        (250, [SIX], {}, True),
        (249, [SIX], {}, False),
        (250, [SIX[:5]], {}, False),
        (250, [SIX[:4], SIX[4:]], {}, False),
        (100, [SIX], {"goal_cash": 100}, True),
        (250, [SIX[:2]], {"goal_cities": 2}, True),
        (250, [SIX], {"goal_cities": 7}, False),
    ],
)
def test_the_goal_is_cash_and_cities_on_one_network(cash, networks, options, triggers):
    scene = Scene(start_cash=cash, **options)
    for network in networks:
        scene.join(0, *network)
    scene.end_turns()
    assert (scene.game.last_turns is not None) is triggers


def test_a_rivals_track_joins_nothing():
    scene = Scene(start_cash=250)
    scene.join(0, *SIX[:5])
    scene.join(1, "Los Angeles", "Seattle")
    scene.end_turns()
    assert scene.game.last_turns is None


def test_the_goal_and_the_places_count_debt():
    scene = late_game([250, 245], loans=True)
    scene.do("borrow", amount=10)
    scene.act(HOST, "call_time")
    scene.end_turns(2)
    assert ENGINE.outcome(scene.state).scores == (240, 245)
    scene = late_game([250, 0], loans=True)
    scene.do("borrow", amount=10)
    scene.end_turns()
    assert scene.game.last_turns is None


def test_the_most_cash_wins_with_the_cities_or_not():
    scene = late_game([250, 251])
    seats_to_the_end(scene)
    assert scene.game.places == (2, 1)


def test_nothing_cancels_or_restarts_the_last_turns_and_a_lost_turn_counts():
    scene = late_game([250, 260, 10], joined=[0, 1])
    scene.end_turns()
    scene[0].cash, scene[2].loses_turn = 0, True
    assert seats_to_the_end(scene) == [1, 0]


def test_a_tie_raises_the_goal_and_play_goes_on_with_the_next_seat():
    scene = late_game([260, 260, 10])
    scene.end_turns(4)
    assert (scene.game.goal_cash, scene.game.last_turns, scene.seat) == (300, None, 1)
    scene.end_turns(3)
    assert (scene.game.last_turns, scene.seat) == (None, 1)
    scene[0].cash = 300
    assert seats_to_the_end(scene) == [1, 2, 0, 1, 2, 0]
    assert scene.game.places == (1, 2, 3)


def test_equal_turns_finishes_the_round_and_ranks_those_who_met_the_goal_first():
    scene = late_game([400, 250, 270, 10], joined=[1, 2], ending="equal_turns")
    scene.end_turns(2)
    scene[1].cash = 200
    assert seats_to_the_end(scene) == [2, 3]
    assert scene.game.places == (3, 2, 1, 4)


def test_equal_turns_ends_at_once_after_the_last_seat():
    assert seats_to_the_end(late_game([10, 250], joined=[1], ending="equal_turns")) == [0, 1]


def test_tied_leaders_under_equal_turns_raise_the_goal_and_clear_it():
    scene = late_game([250, 250], joined=[0, 1], ending="equal_turns")
    scene.end_turns(2)
    assert (scene.game.goal_cash, scene.game.met_goal, scene.seat) == (300, (), 0)


def test_time_completes_the_round_and_the_richest_with_the_cities_wins():
    scene = late_game([200, 90, 100, 200], joined=[1, 2])
    scene.game.starter = 3
    scene.act(HOST, "call_time")
    with refused("time_already_called"):
        scene.act(HOST, "call_time")
    assert seats_to_the_end(scene) == [0, 1, 2]
    assert (scene.game.places, scene.game.ended_by) == ((2, 4, 1, 2), "time")


def test_at_time_the_richest_of_all_wins_if_nobody_has_the_cities():
    scene = late_game([20, 30], joined=[])
    scene.act(HOST, "call_time")
    seats_to_the_end(scene)
    assert scene.game.places == (2, 1)


def test_time_does_not_cut_the_last_turns_short():
    scene = late_game([250, 260])
    scene.end_turns()
    scene.act(HOST, "call_time")
    assert seats_to_the_end(scene) == [1, 0]
    assert (scene.game.places, scene.game.ended_by) == ((2, 1), "goal")


def test_meeting_the_goal_after_time_is_called_adds_no_turns():
    scene = late_game([250, 10])
    scene.act(HOST, "call_time")
    assert seats_to_the_end(scene) == [0, 1]


def test_a_call_of_time_can_be_taken_back():
    scene = late_game([20, 30], joined=[])
    with refused("time_not_called"):
        scene.act(HOST, "take_back_time")
    scene.act(HOST, "call_time")
    scene.end_turns()
    with refused("host_only"):
        scene.do("take_back_time")
    scene.act(HOST, "take_back_time")
    scene.end_turns(4)
    assert ENGINE.outcome(scene.state) is None


def test_it_stands_once_it_has_kept_someone_from_triggering_the_end():
    scene = late_game([250, 10])
    scene.act(HOST, "call_time")
    scene.end_turns()
    with refused("goal_met_since"):
        scene.act(HOST, "take_back_time")


def test_only_the_host_calls_time():
    with refused("host_only"):
        Scene().do("call_time")


def test_time_is_called_after_ten_rounds_without_building_or_delivering():
    scene = Scene()
    scene.end_turns(8)
    scene.build(PLAINS[1:3])
    scene.end_turns(8)
    scene[0].loads = ("Nickel",)
    scene.do("deliver", card=3, good="Nickel")
    delivered_in = scene.game.round
    seats_to_the_end(scene)
    assert (scene.game.round, scene.game.ended_by) == (delivered_in + 10, "time")


def test_building_also_puts_off_the_idle_ending():
    scene = Scene()
    scene.end_turns(8)
    scene.build(PLAINS[1:3])
    assert len(seats_to_the_end(scene)) == 22


def test_only_the_first_to_meet_the_goal_triggers_the_last_turns():
    scene = late_game([250, 260], joined=[0, 1])
    kinds = [happening["type"] for happening in scene.end_turns(3)]
    assert kinds.count("goal_met") == 1


def test_under_equal_turns_the_goal_is_not_met_once_time_is_called():
    scene = late_game([250, 10], ending="equal_turns")
    scene.act(HOST, "call_time")
    seats_to_the_end(scene)
    assert (scene.game.met_goal, scene.game.ended_by) == ((), "time")


def test_time_called_in_the_last_turns_applies_only_after_a_tie():
    for cash, turns, ended_by in (([260, 250], 2, "goal"), ([250, 250], 2, "time")):
        scene = late_game(cash, joined=[1])
        scene.end_turns(2)
        scene.act(HOST, "call_time")
        assert (len(seats_to_the_end(scene)), scene.game.ended_by) == (turns, ended_by)


def test_the_organiser_may_call_time_in_the_tenth_idle_round():
    scene = Scene()
    scene.end_turns(20)
    scene.act(HOST, "call_time")
    assert seats_to_the_end(scene) == [0, 1]
