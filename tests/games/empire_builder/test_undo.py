from games.empire_builder import ENGINE
from games.empire_builder.rules.referee import UNDO_DEPTH
from games.engine import HOST
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, refused, walk


def test_undo_steps_back_through_a_turn_and_refunds_rent():
    scene = Scene(loans=True)
    scene.lay(1, PLAINS[:5])
    states = []
    for action in (
        lambda: scene.move(PLAINS[:4]),
        lambda: scene.do("borrow", amount=5),
        lambda: scene.build(walk("Kansas City", "S S S")[1:]),
    ):
        states.append(ENGINE.dump(scene.state))
        action()
    assert scene[1].cash == 64
    for earlier in reversed(states):
        scene.do("undo")
        assert ENGINE.dump(scene.state) == earlier
    with refused("nothing_to_undo"):
        scene.do("undo")


def test_undo_cannot_turn_a_train_round():
    scene = Scene()
    scene.lay(0, PLAINS)
    scene.move(PLAINS[:5])
    scene.end_turns(2)
    scene.move(PLAINS[4:6])
    scene.do("undo")
    with refused("reverse_in_city"):
        scene.move(PLAINS[4:2:-1])


def test_undo_never_crosses_a_draw():
    scene = Scene()
    scene[0].loads = ("Nickel",)
    scene.move(PLAINS[:2])
    scene.do("deliver", card=3, good="Nickel")
    delivered = ENGINE.dump(scene.state)
    scene.move(PLAINS[1::-1])
    scene.do("undo")
    with refused("nothing_to_undo"):
        scene.do("undo")
    assert ENGINE.dump(scene.state) == delivered


def test_undo_stays_within_ones_own_turn():
    scene = Scene()
    scene.build(PLAINS[1:3])
    assert [ENGINE.view(scene.state, seat)["can_undo"] for seat in (0, 1)] == [True, False]
    with refused("not_your_turn"):
        scene.act(1, "undo")
    scene.end_turns()
    with refused("nothing_to_undo"):
        scene.do("undo")


def test_undo_does_not_take_back_the_call_of_time():
    scene = Scene()
    scene.build(PLAINS[1:3])
    scene.act(HOST, "call_time")
    scene.do("undo")
    assert (scene.game.time_called, scene[0].track) == (True, ())


def test_endless_loading_and_dropping_stores_a_bounded_trail():
    scene = Scene()
    scene[0].at = centre("Dallas")
    scene.do("load", good="Cotton")
    for _ in range(UNDO_DEPTH):
        scene.do("load", good="Oil")
        scene.do("drop", good="Oil")
    assert len(scene.state.undoable) == UNDO_DEPTH
    scene.do("undo")
    assert scene[0].loads == ("Cotton", "Oil")
