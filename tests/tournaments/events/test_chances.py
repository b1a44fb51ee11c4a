"""Chances in real events: the route, the sentences, and what is kept from whom."""

from decimal import Decimal

import pytest
from django.utils import translation
from rest_framework.test import APIClient

from tests.support.brackets import Draw
from tests.support.evening import Evening
from tests.support.fixtures import Season
from tests.support.groups import Groups
from tests.support.stages import Cup
from tournaments.events.chances import showing
from tournaments.events.chances.answers import work_out
from tournaments.events.cuts.advancing import settle_tie
from tournaments.events.due.rulings import void_table
from tournaments.events.results.penalties import add_penalty
from tournaments.events.setup.settings import finish_event
from tournaments.events.stages.editing import add_stage, update_stage
from tournaments.events.standings.visibility import visible_standings

pytestmark = pytest.mark.django_db


def ask(evening, query="", client=None):
    reply = (client or evening.api()).get(f"{evening.api_url}chances/{query}")
    assert reply.status_code == 200, reply.json()
    return reply.json()


def chances(evening, query="", client=None):
    results = ask(evening, query, client)["results"]
    return {row["player"]: (row["status"], row["chance"]) for row in results}


def having(status, evening, query=""):
    return sorted(name for name, own in chances(evening, query).items() if own[0] == status)


def told(evening, name, shown=None):
    view = showing.own(work_out(evening.event.pk, "pages"), shown, evening.id(name))
    return view and " ".join([view["text"], *view["lines"]])


def on_pages(evening):
    view = showing.everyones(work_out(evening.event.pk, "pages"), None)
    return view and {x["title"]: {r["label"]: r["text"] for r in x["rows"]} for x in view["lists"]}


@pytest.fixture
def last_round():
    """Two go on. Bo is far ahead, and Ana at table 1 leads Emil at table 2."""
    evening = Evening(planned_rounds=2, public=True)
    evening.score_by(place_points=[4, 2, 1, 0])
    add_stage(*evening.desk, {"format": "knockout"})
    update_stage(*evening.desk, 1, {"advance_top": 2})
    evening.enter(8)
    evening.seat_in_order()
    for table in (1, 2):
        evening.record(table, [5, 5, 5, 5])
    evening.seat_in_order()
    for name, points in {"Ana": "10", "Bo": "30", "Emil": "7.5"}.items():
        add_penalty(
            *evening.desk, entrant_id=evening.id(name), amount=-Decimal(points), reason="Sample"
        )
    return evening


def test_the_route_gives_the_chance_of_the_cut_or_of_any_rank(last_round):
    reply = ask(last_round)
    assert reply.keys() == {"version", "exact", "results"}
    assert (reply["version"], reply["exact"]) == (last_round.version(), True)
    assert reply["results"][:3] == [
        {"player": name, "player_id": last_round.id(name), "chance": chance, "status": status}
        for name, chance, status in (
            ("Bo", "1", "through"),
            ("Ana", "0.875", "open"),
            ("Emil", "0.125", "open"),
        )
    ]
    assert chances(last_round)["Gus"] == ("out", "0")
    assert having("through", last_round, "?top=1") == ["Bo"]
    assert having("through", last_round, "?top=3") == ["Ana", "Bo", "Emil"]
    assert len(having("through", last_round, "?top=500")) == 8


@pytest.mark.parametrize("top", ["0", "-1", "two", "1.5", "9" * 30])
def test_a_top_that_is_no_rank_is_refused(last_round, top):
    assert last_round.api().get(f"{last_round.api_url}chances/?top={top}").status_code == 400


def test_each_player_is_told_what_they_need(last_round):
    assert told(last_round, "Ana") == (
        "88% First or second and you are through. Third is enough if Emil does not win at table 2. "
        "A shared place may not be enough."
    )
    assert told(last_round, "Emil") == (
        "12% First is enough if Ana is third or lower at table 1. "
        "A shared place may not be enough. Second or lower and you are out."
    )
    assert told(last_round, "Bo") == "Through You are through, whatever the other results."
    assert told(last_round, "Gus") == "Out No results can take you through now."
    with translation.override("zh-hant"):
        assert "第三名" in told(last_round, "Ana")


def test_a_rival_across_the_table_is_not_sent_for_by_its_number(last_round):
    add_penalty(
        *last_round.desk, entrant_id=last_round.id("Chidi"), amount=Decimal("-7.5"), reason="Sample"
    )
    last_round.record(2, [3, 5, 7, 9], 2)
    assert "Third is enough if Chidi does not win at your table." in told(last_round, "Ana")


def test_a_correction_takes_a_claim_back(last_round):
    last_round.record(1, [9, 7, 5, 3], 2)
    assert having("through", last_round) == ["Ana", "Bo"]
    last_round.record(1, [3, 7, 5, 9], 2, revision=1)
    assert chances(last_round)["Ana"] == ("open", "0.75")


def test_the_cut_passes_over_someone_who_has_dropped_but_a_rank_does_not(last_round):
    last_round.record(1, [9, 7, 5, 3], 2)
    last_round.mark("dropped", "Bo")
    assert having("through", last_round) == ["Ana", "Emil"]
    assert having("through", last_round, "?top=2") == ["Ana", "Bo"]


