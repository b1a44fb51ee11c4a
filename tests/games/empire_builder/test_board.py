import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from games.empire_builder.board import BOARD, public_board
from games.empire_builder.cards import DEMAND_CARDS, GOODS
from games.empire_builder.planning.builds import Ground
from games.empire_builder.rules.track import steps_along
from tests.games.empire_builder.scenes import Scene, centre

DEMANDS = [demand for card in DEMAND_CARDS.values() for demand in card]
EVERY_EDGE = range(len(BOARD.edges))


def steps_between(start, end, usable=lambda edge: True):
    track = {number for number, edge in enumerate(BOARD.edges) if usable(edge)}
    return steps_along([centre(start)], track).get(centre(end))


def test_the_parts_are_all_there():
    assert (len(BOARD.cities), len(GOODS), len(DEMANDS)) == (62, 29, 408)
    assert list(DEMAND_CARDS) == list(range(1, 137))
    assert {demand.city for demand in DEMANDS} <= set(BOARD.cities)
    assert {demand.good for demand in DEMANDS} <= set(GOODS)
    assert {city for good in GOODS.values() for city in good.sources} <= set(BOARD.cities)


def test_the_mileposts_are_one_connected_grid():
    assert 1900 <= len(BOARD.mileposts) <= 2400
    assert len(steps_along([0], EVERY_EDGE)) == len(BOARD.mileposts)
    assert {BOARD.steps(edge.a, edge.b) for edge in BOARD.edges} == {1}


def test_between_a_fifth_and_a_third_are_mountains():
    terrain = Counter(post.terrain for post in BOARD.mileposts)
    assert 1 / 5 < terrain["mountain"] / len(BOARD.mileposts) < 1 / 3


def test_major_cities_are_as_far_apart_as_on_the_published_board():
    with Path(__file__).with_name("distances.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 21
    for row in rows:
        published = int(row["steps"])
        allowed = max(3, published / 10)
        assert abs(BOARD.steps(centre(row["from"]), centre(row["to"])) - published) <= allowed
        assert abs(steps_between(row["from"], row["to"]) - published) <= allowed


def test_payouts_follow_the_cost_of_building_from_the_nearest_source():
    ground = Ground(Scene().game, 0)
    reach = {name: ground.reach_from([*map(centre, good.sources)]) for name, good in GOODS.items()}
    costs = [reach[demand.good].costs[centre(demand.city)] for demand in DEMANDS]
    assert np.corrcoef(costs, [demand.payout for demand in DEMANDS])[0, 1] >= 0.93


def test_a_major_city_is_seven_mileposts_with_no_water_inside():
    assert [len(city.mileposts) for city in BOARD.majors] == [7] * 7
    inside = [edge for edge in BOARD.edges if edge.inside]
    assert len(inside) == 7 * 12
    assert {edge.extra(3) for edge in inside} == {0}


def test_every_city_has_room_for_its_players_and_touches_no_other():
    needed = {"small": 3, "medium": 4, "major": 12}
    for city in BOARD.cities.values():
        assert len(city.approaches) >= needed[city.size]
        ends = {at for edge in city.approaches for at in BOARD.edges[edge][:2]}
        assert {BOARD.mileposts[at].city for at in ends} == {city, None}


@pytest.mark.parametrize(
    ("river", "one_bank", "other_bank"),
    [
        ("Mississippi", ["Minneapolis", "Des Moines", "St. Louis"], ["Chicago"]),
        ("Mississippi", ["Houston", "Dallas"], ["Memphis", "New Orleans"]),
        ("Missouri", ["Omaha", "Kansas City", "St. Louis"], ["Des Moines"]),
        ("Ohio", ["Cincinnati"], ["Knoxville", "Pittsburgh"]),
        ("Rio Grande", ["Juarez", "Monterrey", "Chihuahua"], ["Santa Fe", "Houston"]),
        ("Colorado", ["Las Vegas", "San Diego"], ["Phoenix", "Hermosillo"]),
        ("Columbia", ["Seattle"], ["Portland OR"]),
        ("St. Lawrence", ["Montreal", "Toronto"], ["Boston", "Portland ME"]),
    ],
)
def test_cities_stand_on_the_right_bank(river, one_bank, other_bank):
    def bridges(start, end):
        to_go = steps_along([centre(end)], EVERY_EDGE)
        at, crossed = centre(start), 0
        while to_go[at]:
            at, edge = min(BOARD.exits[at].items(), key=lambda way: to_go[way[0]])
            crossed += BOARD.edges[edge].river == river
        return crossed

    assert {bridges(one_bank[0], city) % 2 for city in one_bank} == {0}
    assert {bridges(one_bank[0], city) % 2 for city in other_bank} == {1}


def test_no_river_has_a_gap():
    """On a triangular grid, a gap shows as a triangle with just one side bridged."""
    loose_ends = Counter()
    for edge in BOARD.edges:
        for corner in BOARD.exits[edge.a].keys() & BOARD.exits[edge.b].keys():
            others = (BOARD.edges[BOARD.exits[corner][end]] for end in edge[:2])
            if edge.river and not any(other.river or other.narrows for other in others):
                loose_ends[edge.river] += 1
    rivers = {edge.river for edge in BOARD.edges if edge.river}
    assert loose_ends == dict.fromkeys(rivers - {"St. Lawrence"}, 1)


def test_the_lakes_and_the_st_lawrence_cannot_be_crossed_for_nothing():
    def dry(edge):
        east_of_duluth = BOARD.mileposts[edge.a].q > BOARD.mileposts[centre("Duluth")].q
        return east_of_duluth and not edge.narrows and edge.river != "St. Lawrence"

    assert steps_between("Detroit", "Toronto") <= 6
    assert steps_between("Detroit", "Buffalo", dry) <= 10
    assert steps_between("Detroit", "Toronto", dry) is None


def test_the_gulfs_are_coast_and_the_lakes_are_not():
    def from_coast(city):
        return min(BOARD.steps(centre(city), at) for at in BOARD.coast)

    assert all(from_coast(city) <= 1 for city in ("Tampico", "Hermosillo", "Boston", "San Diego"))
    assert all(from_coast(city) > 3 for city in ("Chicago", "Duluth", "Toronto", "Montreal"))


def test_the_public_board_is_plain_json_in_the_promised_shape():
    board = public_board()
    assert json.loads(json.dumps(board)) == board
    chicago = [post for post in board["mileposts"] if post["city"] == "Chicago"]
    assert [post["terrain"] for post in chicago] == ["major"] * 7
    assert [post["id"] for post in board["mileposts"]] == list(range(len(BOARD.mileposts)))
    assert {edge["extra"] for edge in board["edges"]} == {0, 2, 3}
    ids = {post["id"] for post in chicago}
    assert sum(edge["a"] in ids and edge["b"] in ids for edge in board["edges"]) == 12
