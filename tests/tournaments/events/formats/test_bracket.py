import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.archives import bring, event_picture
from tests.support.brackets import Draw
from tests.support.evening import run_searches
from tests.support.stages import Cup
from tournaments.events.journal import touched_since
from tournaments.events.setup.copies import copy_event
from tournaments.events.stages.editing import add_stage
from tournaments.events.standings.current import current_standings
from tournaments.events.standings.placing import placing
from tournaments.leagues.sources import placings_of

pytestmark = pytest.mark.django_db


def test_a_table_opens_without_waiting_for_the_rest_of_its_step():
    cup = Draw(8, third_place=True)
    assert cup.open() == ["1-8", "4-5", "2-7", "3-6"]
    cup.finish(8, 1)
    cup.send("POST", "rounds/", "bracket_waiting")
    cup.finish(4, 5)
    assert cup.ranks() == {2: 1, 3: 1, 4: 1, 6: 1, 7: 1, 8: 1, 1: 7, 5: 7}
    # The 8th seed has yet to have the first seat.
    assert cup.open() == ["8-4"]
    assert cup.send("GET", "rounds/2/")["name"] == "Semi-finals"
    assert cup.path(4, 8) == "rounds/2/tables/1/"
    cup.seeds_hold()
    assert cup.ranks() == {2: 1, 4: 2, 3: 3, 8: 4, 1: 5, 5: 5, 6: 5, 7: 5}
    cup.send("POST", "rounds/", "bracket_complete")
    cup.send("POST", "finish/")


@pytest.mark.parametrize(
    ("ready_made", "players", "seats", "tables"),
    [
        ("bracket", 2, 2, 1),
        ("bracket", 13, 2, 12),
        ("bracket", 16, 4, 7),
        ("bracket", 10, 3, 7),
        ("double-elimination", 2, 2, 2),
        ("double-elimination", 11, 2, 20),
    ],
)
def test_a_script_draws_publishes_and_records_until_it_is_refused(
    ready_made, players, seats, tables
):
    """It finishes one table at a time, and asks for more after each."""
    cup, waiting, played = Draw(players, ready_made, smallest_table=2, largest_table=seats), [], 0
    while True:
        reply = cup.client.post(cup.api_url + "rounds/", {"wait": False}, format="json")
        if reply.status_code < 400:
            run_searches()
            drawn = cup.send("POST", f"rounds/{reply.json()['number']}/publish/")
            waiting += [[int(s["player"][1:]) for s in at["seats"]] for at in drawn["tables"]]
        if not waiting:
            break
        cup.finish(*sorted(waiting.pop()))
        played += 1
    assert (reply.status_code, reply.json()["code"], played) == (409, "bracket_complete", tables)
    assert [*cup.ranks().items()][:2] == [(1, 1), (2, 2)]
    cup.send("POST", "finish/")


def test_byes_go_to_the_top_seeds_who_stay_above_those_who_are_out():
    cup = Draw(5)
    assert cup.open() == ["4-5", "2-3"]
    assert cup.plan(1)[1] == ["P1"]
    cup.finish(4, 5)
    cup.finish(3, 2)
    assert cup.ranks() == {1: 1, 3: 1, 4: 1, 2: 4, 5: 5}


@pytest.mark.parametrize(("again", "champion"), [(True, 1), (False, 2)])
def test_the_final_is_played_again_if_the_lower_winner_takes_it(again, champion):
    cup = Draw(2, "double-elimination")
    cup.send("PATCH", "stages/1/", replay_final=again)
    for winner_first in ((1, 2), (2, 1)):
        cup.open()
        cup.finish(*winner_first)
    assert cup.bracket().is_complete != again
    cup.seeds_hold()
    assert cup.ranks() == {champion: 1, 3 - champion: 2}


def test_double_elimination_places_eight_and_a_league_pays_shared_ranks_alike():
    cup = Draw(8, "double-elimination")
    cup.seeds_hold()
    expected = [1, 2, 3, 4, 5, 5, 7, 7]
    assert cup.ranks() == dict(enumerate(expected, 1))
    played = cup.event.entrants.values_list("player", flat=True)
    assert [each.place for each in placings_of(cup.event, played)] == expected


def test_after_a_cut_a_bye_ranks_above_the_beaten_and_all_above_those_left_behind():
    cup = Cup("swiss", 8, smallest_table=2, largest_table=2)
    add_stage(*cup.desk, {"format": "bracket"})
    cup.change_stage(1, advance_top=3)
    cup.round()
    cup.cut()
    cup.round()
    assert [(row["label"], row["rank"]) for row in cup.rows()[:3]] == [
        *((name, 1) for name in sorted(cup.field()[:2])),
        (cup.field()[2], 3),
    ]
    assert [row["rank"] for row in cup.rows()[3:]] == [4, 5, 6, 7, 8]
    assert "Still in (Final)" in placing(current_standings(cup.event), cup.id("P1")).reasons[0]


