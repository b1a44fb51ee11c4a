import pytest

from games.empire_builder.board import BOARD
from games.empire_builder.rules.blocking import cut_off
from tests.games.empire_builder.scenes import (
    HEADINGS,
    PLAINS,
    Scene,
    bridge,
    centre,
    edges,
    refused,
    walk,
)

NARROWS = next(
    [edge.a, edge.b]
    for edge in BOARD.edges
    if edge.narrows and BOARD.mileposts[edge.b].terrain == "clear"
)


def beside(scene, seat, milepost, avoiding):
    """Give the seat a foothold at a milepost, by one section that keeps clear of cities."""
    taken = {edge for player in scene.game.players for edge in player.track}
    other = next(
        to
        for to, edge in BOARD.exits[milepost].items()
        if to != avoiding and not BOARD.mileposts[to].city and edge not in taken
    )
    scene.lay(seat, [other, milepost])


def build_into(scene, outside, inside):
    beside(scene, scene.seat, outside, avoiding=inside)
    scene.build([outside, inside])


def approaches(city):
    """Each way into a city, as [outside, inside]."""
    own = BOARD.cities[city].mileposts
    ends = (BOARD.edges[edge][:2] for edge in BOARD.cities[city].approaches)
    return [sorted(pair, key=own.__contains__) for pair in ends]


@pytest.mark.parametrize(
    ("section", "options", "cost"),
    [
        (PLAINS[3:5], {}, 1),
        (walk("Denver", "SW SW")[1:], {}, 2),
        (walk("Regina", "N")[::-1], {}, 3),
        (walk("Dallas", "N")[::-1], {}, 3),
        (PLAINS[2:0:-1], {}, 5),
        (bridge("Ohio"), {}, 3),
        (NARROWS, {}, 4),
        (NARROWS, {"lake_cost": 7}, 8),
    ],
)
def test_a_section_costs_the_milepost_built_to_and_any_crossing(section, options, cost):
    scene = Scene(**options)
    build_into(scene, *section)
    assert scene[0].cash == 60 - cost


def test_a_milepost_already_reached_is_paid_for_again():
    scene = Scene()
    scene.build(walk(PLAINS[1], "NW NE S"))
    assert scene[0].cash == 60 - 1 - 1 - 5


def test_at_most_twenty_is_spent_in_a_turn():
    scene = Scene()
    scene.build(PLAINS[1:])
    scene.build(walk(PLAINS[3], "SW " * 2))
    scene.build(walk(PLAINS[9], "N NE"))
    scene.build(walk(PLAINS[8], "S S"))
    scene.build(walk(PLAINS[7], "N N"))
    assert scene[0].cash == 40
    with refused("build_limit"):
        scene.build(walk(PLAINS[5], "N"))


def test_nothing_is_built_on_credit():
    scene = Scene(start_cash=2)
    with refused("not_enough_cash"):
        scene.build(PLAINS[1:5])
    with refused("not_enough_cash"):
        scene.do("upgrade", train="fast_freight")


@pytest.mark.parametrize("first", ["fast_freight", "heavy_freight"])
def test_upgrades_cost_twenty_and_go_one_step_a_turn(first):
    scene = Scene()
    with refused("no_such_upgrade"):
        scene.do("upgrade", train="super_freight")
    scene.do("upgrade", train=first)
    with refused("track_or_upgrade"):
        scene.do("upgrade", train="super_freight")
    scene.end_turns(2)
    for sideways in ("freight", "fast_freight", "heavy_freight"):
        with refused("no_such_upgrade"):
            scene.do("upgrade", train=sideways)
    scene.do("upgrade", train="super_freight")
    assert (scene[0].train, scene[0].cash) == ("super_freight", 20)


def test_a_turn_buys_track_or_an_upgrade():
    scene = Scene()
    scene.build(PLAINS[1:3])
    with refused("track_or_upgrade"):
        scene.do("upgrade", train="fast_freight")
    scene.end_turns()
    scene.do("upgrade", train="fast_freight")
    with refused("track_or_upgrade"):
        scene.build(walk(PLAINS[1], "N"))


def test_track_starts_from_a_major_city_or_own_track():
    scene = Scene()
    scene.lay(1, PLAINS[:4])
    for path in (PLAINS[3:5], PLAINS[6:8], walk("Dallas", "N")):
        with refused("build_from_own_track"):
            scene.build(path)


def test_one_track_only_between_two_mileposts():
    scene = Scene()
    with refused("already_built"):
        scene.build([PLAINS[1], PLAINS[2], PLAINS[1]])
    scene.lay(1, PLAINS[:3])
    with refused("already_built"):
        scene.build(PLAINS[1:3])


