import pytest

from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.events import EVENTS
from tests.games.empire_builder.scenes import PLAINS, Scene, bridge, centre, edges, refused, walk

DERAILMENTS = {
    141: ["Boston", "Buffalo", "Norfolk", "Sudbury", "Knoxville", "Tampa"],
    142: ["Chicago", "Memphis", "Fargo", "Oklahoma City", "Savannah", "Montreal"],
    143: ["Seattle", "Billings", "Salt Lake City", "Phoenix", "San Francisco", "Regina"],
    144: ["Kansas City", "Denver", "Houston", "Duluth", "Birmingham", "Pittsburgh"],
    145: ["Mexico City", "Monterrey", "Durango", "Juarez", "Hermosillo", "Las Vegas"],
}
FLOODS = {146: "Mississippi", 147: "Missouri", 148: "Ohio", 149: "Rio Grande"}
HURRICANES = {150: "New Orleans", 151: "Jacksonville"}
RAINS = {152: "Portland OR", 153: "Cincinnati", 154: "Tampico"}
EARTHQUAKES = {155: "San Francisco", 156: "Mexico City"}
EVERYWHERE = range(len(BOARD.mileposts))
TO_NEW_ORLEANS = walk("New Orleans", "N " * 9)[::-1]


def away(cities, steps):
    """A milepost that is just this far from the nearest of the cities."""
    return next(
        at for at in EVERYWHERE if min(BOARD.steps(at, centre(city)) for city in cities) == steps
    )


def section_near(city, distances, terrain):
    """A section to this terrain, with its ends at these distances from the city."""
    return next(
        [at, to]
        for at in EVERYWHERE
        for to in BOARD.exits[at]
        if not BOARD.mileposts[at].city
        and BOARD.mileposts[to].terrain == terrain
        and tuple(BOARD.steps(end, centre(city)) for end in (at, to)) == distances
    )


def build_after(card, section):
    """Draw the event, then build the section from a foothold at its start."""
    scene = Scene()
    scene.draw(card)
    start = section[0]
    other = next(to for to in BOARD.exits[start] if to != section[1])
    scene.lay(0, [other, start])
    return scene.build(section)


def test_there_are_twenty_events():
    assert list(EVENTS) == list(range(137, 157))


@pytest.mark.parametrize(
    ("cash", "tax"),
    [(0, 0), (50, 0), (51, 10), (100, 10), (101, 15), (150, 15), (151, 20), (200, 20), (201, 25)],
)
def test_everyone_pays_tax_by_band(cash, tax):
    scene = Scene(start_cash=cash)
    scene.draw(137)
    assert [player.cash for player in scene.game.players] == [cash - tax] * 2
    assert (scene.game.effects, scene.game.discards[-1]) == ((), 137)


def test_tax_is_on_cash_minus_debt():
    scene = Scene(loans=True)
    scene.do("borrow", amount=10)
    scene.draw(137)
    assert scene[0].cash == 70


@pytest.mark.parametrize(
    ("card", "city", "good", "stopped"),
    [
        (138, "Raleigh", "Tobacco", True),
        (138, "Monterrey", "Steel", False),
        (139, "Monterrey", "Steel", False),
        (139, "Birmingham", "Steel", True),
    ],
)
def test_strikes_stop_loading_by_distance_from_the_coast(card, city, good, stopped):
    scene = Scene()
    scene[0].at = centre(city)
    scene.draw(card)
    if stopped:
        with refused("cargo_strike"):
            scene.do("load", good=good)
    else:
        scene.do("load", good=good)
    assert bool(scene[0].loads) is not stopped


def test_a_strike_stops_delivering_but_not_dropping():
    scene = Scene()
    scene[0].loads = ("Nickel",)
    scene.draw(139)
    with refused("cargo_strike"):
        scene.do("deliver", card=3, good="Nickel")
    scene.do("drop", good="Nickel")
    assert scene[0].loads == ()


def test_an_event_lasts_to_the_end_of_the_drawers_next_turn():
    scene = Scene(3)
    scene.draw(139)
    scene.end_turns(3)
    assert (scene.seat, len(scene.game.effects), 139 in scene.game.discards) == (0, 1, False)
    scene.end_turns()
    assert (scene.game.effects, scene.game.discards[-1]) == ((), 139)


def test_a_rail_strike_closes_the_drawers_track_to_all_and_stops_their_building():
    scene = Scene()
    scene.lay(0, PLAINS[:4])
    south = walk("Kansas City", "S S S")
    scene.lay(1, south)
    scene.draw(140)
    with refused("rail_strike"):
        scene.move(PLAINS[:3])
    with refused("rail_strike"):
        scene.build(PLAINS[3:5])
    scene.move(south)
    scene.do("upgrade", train="fast_freight")
    scene.end_turns()
    with refused("rail_strike"):
        scene.move(PLAINS[:3])
    scene.build(walk(south[-1], "S"))


