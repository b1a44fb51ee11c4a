"""Splitting a stage into groups, seating them and ranking them."""

import csv
import re
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.evening import refused, run_searches
from tests.support.groups import Groups
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, grouping, seats
from tournaments.events.seating.report import seating_report
from tournaments.events.setup.copies import copy_event
from tournaments.events.standings import counting
from tournaments.events.standings.current import current_standings
from tournaments.events.standings.placing import placing
from tournaments.events.standings.visibility import visible_standings
from tournaments.exchange.exports import export
from tournaments.live.frames import read_frames

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ready_made", ["rotation", "swiss", "random", "up-and-down"])
@pytest.mark.parametrize("size", [2, 4])
def test_each_group_is_seated_by_itself_in_any_format(ready_made, size):
    cup = Groups(15, ready_made=ready_made, size=size, planned_rounds=3)
    for _round in range(3):
        tables = cup.tables(number := cup.round("byes"))
        first, second = map(set, cup.members())
        assert [{*table} <= first for table in tables] == sorted(
            (not {*table} <= second for table in tables), reverse=True
        )
        assert [*cup.plan(number)[0]] == [*range(1, len(tables) + 1)]
        assert sum(map(len, tables)) == (14 if size == 2 else 15)
    assert first == {1, 4, 5, 8, 9, 12, 13, 15}


def test_a_round_robin_ends_with_its_longest_group():
    cup = Groups(7)
    cup.set_groups([1, 2, 3, 4, 5], [6, 7])
    cup.rounds(5)
    met = sorted(tuple(table) for number in range(1, 6) for table in cup.tables(number))
    assert met == [*combinations(range(1, 6), 2), (6, 7)]
    assert cup.column("games") == {f"P{n}": 4 if n < 6 else 1 for n in range(1, 8)}
    assert cup.ranks() == "A1:P1 A2:P2 A3:P3 A4:P4 A5:P5 B1:P6 B2:P7"
    with refused("all_met"):
        cup.draw()


def test_the_worker_seats_the_groups_too():
    cup = Groups(8)
    cup.draw(publish=False, background=True)
    cup.enter(["P9", "P10"])
    run_searches()
    first, second = cup.members()
    assert (len(first), len(second)) == (5, 5)
    assert [{*table} <= {*first} for table in cup.tables(1)] == [True, True, False, False]


def test_a_rotation_keeps_to_its_plan_for_each_group():
    cup = Groups(18, ready_made="rotation", size=3, planned_rounds=4)
    cup.rounds(4)
    pairs = [pair for n in range(1, 5) for at in cup.tables(n) for pair in combinations(at, 2)]
    assert len(pairs) == len(set(pairs)) == 72


def test_up_and_down_has_a_ladder_in_each_group():
    cup = Groups(12, ready_made="up-and-down")
    cup.set_groups(range(1, 7), range(7, 13))
    cup.seat_in_order(2)
    cup.score(1)
    assert cup.tables(cup.draw()) == [[1, 3], [2, 5], [4, 6], [7, 9], [8, 11], [10, 12]]


def test_byes_take_turns_and_are_worth_the_average_within_each_group():
    cup = Groups(7, ready_made="swiss")
    cup.set_groups([1, 2, 3], [4, 5, 6, 7])
    with refused("byes") as question:
        cup.draw()
    assert question.value.message.startswith("Group A: 3 players")
    cup.round("byes", scores={"P1": 10, "P2": 10, "P3": 10})
    assert {cup.column()[name] for name in ("P1", "P2", "P3")} == {"10"}
    for _round in range(3):
        number = cup.round("byes")
    report = seating_report(cup.event.rounds.get(number=number))
    assert not [line for line in report["compromises"] if "bye" in line]


def test_a_late_arrival_joins_the_smallest_group_and_meets_everyone_there():
    cup = Groups(8)
    cup.round()
    cup.mark("dropped", "P7")
    cup.enter(["P9"])
    assert "P9" not in cup.order()
    cup.rounds(3)
    assert cup.members()[1] == [2, 3, 6, 7, 9]
    assert cup.column("games")["P9"] == 3


def test_someone_who_is_seated_by_hand_joins_the_group_at_that_table():
    cup = Groups(7, ready_made="random", size=4)
    cup.set_groups([1, 2, 3, 4], [5, 6, 7])
    cup.draw()
    cup.enter(["P8"])
    seats.move_players(*cup.desk, 1, cup.ids(8), 1)
    assert cup.members() == [[1, 2, 3, 4, 8], [5, 6, 7]]
    with refused("mixed_groups"):
        seats.swap_players(*cup.desk, 1, *cup.ids(1, 5))