def test_nothing_is_built_inside_a_major_city_or_across_open_water():
    with refused("inside_major_city"):
        Scene().build(PLAINS[:2])
    shore, across = next(
        (at, other)
        for at in sorted(BOARD.coast)
        for other in BOARD.within(1, [at]) - {at, *BOARD.exits[at]}
    )
    with refused("not_neighbours"):
        build_into(Scene(), shore, across)


def test_two_sections_a_turn_start_out_of_major_cities_but_any_number_end_there():
    scene = Scene()
    scene.build(PLAINS[1:3])
    scene.build(walk("Chicago", "S S")[1:])
    with refused("major_city_starts"):
        scene.build(walk(PLAINS[1], "SW"))
    for outside, inside in approaches("Atlanta")[:3]:
        build_into(scene, outside, inside)
    assert scene.game.turn.spent == 17


@pytest.mark.parametrize(
    ("city", "options", "admitted"),
    [
        ("Regina", {}, 2),
        ("Dallas", {}, 3),
        ("Regina", {"city_limits": {"small": 1}}, 1),
        ("Regina", {"preset": "as_translated"}, 3),
        ("Dallas", {"preset": "as_translated"}, 2),
    ],
)
def test_a_city_admits_only_so_many_players(city, options, admitted):
    scene, ways = Scene(4, **options), approaches(city)
    for way in ways[:admitted]:
        build_into(scene, *way)
        scene.end_turns()
    with refused("city_full"):
        build_into(scene, *ways[admitted])


def test_a_citys_limit_is_capped_by_its_approaches():
    scene = Scene(6, city_limits={"small": 6})
    for way in approaches("Tampa"):
        build_into(scene, *way)
        scene.end_turns()
    assert scene.seat == len(approaches("Tampa")) == 4


def test_nobody_has_more_than_three_sections_at_a_city():
    scene, ways = Scene(), approaches("Regina")
    for way in ways[:3]:
        build_into(scene, *way)
    with refused("three_sections"):
        scene.build(ways[3][::-1])


def test_a_city_with_few_approaches_cannot_be_walled_off():
    scene, ways = Scene(3), approaches("San Francisco")
    assert len(ways) == 4
    build_into(scene, *ways[0])
    scene.build(ways[1][::-1])
    with refused("blocks_city"):
        scene.build(ways[2][::-1])
    for way in ways[2:]:
        scene.end_turns()
        build_into(scene, *way)


def test_no_approach_is_kept_for_a_player_who_does_not_exist():
    scene, ways = Scene(2), approaches("San Francisco")
    build_into(scene, *ways[0])
    scene.do("build", sections=[way[::-1] for way in ways[1:3]])
    assert set(edges(ways[2])) <= set(scene[0].track)


def test_a_major_city_keeps_an_approach_for_each_player_not_yet_there():
    scene, ways = Scene(3), approaches("Los Angeles")
    for way in ways[2:]:
        scene.lay(0, way)
    with refused("blocks_city"):
        scene.build(ways[0][::-1])
    scene.end_turns()
    scene.build(ways[0][::-1])


def fence_round_kansas_city(scene):
    """Seat 0 takes all but one of the edges between the second and third rings of the city."""
    inner = BOARD.within(2, [centre("Kansas City")])
    fence = [[at, to] for at in inner for to in BOARD.exits[at] if to not in inner]
    gate = PLAINS[2:4]
    for section in fence:
        if section != gate and not BOARD.mileposts[section[1]].city:
            scene.lay(0, section)
        elif section != gate:
            scene.lay(2, section)
    beside(scene, 0, gate[1], avoiding=gate[0])
    return gate[::-1]


@pytest.mark.parametrize("has_track", [True, False])
def test_the_last_route_to_a_major_city_cannot_be_taken(has_track):
    scene = Scene(3)
    gate = fence_round_kansas_city(scene)
    if has_track:
        scene.lay(1, walk("Chicago", "S S"))
    with refused("blocks_route"):
        scene.build(gate)


def test_the_last_route_may_go_once_everyone_is_at_the_city():
    scene = Scene(3)
    gate = fence_round_kansas_city(scene)
    scene.lay(1, PLAINS[1:3])
    scene.lay(1, walk("Chicago", "S S"))
    scene.lay(2, walk("Kansas City", "S S"))
    scene.lay(2, walk("Atlanta", "S S"))
    scene.build(gate)
    assert cut_off(scene.game, 1) == []


def test_a_route_does_not_lead_through_a_full_city():
    scene = Scene(3)
    island = walk("Regina", "N")[1]
    stub = walk(island, "N")
    scene.lay(2, stub)
    for at in stub:
        for heading in HEADINGS:
            if (path := walk(at, heading))[1] not in (*stub, centre("Regina")):
                scene.lay(0, path)
    scene.lay(1, walk("Regina", "S"))
    with refused("blocks_route"):
        scene.build(walk("Regina", "NE")[::-1])