def test_a_train_reverses_before_struck_track():
    scene = Scene()
    scene.lay(1, PLAINS[:4])
    scene.lay(0, PLAINS[3:6])
    scene[1].at, scene[1].came_from = PLAINS[3], PLAINS[2]
    scene.draw(140)
    scene.end_turns()
    scene.move(PLAINS[3:1:-1])
    assert scene[1].at == PLAINS[2]


@pytest.mark.parametrize(("card", "cities"), DERAILMENTS.items())
def test_a_derailment_reaches_three_steps_from_each_of_its_cities(card, cities):
    for caught in (away(cities, 3), *map(centre, cities)):
        scene = Scene(3)
        for player, at in zip(scene.game.players, [None, caught, away(cities, 4)], strict=True):
            player.at, player.loads = at, ("Oil",)
        scene.draw(card)
        assert [player.loads for player in scene.game.players] == [("Oil",), (), ("Oil",)]
        scene.end_turns()
        assert scene.seat == 2


def test_the_owner_chooses_the_lost_load_before_drawing_goes_on():
    scene = Scene()
    scene[0].at = centre("Miami")
    scene[1].loads = ("Oil", "Fish")
    scene.draw(144)
    assert (ENGINE.due(scene.state).seats, len(scene[0].hand)) == ((1,), 2)
    with refused("not_your_turn"):
        scene.act(0, "end_turn")
    with refused("choose_loss_first"):
        scene.act(1, "end_turn")
    with refused("not_carried"):
        scene.act(1, "lose_load", good="Coal")
    scene.act(1, "lose_load", good="Fish")
    assert (scene[1].loads, ENGINE.due(scene.state).seats, len(scene[0].hand)) == (
        ("Oil",),
        (0,),
        3,
    )
    with refused("no_load_to_lose"):
        scene.do("lose_load", good="Oil")


def test_a_derailed_drawer_refills_and_loses_this_turn_and_the_next():
    scene = Scene()
    scene[1].at = centre("Miami")
    scene.draw(144, 139)
    assert (scene.seat, len(scene[0].hand)) == (1, 3)
    scene.end_turns()
    assert scene.seat == 1
    assert scene.game.effects == (), "the lost turn counts toward the strike's end"
    scene.end_turns()
    assert scene.seat == 0


def test_lost_turns_do_not_stack():
    scene = Scene()
    scene[0].at = centre("Miami")
    scene[1].at = next(iter(EVENTS[142].area & EVENTS[144].area))
    scene.draw(142, 144)
    scene.end_turns(2)
    assert scene.seat == 1


def flooded(card=148, seats=2):
    """Seat 1 has lost a bridge to a flood that seat 0 drew. Both have track at its near end."""
    scene, section = Scene(seats), bridge(FLOODS[card])
    dry = [to for to, edge in BOARD.exits[section[0]].items() if BOARD.edges[edge].river is None]
    scene.lay(1, [dry[0], *section])
    scene.lay(0, [dry[1], section[0]])
    scene[1].at = section[1]
    scene.draw(card)
    return scene, section


@pytest.mark.parametrize("card", FLOODS)
def test_a_flood_erases_bridges_and_none_is_built_while_it_lasts(card):
    scene, section = flooded(card)
    assert (len(scene[1].track), scene[1].at) == (1, section[1])
    scene.end_turns()
    with refused("flooded"):
        scene.build(section)
    scene.end_turns(2)
    scene.build(section)
    assert (scene[1].cash, scene[1].reserved) == (57, ())


def test_a_flood_spares_other_rivers():
    scene = Scene()
    scene.lay(0, bridge("Missouri"))
    scene.draw(146)
    assert scene[0].track == tuple(edges(bridge("Missouri")))


def test_an_erased_section_is_reserved_through_the_first_turn_after_the_event():
    scene, section = flooded(seats=3)
    scene.lay(2, walk(section[1], "S"))
    scene.end_turns(4)
    assert (scene.seat, scene.game.effects, len(scene[1].reserved)) == (1, (), 1)
    scene.end_turns(2)
    scene.build(section)
    assert scene[1].reserved == ()


def test_a_lost_turn_does_not_use_up_a_reservation():
    scene, section = flooded()
    scene.end_turns(2)
    scene[1].loses_turn = True
    scene.end_turns()
    assert (scene.seat, scene.game.effects) == (0, ())
    with refused("reserved"):
        scene.build(section)