def test_a_moved_player_takes_their_results_along():
    cup = Groups(4)
    cup.set_groups([1, 2], [3, 4])
    cup.round()
    cup.mark("dropped", "P4")
    with refused("moves_results"):
        cup.move(3, 1)
    cup.move(3, 1, "moves_results")
    assert cup.ranks() == "A1:P1 A2:P2 A3:P3 B1:P4"
    cup.record(2, [0, 0])
    assert cup.column() == {"P1": "99", "P2": "98", "P3": "0", "P4": "0"}
    cup.rounds(2)
    assert cup.column("games") == {"P1": 2, "P2": 2, "P3": 3, "P4": 1}


def test_a_draft_that_a_move_has_overtaken_is_not_published():
    cup = Groups(8)
    cup.draw(publish=False)
    cup.move(1, 2)
    with refused("mixed_groups"):
        lifecycle.publish_round(*cup.desk, 1)
    lifecycle.redraw_round(*cup.desk, 1)
    lifecycle.publish_round(*cup.desk, 1)


def test_a_group_that_drops_leave_too_small_has_byes():
    cup = Groups(8, ready_made="swiss", size=4)
    cup.round()
    cup.mark("dropped", "P2", "P3")
    with refused("byes"):
        cup.draw()
    assert cup.plan(cup.draw("byes"))[1] == ["P6", "P7"]


def test_fixed_and_scarce_tables_are_shared_between_groups():
    cup = Groups(12, max_tables=3)
    constraints.fix_table(*cup.desk, cup.id("P2"), 1)
    constraints.fix_table(*cup.desk, cup.id("P1"), 1)
    with refused("contradiction"):
        cup.draw()
    constraints.fix_table(*cup.desk, cup.id("P1"), None)
    cup.change_stage(1, max_tables=1)
    with refused("too_few_tables"):
        cup.draw()
    cup.change_stage(1, max_tables=3)
    plans = []
    while sum(map(len, plans)) < 30:
        plans.append(cup.plan(cup.round())[0])
    assert {number for plan in plans for number in plan} == {1, 2, 3}
    assert {number for plan in plans for number, at in plan.items() if "P2" in at} == {1}


def test_the_ways_to_split():
    cup = Groups(1)
    with refused("too_few_players"):
        grouping.split_stage(*cup.desk, 1, "snake")
    cup.mark("dropped", "P1")
    cup.enter(["P2", "P3"], team="Reds", checked_in=False)
    cup.enter(["P4", "P5"], team="Blues", checked_in=False)
    seen = {"teams_apart": set(), "random": set()}
    for how in [*seen] * 15:
        grouping.split_stage(*cup.desk, 1, how, ["replaces_groups"])
        seen[how].add(tuple(cup.members()[0]))
    assert not seen["teams_apart"] & {(2, 3), (4, 5)}
    assert len(seen["random"]) > 1
    with refused("replaces_groups"):
        grouping.split_stage(*cup.desk, 1, "snake")


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"groups": 1}, "out_of_range"),
        ({"groups": 65}, "out_of_range"),
        ({"format": "knockout", "groups": 3}, "no_groups_in_format"),
        ({"format": "heats", "planned_rounds": 2, "groups": 3}, "no_groups_in_format"),
        ({"groups": None, "advance_per_group": 2}, "no_groups"),
        ({"advance_per_group": 3, "advance_top": 5}, "bad_cut"),
    ],
)
def test_impossible_settings_are_refused(settings, code):
    with refused(code):
        Groups(2).change_stage(1, **settings)


def test_groups_that_cannot_be_played_are_refused_at_the_first_draw():
    cup = Groups(7, groups=4)
    with refused("group_too_small"):
        cup.draw()
    assert cup.members() == []
    assert "Have fewer groups" in cup.browser().get(cup.url + "desk/").text
    cup.change_stage(1, groups=3)
    cup.then(4)
    with refused("bad_cut"):
        cup.draw()
    cup.change_stage(1, advance_per_group=2)
    cup.draw()
    with refused("already_started"):
        cup.change_stage(1, groups=2)