def test_a_bracket_can_send_its_best_on_to_another_stage():
    cup = Draw(8, smallest_table=4, largest_table=4)
    cup.send("PATCH", "stages/1/", advance_per_table=2)
    cup.send("POST", "stages/", format="round_robin")
    cup.send("PATCH", "stages/1/", advance_top=3)
    cup.open()
    cup.send("POST", "stages/1/cut/", "rounds_left")
    cup.seeds_hold()
    assert cup.send("POST", "stages/1/cut/")["through"] == [cup.id(f"P{n}") for n in (1, 2, 3)]


def test_finishing_early_asks_and_finalists_who_both_forfeit_have_won_nothing():
    cup = Draw(4)
    cup.open()
    cup.finish(1, 4)
    cup.finish(2, 3)
    cup.send("POST", "finish/", "rounds_left")
    cup.open()
    cup.finish(1, 2, forfeits=(1, 2))
    assert cup.ranks() == {1: 2, 2: 2, 3: 3, 4: 3}


def test_settings_may_change_in_play_unless_they_would_change_a_table():
    cup = Draw(4)
    cup.open()
    cup.finish(1, 4)
    cup.finish(2, 3)
    cup.send("PATCH", "stages/1/", third_place=True)
    assert cup.open() == ["1-2", "3-4"]
    for change in ({"third_place": False}, {"largest_table": 4}, {"format": "double_elimination"}):
        cup.send("PATCH", "stages/1/", "already_started", **change)
    cup.send("PATCH", "stages/1/", "bad_table_sizes", smallest_table=3, largest_table=2)


def test_tables_wait_for_room_and_for_those_who_are_away():
    cup = Draw(8, max_tables=2)
    cup.send("PUT", f"players/{cup.id('P3')}/fixed-table/", table=2)
    assert cup.open() == ["1-8", "4-5"]
    cup.send("POST", "rounds/", "bracket_waiting")
    cup.finish(1, 8)
    cup.finish(4, 5)
    cup.mark("sitting_out", "P7")
    assert cup.open() == ["1-4", "3-6"]
    cup.finish(3, 6)
    refusal = cup.send("POST", "rounds/", "bracket_waiting")
    assert refusal["details"] == ["Quarter-finals: waiting for P7, who is not checked in."]


def test_tables_can_open_by_themselves():
    cup = Draw(4, reporting="trusted")
    cup.send("PATCH", "stages/1/", open_at_once=True, third_place=True)
    cup.mark("playing", "P1")
    assert cup.tables("open") == []
    cup.open()
    cup.finish(1, 4)
    cup.report("P2", 2, [5, 5])
    assert cup.tables("open") == []
    cup.send("POST", cup.path(2, 3) + "result/decision/", decision="seed")
    assert cup.tables("open") == ["1-2", "3-4"]
    assert cup.event.audit_entries.latest("pk").details == {"round": 2, "automatic": True}


def test_seating_by_hand_cannot_break_the_bracket():
    cup = Draw(4)
    cup.send("POST", "rounds/", "bracket_shape", by_hand=True)
    cup.open()
    one, two, three, four = (cup.id(f"P{n}") for n in range(1, 5))
    cup.send("PUT", "rounds/1/seating/", "bracket_shape", tables=[[one, two], [three, four]])
    cup.send("POST", "rounds/1/move/", "bracket_shape", players=[one, four], to="bye")
    cup.send("POST", "rounds/1/move/", players=[four, one], to=7)
    assert cup.path(1, 4) == "rounds/1/tables/7/"
    cup.send("POST", "rounds/1/move/", players=[four, one], to="out")
    assert cup.open() == ["1-4"]


def test_an_ordinary_result_is_a_narrow_change_whose_queries_do_not_grow():
    counts = []
    for players in (4, 32):
        cup = Draw(players)
        cup.open()
        cup.rows()
        before = cup.version()
        with CaptureQueriesContext(connection) as queries:
            cup.record(1, [2, 1])
            cup.rows()
        counts.append(len(queries))
        assert len(touched_since(cup.event, before).tables) == 1
    assert counts[0] == counts[1]


def test_an_archive_plays_on_where_it_was_and_a_copy_starts_afresh():
    cup = Draw(6, "double-elimination")
    cup.open()
    cup.finish(4, 5, scores=(1, 1), confirm=["tied_table"])
    cup.send("POST", cup.path(4, 5) + "result/decision/", decision="seed")
    cup.mark("dropped", "P1")
    elsewhere = Draw(2)
    bring(cup.browser().get(cup.url + "archive/").content, elsewhere.club)
    arrived = elsewhere.club.events.latest("pk")
    assert event_picture(arrived) == event_picture(cup.event)
    assert arrived.rounds.get().tables.get(number=1).decision == "seed"
    copy = copy_event(*cup.desk, "Again", None, players=True).stages.get()
    assert (copy.format, copy.bracket_size) == ("double_elimination", None)
    assert not copy.entries.filter(place__isnull=False).exists()
