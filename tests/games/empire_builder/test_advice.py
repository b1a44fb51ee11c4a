import json

import pytest

from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.planning.outlook import Outlook
from games.empire_builder.planning.runs import best_run
from tests.games.empire_builder.scenes import PLAINS, Scene, bridge, centre, refused, walk

DETOUR = [PLAINS[1], *walk(PLAINS[1], "N NW NW NW SW")[1:]]
"""Leaves `PLAINS` at the rim and rejoins it four mileposts on, in five steps."""


def follow(scene, run):
    for turn, path in enumerate(run["turns"]):
        if turn:
            scene.end_turns(2)
        if path:
            scene.do("move", path=path)


def test_a_quoted_build_can_be_built_for_the_price_quoted():
    scene = Scene()
    scene.lay(0, PLAINS[:4])
    quote = scene.ask("build", to="Seattle")
    while step := scene.ask("build", to="Seattle")["this_turn"]:
        scene.do("build", sections=step)
        scene.end_turns(2)
    assert 20 < quote["cost"] == 60 - scene[0].cash
    assert len(ENGINE.view(scene.state, 0)["players"][0]["major_cities"]) == 2


def test_the_last_section_into_a_major_city_is_built_out_of_it():
    scene = Scene()
    scene.lay(0, PLAINS[3:5])
    quote = scene.ask("build", to="Kansas City")
    assert (quote["cost"], quote["sections"][-1][0] in BOARD.major_mileposts) == (2, True)


def test_a_build_goes_round_a_rivals_track_and_can_start_where_asked():
    scene = Scene()
    assert scene.ask("build", to=PLAINS[5])["cost"] == 4
    scene.lay(1, PLAINS[:6])
    assert scene.ask("build", to=PLAINS[5])["cost"] == 5
    assert scene.ask("build", to=PLAINS[5], start="Atlanta")["cost"] > 15
    with refused("build_from_own_track"):
        scene.ask("build", to=PLAINS[5], start="Denver")


def test_there_is_no_build_to_a_full_city():
    scene = Scene(3)
    scene.lay(1, walk("Regina", "N"))
    scene.lay(2, walk("Regina", "S"))
    with refused("no_route"):
        scene.ask("build", to="Regina")


def test_a_build_does_not_run_through_a_city_whose_approaches_are_spoken_for():
    scene = Scene(6, city_limits={"medium": 6})
    north, south = walk("Dallas", "N N"), walk("Dallas", "S")
    scene.lay(0, north[1:])
    quote = scene.ask("build", to=south[1])
    scene.do("build", sections=quote["sections"])
    assert all(centre("Dallas") not in section for section in quote["sections"])


def test_a_flooded_bridge_is_planned_but_not_for_this_turn():
    scene, (near, far) = Scene(), bridge("Ohio")
    scene.lay(0, [next(t for t, e in BOARD.exits[near].items() if not BOARD.edges[e].river), near])
    scene.draw(148)
    quote = scene.ask("build", to=far)
    assert (quote["cost"], quote["this_turn"]) == (3, [])


def test_the_way_to_the_goals_cities():
    scene = Scene(goal_cities=3)
    scene.do("build", sections=scene.ask("cities")["this_turn"])
    scene.end_turns(2)
    scene.do("build", sections=scene.ask("cities")["this_turn"])
    assert len(ENGINE.view(scene.state, 0)["players"][0]["major_cities"]) == 3
    assert scene.ask("cities") == {"sections": [], "cost": 0, "this_turn": [], "cost_now": 0}


def two_ways():
    scene = Scene()
    scene.lay(1, PLAINS[:6])
    scene.lay(0, DETOUR)
    scene[0].at = PLAINS[1]
    return scene


def test_no_rent_is_paid_where_own_track_would_serve():
    assert two_ways().ask("run", to=PLAINS[5]) == {"turns": [DETOUR[1:]], "rent": 0}


def test_rent_is_paid_to_save_a_turn_unless_the_run_is_thrifty():
    scene = two_ways()
    scene.game.turn.moves_left = 4
    assert scene.ask("run", to=PLAINS[5]) == {"turns": [PLAINS[2:6]], "rent": 4}
    thrifty = scene.ask("run", to=PLAINS[5], thrifty=True)
    assert thrifty == {"turns": [DETOUR[1:5], DETOUR[5:]], "rent": 0}


def test_a_run_stops_short_of_a_rivals_track_to_pay_for_it_once():
    scene = Scene()
    scene.lay(0, PLAINS[:9])
    scene.lay(1, PLAINS[8:])
    assert scene.ask("run", to=PLAINS[13]) == {"turns": [PLAINS[1:9], PLAINS[9:]], "rent": 4}


def test_a_run_turns_round_where_it_may():
    scene = Scene()
    scene.lay(0, PLAINS[:7])
    scene[0].at, scene[0].came_from = PLAINS[4], PLAINS[3]
    run = scene.ask("run", to="Kansas City")
    assert run["turns"] == [[PLAINS[5], *PLAINS[6:0:-1]]]


def test_a_run_avoids_a_strike_and_allows_for_a_storm():
    scene = two_ways()
    scene.draw(140)
    assert scene.ask("run", to=PLAINS[5]) == {"turns": [PLAINS[2:6]], "rent": 4}
    scene, line = Scene(), walk("New Orleans", "N " * 8)
    scene.lay(0, line)
    scene[0].at = line[0]
    scene.draw(150)
    run = scene.ask("run", to=line[-1])
    assert run["turns"] == [line[1:6], line[6:]]
    follow(scene, run)
    assert scene[0].at == line[-1]