def test_a_tie_on_the_line_is_open_until_it_is_settled(last_round):
    add_penalty(
        *last_round.desk, entrant_id=last_round.id("Emil"), amount=Decimal("-2.5"), reason="Sample"
    )
    last_round.play(2)
    assert having("open", last_round) == ["Ana", "Emil"]
    assert on_pages(last_round)[""]["Ana"] == "50%"
    settle_tie(*last_round.desk, 1, [last_round.id("Ana"), last_round.id("Emil")], toss=True)
    assert (len(having("through", last_round)), having("open", last_round)) == (2, [])


def test_rounds_that_are_not_drawn_are_allowed_for_and_keep_it_off_the_pages(last_round):
    update_stage(*last_round.desk, 1, {"planned_rounds": 4})
    assert (having("through", last_round), having("out", last_round)) == (["Bo"], [])
    assert not ask(last_round)["exact"]
    assert on_pages(last_round) is None


def test_with_no_set_end_nothing_is_proven_or_certain(last_round):
    update_stage(*last_round.desk, 1, {"planned_rounds": None})
    found = chances(last_round)
    assert (found["Bo"], found["Gus"]) == (("open", "0.999"), ("open", "0.001"))
    assert on_pages(last_round) is None


def test_it_shows_nothing_that_the_standings_hide(last_round):
    last_round.set(standings_top=2)
    assert [*chances(last_round, client=APIClient())] == ["Bo", "Ana"]
    shown = visible_standings(last_round.event, staff=False).rows
    assert told(last_round, "Emil", shown) is None
    assert "Emil" not in told(last_round, "Ana", shown)
    last_round.set(standings_hidden=True)
    assert (chances(last_round, client=APIClient()), len(chances(last_round))) == ({}, 8)


def test_organisers_can_turn_it_off(last_round):
    last_round.api().patch(last_round.api_url, {"show_chances": False}, format="json")
    reply = last_round.api().get(f"{last_round.api_url}chances/")
    assert (reply.status_code, reply.json()["code"]) == (404, "chances_off")
    assert on_pages(last_round) is None


def test_a_finished_event_has_its_ranks_and_nothing_on_its_pages(last_round):
    last_round.play(2)
    finish_event(*last_round.desk, ["rounds_left", "stages_left"])
    assert having("through", last_round, "?top=2") == ["Ana", "Bo"]
    assert on_pages(last_round) is None


def test_nobody_is_through_who_could_still_be_passed_over_for_only_forfeiting():
    cup = Cup("rotation-final", 4)
    cup.draw()
    assert {*chances(cup).values()} == {("open", "0.999")}
    assert told(cup, "P1") == ">99% Any result but a forfeit and you are through."


def test_a_round_robin_knows_its_games_before_they_are_drawn():
    cup = Groups(8, planned_rounds=None)
    cup.score_by("win-draw")
    cup.then(2, format="bracket")
    cup.rounds(1)
    assert {*on_pages(cup)} == {"Group A", "Group B"}
    assert having("open", cup) == [f"P{number}" for number in range(1, 9)]
    cup.rounds(1)
    cup.draw(publish=False)
    assert len(having("open", cup)) >= 6
    assert not ask(cup)["exact"]
    assert float(chances(cup)["P1"][1]) > 0.9


def test_each_knock_out_table_has_its_own_places():
    cup = Cup("knockout", 8)
    cup.draw()
    assert {*chances(cup).values()} == {("open", "0.5")}
    cup.record(1, [9, 7, 5, 3])
    first, second = cup.plan()[0].values()
    assert (having("through", cup), having("out", cup)) == (sorted(first[:2]), sorted(first[2:]))
    assert told(cup, second[0]) == (
        "50% First or second and you are through. A shared place may not be enough. "
        "Third or lower and you are out."
    )


def test_a_bracket_gives_the_chance_to_win_or_to_reach_a_rank():
    draw = Draw(4)
    draw.open()
    draw.finish(1, 4)
    assert chances(draw) == {
        "P1": ("open", "0.5"),
        "P2": ("open", "0.25"),
        "P3": ("open", "0.25"),
        "P4": ("out", "0"),
    }
    assert having("through", draw, "?top=2") == ["P1"]
    assert told(draw, "P2") == "25% Win your game and you go on."
    draw.seeds_hold()
    assert (having("through", draw), on_pages(draw)) == (["P1"], None)


def test_divisions_show_promotion_places_and_the_top_one_its_title():
    season = Season(8, groups=2, promoted=1, relegated=1)
    lower = [row["label"] for row in season.rows() if row["group"] == "B"]
    leader = min(lower, key=season.id)
    season.play_out(leader, most=2)
    assert [*on_pages(season)] == ["Division A, to finish first", "Division B"]
    assert "Win your game and you have a promotion place." in told(season, leader)
    season.play_out(leader)
    assert on_pages(season)["Division B"][leader] == "Certain"


def test_a_void_table_is_no_longer_to_come():
    season = Season(3)
    season.play_out("Ana", "Bo")
    for names in (("Ana", "Chidi"), ("Bo", "Chidi")):
        assert having("through", season) == []
        void_table(*season.desk, *season.where(*names))
    assert having("through", season) == ["Ana"]


@pytest.mark.parametrize(("ready_made", "count"), [("ladder", 0), ("bracket", 0), ("swiss", 4)])
def test_before_play_it_claims_nothing(ready_made, count):
    evening = Evening(ready_made, planned_rounds=3 if count else None)
    assert chances(evening) == {}
    evening.enter(4)
    assert [status for status, _chance in chances(evening).values()] == ["open"] * count
