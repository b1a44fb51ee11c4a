import pytest

from games.empire_builder.state import Debt
from tests.games.empire_builder.scenes import PLAINS, Scene, centre, refused, walk


def on_the_plains(owner=0, at=0, seats=2, **options):
    """Track from Kansas City onto the plains, with seat 0's train on it heading outward."""
    scene = Scene(seats, **options)
    scene.lay(owner, PLAINS)
    scene[0].at, scene[0].came_from = PLAINS[at], PLAINS[at - 1] if at else None
    return scene


@pytest.mark.parametrize(
    ("train", "fast_trains", "speed"),
    [
        ("freight", False, 9),
        ("heavy_freight", False, 9),
        ("fast_freight", False, 12),
        ("super_freight", False, 12),
        ("freight", True, 12),
        ("super_freight", True, 16),
    ],
)
def test_a_train_moves_up_to_its_speed(train, fast_trains, speed):
    scene = on_the_plains(fast_trains=fast_trains)
    scene[0].train = train
    scene.end_turns(2)
    there_and_back = PLAINS + PLAINS[-2::-1]
    scene.move(there_and_back[:3])
    scene.move(there_and_back[2 : speed + 1])
    with refused("no_moves_left"):
        scene.move(there_and_back[speed : speed + 2])


def test_a_train_keeps_to_track_between_neighbours():
    scene = on_the_plains(at=3)
    with refused("no_track"):
        scene.move(walk(PLAINS[3], "S"))
    with refused("not_neighbours"):
        scene.do("move", path=[PLAINS[5]])


def test_only_the_player_in_turn_acts():
    for seat in (1, 5, -2, None):
        with refused("not_your_turn"):
            Scene().act(seat, "end_turn")


def test_a_major_city_is_free_track_and_its_centre_counts():
    scene = Scene()
    across = walk(PLAINS[1], "SE SE")
    scene[0].at = across[0]
    with refused("not_neighbours"):
        scene.do("move", path=across[2:])
    scene.move(across)
    scene.move(walk(across[2], "SW"))
    assert (scene.game.turn.moves_left, scene[0].cash) == (6, 60)


def test_the_heading_lasts_between_turns():
    scene = on_the_plains()
    scene.move(PLAINS[:5])
    scene.end_turns(2)
    with refused("reverse_in_city"):
        scene.move(PLAINS[4:2:-1])


def test_a_train_reverses_in_a_city():
    scene = Scene()
    through = walk(walk("Dallas", "N")[1], "S S")
    scene.lay(0, through)
    scene[0].at = through[0]
    scene.move([through[0], through[1], through[0]])
    assert scene[0].at == through[0]


def test_reverse_anywhere():
    scene = on_the_plains(at=4, reverse_anywhere=True)
    scene.move(PLAINS[4:2:-1])
    assert scene[0].at == PLAINS[3]


def test_a_train_reverses_at_the_end_of_the_line():
    scene = on_the_plains(at=13)
    scene.move(PLAINS[13:10:-1])
    assert scene[0].at == PLAINS[11]


def test_a_train_reverses_before_a_rivals_track_only_if_it_cannot_pay():
    scene = on_the_plains(at=13)
    scene.lay(1, walk(PLAINS[13], "N"))
    with refused("reverse_in_city"):
        scene.move(PLAINS[13:11:-1])
    scene[0].cash = 3
    scene.move(PLAINS[13:11:-1])
    assert scene[0].at == PLAINS[12]


def test_trains_never_block_each_other():
    scene = on_the_plains()
    scene[1].at = PLAINS[3]
    scene.move(PLAINS[:4])
    assert scene[0].at == scene[1].at


@pytest.mark.parametrize("rent", [0, 4, 40])
def test_rent_is_paid_once_a_turn(rent):
    scene = on_the_plains(owner=1, rent=rent, start_cash=100)
    scene.move(PLAINS[:4])
    scene.move(PLAINS[3:6])
    assert (scene[0].cash, scene[1].cash) == (100 - rent, 100 + rent)
    scene.end_turns(2)
    scene.move(PLAINS[5:7])
    assert (scene[0].cash, scene[1].cash) == (100 - 2 * rent, 100 + 2 * rent)


def test_each_rival_is_paid_and_rent_is_outside_the_building_limit():
    scene = Scene(3)
    scene.lay(1, PLAINS[:4])
    scene.lay(2, PLAINS[3:6])
    scene.move(PLAINS[:6])
    scene.do("upgrade", train="fast_freight")
    assert [player.cash for player in scene.game.players] == [32, 64, 64]


def test_own_track_costs_nothing_where_a_rivals_meets_it():
    scene = on_the_plains()
    scene.lay(1, walk(PLAINS[2], "N NW S"))
    scene.move(PLAINS[:8])
    assert scene[0].cash == 60


def test_rent_is_due_in_cash_before_entering():
    scene = on_the_plains(owner=1)
    scene[0].cash = 3
    with refused("rent_unpaid"):
        scene.move(PLAINS[:3])


def test_a_stranded_train_leaves_by_the_shortest_way_and_owes_the_rent():
    scene = on_the_plains(owner=1, at=4)
    scene[0].cash = 0
    with refused("rent_unpaid"):
        scene.move(PLAINS[4:6])
    scene.move(PLAINS[4:2:-1])
    scene.move(PLAINS[3:0:-1])
    assert (scene[0].rent_debts, scene[1].cash) == ((Debt(1, 4),), 60)
    with refused("rent_unpaid"):
        scene.move(PLAINS[1:3])
    scene[0].loads = ("Nickel",)
    scene.do("deliver", card=3, good="Nickel")
    scene.move(PLAINS[1:3])
    assert (scene[0].cash, scene[0].debt, scene[1].cash) == (15, 0, 64)


def test_rent_can_be_put_off_only_with_late_rent():
    strict, lenient = on_the_plains(owner=1), on_the_plains(owner=1, late_rent=True)
    for scene in (strict, lenient):
        scene.move(PLAINS[:5], defer_rent=True)
    assert (strict[0].cash, strict[0].debt) == (56, 0)
    assert (lenient[0].cash, lenient[0].worth, lenient[1].worth) == (60, 56, 60)


def test_late_rent_lets_a_penniless_train_onto_a_rivals_track():
    scene = on_the_plains(owner=1, late_rent=True)
    scene[0].cash = 0
    scene.move(PLAINS[:5])
    assert scene[0].rent_debts == (Debt(1, 4),)


def test_running_ends_when_building_begins():
    scene = Scene()
    scene.build(PLAINS[1:3])
    with refused("run_before_build"):
        scene.move(PLAINS[:2])
    with refused("run_before_build"):
        scene.do("drop", good="Oil")
    assert (scene[0].at, scene.game.turn.moves_left) == (centre("Kansas City"), 0)


def test_late_rent_is_paid_at_once_unless_it_is_put_off():
    scene = on_the_plains(owner=1, late_rent=True)
    scene.move(PLAINS[:5])
    assert (scene[0].cash, scene[0].debt, scene[1].cash) == (56, 0, 64)