def test_the_api_sets_reads_and_changes_the_groups():
    cup, path = Groups(6, groups=None), "stages/1/groups/"
    api, ids = cup.api(), cup.ids(*range(1, 7))

    def send(method, **body):
        return getattr(api, method)(cup.api_url + path, body, format="json")

    for groups, code in (
        ([ids], "out_of_range"),
        ([ids, []], "empty_group"),
        ([ids, ids[:1]], "duplicate_player"),
        ([ids, [0]], "no_player"),
    ):
        assert send("put", groups=groups).json()["code"] == code
    assert send("put", groups=[ids[:2], ids[2:4], ids[4:]]).status_code == 200
    assert api.get(cup.api_url).json()["stages"][0]["groups"] == 3
    assert send("patch", players=ids[:1], group=3).json()["groups"][2] == [ids[0], *ids[4:]]
    assert send("post", split="snake", confirm=["replaces_groups"]).status_code == 200
    assert cup.members() == [[1, 6], [2, 5], [3, 4]]
    cup.round()
    assert send("put", groups=[ids[:2], ids[2:4]]).json()["code"] == "needs_group"
    rows = api.get(cup.api_url + "standings/").json()["results"]
    assert [(row["group"], row["rank"]) for row in rows] == [(g, n) for g in "ABC" for n in (1, 2)]


def test_every_view_of_the_standings_is_by_group():
    cup = Groups(6, public=True)
    cup.rounds(3)
    rows = csv.DictReader(export(cup.event, "standings", "csv").decode("utf-8-sig").splitlines())
    assert [row["group"] + row["rank"] for row in rows] == ["A1", "A2", "A3", "B1", "B2", "B3"]
    for page in ("", "print/standings/", "desk/groups/"):
        text = cup.browser().get(cup.url + page).text
        # As a word, since a random token can hold those letters.
        assert text.index("Group A") < re.search(r"\bP5\b", text).start() < text.index("Group B")
    cup.set(standings_top=2)
    frame = read_frames(cup.event.pk).bodies["standings"]
    assert [row["label"] for row in frame["results"]] == ["P1", "P4", "P2", "P3"]
    found = placing(visible_standings(cup.event, staff=False), cup.id("P3"))
    assert (found.row["rank"], found.out_of, found.rival["label"]) == (2, 3, "P2")
    assert placing(visible_standings(cup.event, staff=False), cup.id("P5")) is None
    cup.set(standings_hidden=True)
    assert read_frames(cup.event.pk).bodies["standings"]["results"] == []


def test_long_lists_keep_a_group_together(monkeypatch):
    monkeypatch.setattr("frontend.events.listings.PLAYERS_PER_PAGE", 4)
    monkeypatch.setattr("frontend.events.public.views.FRAME_ROWS", 4)
    cup = Groups(8, public=True)
    cup.round()
    first_page = cup.browser().get(cup.url + "desk/groups/").text
    assert 'id="groups-A"' in first_page
    assert 'id="groups-B"' not in first_page
    phone, link = cup.phone_browser("P2"), f"{cup.url}?group=B"
    assert f"{link}#group-B" in phone.get(cup.url + "me/").text
    assert 'id="group-B"' in phone.get(link).text


def test_a_frame_too_small_for_everyone_has_the_leaders_of_every_group(monkeypatch):
    monkeypatch.setattr("tournaments.live.frames.FRAME_ROWS", 4)
    cup = Groups(8)
    cup.round()
    rows = read_frames(cup.event.pk).bodies["standings"]["results"]
    assert [row["label"] for row in rows] == ["P1", "P4", "P2", "P3"]


def test_a_result_touches_only_its_own_groups_table(monkeypatch):
    cup = Groups(8)
    cup.round()
    before = current_standings(cup.event).rows.groups
    monkeypatch.setattr(counting, "read_results", None)
    cup.record(1, [0, 120])
    after = current_standings(cup.event).rows.groups
    assert after["B"] is before["B"]
    assert after["A"][0]["points"] == "120"


def test_a_copy_has_the_settings_but_is_split_afresh():
    cup = Groups(6)
    cup.then(1)
    cup.round()
    first = copy_event(*cup.desk, "Again", None, players=True).stages.get(order=1)
    assert (first.groups, first.advance_per_group) == (2, 1)
    assert {entry.group for entry in first.entries.all()} == {None}


def test_a_late_arrival_who_only_sat_out_holds_up_no_move():
    cup = Groups(6)
    cup.draw()
    cup.enter(["P7"])
    seats.swap_players(*cup.desk, 1, *cup.ids(*cup.tables(1)[0]))
    cup.move(1, 2, "moves_results")
    assert cup.members() == [[4, 5], [1, 2, 3, 6]]


def test_the_upload_previews_an_export_group_by_group():
    cup = Groups(4)
    cup.round()
    file = SimpleUploadedFile("results.csv", export(cup.event, "results", "csv"))
    form = {"file": file, "name": "Again", "preset": "total-score", "preview": 1}
    text = cup.browser().post(f"/clubs/{cup.club.slug}/import/", form).text
    assert text.index('id="group-A"') < text.index('id="group-B"')