def test_a_run_can_be_planned_out_of_turn_but_not_off_the_track_or_beyond_ones_cash():
    scene = two_ways()
    assert scene.ask("run", seat=1, to=PLAINS[5])["rent"] == 0
    scene.lay(1, PLAINS)
    scene[0].cash = 3
    for target in ("Miami", PLAINS[9]):
        with refused("no_route"):
            scene.ask("run", to=target)


def test_demands_are_ranked_with_the_load_in_hand_first():
    scene = Scene()
    scene[0].loads = ("Nickel",)
    ranked = scene.ask("demands")["demands"]
    assert len(ranked) == 9
    assert (ranked[0]["good"], ranked[0]["tour"]["cost"]) == ("Nickel", 0)
    affordable = [demand["tour"]["affordable"] for demand in ranked]
    assert affordable == sorted(affordable, reverse=True)
    assert not affordable[-1]


def test_a_hint_is_a_legal_action_with_its_plan():
    scene = Scene()
    hint = scene.ask("hint")
    assert json.loads(json.dumps(hint)) == hint
    assert hint["tour"]["stops"][-1]["do"] == "deliver"
    assert ENGINE.apply(scene.state, 0, hint["action"]).happenings
    assert scene.ask("hint", seat=1)["action"] is None


@pytest.mark.parametrize(
    "query",
    [{"kind": "oracle"}, {"kind": "run"}, {"kind": "run", "to": -1}, {"kind": "build", "to": "Oz"}],
)
def test_a_bad_question_is_refused(query):
    with refused("bad_query"):
        Scene().ask(**query)


def test_spectators_get_no_advice():
    with refused("players_only"):
        Scene().ask("hint", seat=None)


def test_a_route_runs_to_the_railhead_and_builds_on_from_there():
    scene = Scene()
    scene.lay(0, PLAINS[:5])
    route = scene.ask("route", to=PLAINS[8])
    assert route["run"] == {"turns": [PLAINS[1:5]], "rent": 0, "rents": [], "arrives": False}
    assert (route["joined"], route["build"]["cost"], route["build"]["cost_now"]) == (False, 4, 4)


def test_a_routes_build_allows_for_its_rent_and_can_keep_off_rivals_track():
    scene = Scene()
    scene.lay(0, PLAINS[:3])
    scene.lay(1, PLAINS[2:9])
    scene[0].cash = 7
    rented, own = (scene.ask("route", to=PLAINS[8], way=way) for way in ("fastest", "own"))
    assert (rented["run"]["rent"], rented["run"]["arrives"], rented["build"]["cost_now"]) == (
        4,
        True,
        3,
    )
    assert (own["run"]["rent"], own["run"]["arrives"], own["build"]["cost_now"]) == (0, False, 7)


def test_a_route_for_a_demand_joins_its_source_to_its_buyer():
    scene, job = Scene(), {"to": "Omaha", "then": "Chicago"}
    cost = scene.ask("route", **job)["build"]["cost"]
    while sections := scene.ask("route", **job)["build"]["this_turn"]:
        scene.do("build", sections=sections)
        scene.end_turns(2)
    assert scene[0].cash == 60 - cost
    assert [scene.ask("run", to=city)["rent"] for city in job.values()] == [0, 0]


def test_a_route_mends_a_line_that_has_been_cut():
    scene = Scene()
    scene.lay(0, PLAINS[:4])
    scene.lay(0, PLAINS[4:8])
    route = scene.ask("route", to=PLAINS[7])
    assert (route["run"]["turns"], route["build"]["sections"]) == ([PLAINS[1:4]], [PLAINS[3:5]])


def test_a_trial_gives_the_price_or_the_rule_and_draws_no_card():
    scene = two_ways()
    assert scene.ask("trial", action={"type": "move", "path": PLAINS[2:4]}) == {
        "cost": 4,
        "owed": 0,
    }
    with refused("already_built"):
        scene.ask("trial", action={"type": "build", "sections": [PLAINS[1:3]]})
    with refused("bad_query"):
        scene.ask("trial", action={"type": "discard"})


@pytest.mark.parametrize("thrifty", [False, True])
@pytest.mark.parametrize("storm", [(), (153,)])
def test_the_estimate_that_speeds_a_search_never_changes_what_a_run_costs(
    monkeypatch, thrifty, storm
):
    scene = Scene(3)
    scene.join(0, "Kansas City", "Memphis")
    scene.join(1, "Chicago", "Kansas City", "New York", "Atlanta")
    scene.join(2, "Memphis", "Cincinnati", "New York", "Atlanta")
    scene.draw(*storm)

    def costs():
        cities = ("New York", "Atlanta", "Cincinnati", "Chicago")
        runs = (best_run(scene.game, 0, BOARD.cities[c].mileposts, thrifty=thrifty) for c in cities)
        return [(len(run.turns), run.rent, run.run.moves_left) for run in runs]

    with_estimate = costs()
    monkeypatch.setattr(Outlook, "cost_ahead", lambda _, run: -run.moves_left)
    assert with_estimate == costs()