def test_an_erased_section_keeps_its_place_in_a_city():
    scene = Scene(3)
    ways = {BOARD.edges[e].river: to for to, e in BOARD.exits[centre("Memphis")].items()}
    scene.lay(1, [ways["Mississippi"], centre("Memphis")])
    scene.lay(2, walk("Memphis", "S"))
    scene.lay(0, walk("Memphis", "SE SE")[1:])
    scene.draw(146)
    assert scene[1].track == ()
    with refused("city_full"):
        scene.build(walk("Memphis", "SE")[::-1])


def test_track_that_is_cut_off_joins_nothing_but_can_be_built_from():
    scene = Scene()
    scene.join(0, "Kansas City", "Chicago")
    assert len(ENGINE.view(scene.state, 0)["players"][0]["major_cities"]) == 2
    scene.draw(146, 147)
    assert len(ENGINE.view(scene.state, 0)["players"][0]["major_cities"]) == 1
    scene.lay(0, PLAINS[5:7])
    scene.build(PLAINS[6:8])


@pytest.mark.parametrize(("card", "city"), HURRICANES.items())
def test_a_hurricane_takes_a_load_within_five_and_stops_building(card, city):
    scene = Scene()
    for player, steps in zip(scene.game.players, (5, 6), strict=True):
        player.at, player.loads = away([city], steps), ("Oil",)
    scene.draw(card)
    assert (scene[0].loads, scene[1].loads, scene.seat) == ((), ("Oil",), 0)
    for distances in ((5, 6), (6, 5)):
        with refused("no_building_here"):
            build_after(card, section_near(city, distances, "clear"))
    build_after(card, section_near(city, (6, 7), "clear"))


@pytest.mark.parametrize(("card", "city"), [*HURRICANES.items(), *RAINS.items()])
def test_a_train_that_starts_in_a_storm_has_half_its_speed_rounded_up(card, city):
    scene = Scene(3)
    scene[1].at, scene[2].at = away([city], 5), away([city], 6)
    scene.draw(card)
    scene.end_turns()
    assert scene.game.turn.moves_left == 5
    scene.end_turns()
    assert scene.game.turn.moves_left == 9


def test_entering_a_storm_halves_what_is_left_once():
    scene = Scene()
    scene.lay(0, TO_NEW_ORLEANS)
    scene[0].at = TO_NEW_ORLEANS[2]
    scene.draw(150)
    scene.move(TO_NEW_ORLEANS[2:5])
    assert scene.game.turn.moves_left == 4
    scene.move(TO_NEW_ORLEANS[4:6])
    assert scene.game.turn.moves_left == 3


def test_a_storm_drawn_overhead_halves_what_is_left_once():
    scene = Scene()
    scene[0].at = next(iter(EVENTS[150].area & EVENTS[151].area))
    scene.game.turn.moves_left = 7
    scene.draw(150, 151)
    assert scene.game.turn.moves_left == 4


@pytest.mark.parametrize(("card", "city"), RAINS.items())
def test_heavy_rain_stops_building_to_mountains_only(card, city):
    with refused("no_building_here"):
        build_after(card, section_near(city, (5, 5), "mountain"))
    build_after(card, section_near(city, (5, 5), "clear"))
    build_after(card, section_near(city, (6, 6), "mountain"))


@pytest.mark.parametrize(("card", "city"), EARTHQUAKES.items())
def test_an_earthquake_erases_track_at_mountains_and_stops_building(card, city):
    scene = Scene()
    flat = next(
        [at, to]
        for at in sorted(EVENTS[card].area)
        for to in BOARD.exits[at]
        if {BOARD.mileposts[end].terrain for end in (at, to)} == {"clear"}
    )
    spared = [flat, section_near(city, (4, 4), "mountain")]
    for section in (*spared, section_near(city, (4, 3), "mountain")):
        scene.lay(1, section)
    scene.draw(card)
    assert list(scene[1].track) == [edge for section in spared for edge in edges(section)]
    with refused("no_building_here"):
        build_after(card, flat)


def test_a_storm_stops_no_cargo_and_a_strike_slows_no_train():
    scene = Scene()
    scene[0].at = centre("Cincinnati")
    scene.draw(153)
    scene.do("load", good="Coal")
    assert scene[0].loads == ("Coal",)
    scene = Scene()
    scene.draw(139)
    assert scene.game.turn.moves_left == 9


def test_a_train_placed_in_a_storm_has_half_its_speed():
    scene = Scene()
    scene[0].at = None
    scene.draw(152)
    scene.do("place", milepost=centre("Seattle"))
    assert scene.game.turn.moves_left == 5


def test_a_reserved_section_is_rebuilt_only_once():
    scene, section = flooded()
    scene.end_turns(3)
    with refused("already_built"):
        scene.do("build", sections=[section, section])
