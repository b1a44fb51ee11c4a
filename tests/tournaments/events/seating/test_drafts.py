"""Constraints set from the desk, the worker's search, and what a draft says of itself."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.evening import refused, run_searches
from tests.support.stages import Cup, players
from tournaments.events.entrants import entering
from tournaments.events.lookups import find_round
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, public_planner, searches, seats
from tournaments.events.seating.report import (
    describe_verdict,
    meetings,
    seating_report,
    swap_effect,
)
from tournaments.events.timetable import scheduling
from tournaments.models import Rotation, SeatingSearch


def table_of(cup, name, number=1):
    return next(table for table, names in cup.plan(number)[0].items() if name in names)


@pytest.mark.parametrize(
    "name", ["rotation", "swiss", "random", "up-and-down", "knockout", "heats-final"]
)
def test_every_format_honours_fixed_tables_and_keeps_groups_apart(db, name):
    cup = Cup(name, 12, planned_rounds=3)
    constraints.fix_table(*cup.desk, cup.id("P1"), 1)
    constraints.fix_table(*cup.desk, cup.id("P2"), 9)
    constraints.keep_apart(*cup.desk, [*map(cup.id, players(3, 4, 5))])
    for number in (1, 2, 3):
        if name == "heats-final":
            scheduling.enter_heat(
                *cup.desk, number, [each.pk for each in cup.event.entrants.all()], True
            )
        cup.round()
        assert (table_of(cup, "P1", number), table_of(cup, "P2", number)) == (1, 9)
        assert len({table_of(cup, each, number) for each in players(3, 4, 5)}) == 3


def test_team_mates_can_be_kept_apart(evening):
    evening.set(teams_apart=True)
    for team in "ABCD":
        evening.enter([f"{team}{n}" for n in range(3)], team=team)
    evening.draw()
    assert [sorted(name[0] for name in at) for at in evening.plan()[0].values()] == [[*"ABCD"]] * 3


def test_contradictions_are_refused_by_name(db):
    cup = Cup("rotation", 8)
    for name in players(1, 2, 3, 4):
        constraints.fix_table(*cup.desk, cup.id(name), 1)
    with refused("contradiction") as caught:
        constraints.fix_table(*cup.desk, cup.id("P5"), 1)
    assert all(name in str(caught.value) for name in players(1, 5))
    with refused("contradiction") as caught:
        constraints.keep_apart(*cup.desk, [cup.id("P1"), cup.id("P2")])
    assert str(caught.value) == "P1 and P2 are kept apart, but fixed at table 1."
    constraints.fix_table(*cup.desk, cup.id("P5"), 2)
    constraints.fix_table(*cup.desk, cup.id("P6"), 3)
    with refused("contradiction") as caught:
        cup.draw(background=True)
    assert "P6" in str(caught.value)
    assert not cup.event.rounds.exists()


def test_locked_seats_stay_when_the_rest_are_seated_afresh(db):
    cup = Cup("rotation", 16, planned_rounds=3)
    cup.draw(publish=False)
    before = cup.plan()[0]
    constraints.lock_seats(*cup.desk, 1, [cup.id(before[2][2]), cup.id(before[4][0])], True)
    lifecycle.redraw_round(*cup.desk, 1, seed=7)
    after = cup.plan()[0]
    assert (after[2][2], after[4][0]) == (before[2][2], before[4][0])
    assert after != before


def test_the_draft_reports_its_plan_and_what_a_swap_does_to_it(db):
    cup = Cup("rotation", 16, planned_rounds=5)
    cup.round()
    round_ = find_round(cup.event, cup.draw(publish=False))
    assert seating_report(round_)["plan"] == (
        "Rounds 2 to 5 are planned together. No repeats: nobody meets anyone twice."
    )
    first, tables = cup.plan()[0], cup.plan(2)[0]
    one = tables[1][1]
    other = next(name for name in tables[2][1:] if name not in first[table_of(cup, one)])
    pair = cup.id(one), cup.id(other)
    more, ended, made = swap_effect(round_, *pair)
    url = f"{cup.url}desk/rounds/2/swap/?player={pair[0]}&player={pair[1]}"
    assert (more, ended) == (2, [])
    assert "adds 2 repeat meetings" in cup.browser().get(url).text
    seats.swap_players(*cup.desk, 2, *pair)
    report = seating_report(round_)
    assert (report["repeats"], report["quality"], report["compromises"]) == (2, "best_found", made)
    assert "planned again" in report["plan"]
    grid = meetings(round_)
    assert sum(cell == (2, True) for _player, row in grid.rows for cell in row) == 4


def test_a_search_leaves_the_draft_empty_and_unpublishable_until_it_ends(db):
    cup = Cup("rotation", 8)
    cup.draw(publish=False, background=True)
    assert "data-searching" in cup.browser().get(cup.url + "desk/").text
    with refused("searching"):
        lifecycle.publish_round(*cup.desk, 1)
    [search] = SeatingSearch.objects.all()
    searches.run_search(search.pk)
    seated, version = cup.plan(), cup.version()
    searches.run_search(search.pk)
    assert (len(seated[0]), cup.plan(), cup.version()) == (2, seated, version)


def test_a_search_starts_again_if_the_players_change_while_it_runs(db, monkeypatch):
    cup = Cup("rotation", 8)
    cup.draw(publish=False, background=True)
    calculate = searches.calculate

    def think_while_someone_leaves(*arguments):
        if cup.event.entrants.filter(name="P8").exists():
            entering.remove_entrant(*cup.desk, cup.id("P8"))
        return calculate(*arguments)

    monkeypatch.setattr(searches, "calculate", think_while_someone_leaves)
    run_searches()
    assert cup.seated() == players(*range(1, 8))


def test_a_search_that_has_become_impossible_says_why(db):
    cup = Cup("rotation", 3)
    cup.draw(publish=False, background=True)
    cup.mark("dropped", "P1")
    run_searches()
    assert "A table needs 3 players" in cup.browser().get(cup.url + "desk/").text
    assert searches.gone_quiet(SeatingSearch) == []


def test_seating_by_hand_calls_a_search_off(db):
    cup = Cup("rotation", 8)
    cup.draw(publish=False, background=True)
    seats.set_seating(*cup.desk, 1, [[*map(cup.id, players(1, 2, 3))]])
    run_searches()
    assert cup.plan()[0] == {1: players(1, 2, 3)}


def test_the_sweep_asks_once_more_for_a_search_that_was_lost(db):
    Cup("rotation", 8).draw(publish=False, background=True)
    assert searches.gone_quiet(SeatingSearch) == []
    SeatingSearch.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    assert searches.gone_quiet(SeatingSearch) == [SeatingSearch.objects.get().pk]
    assert searches.gone_quiet(SeatingSearch) == []


def ask_planner(names, **fields):
    form = {"names": names, "smallest_table": 4, "largest_table": 4, "rounds": 5} | fields
    return Client().post("/planner/", form)


def test_the_planner_needs_no_account_and_keeps_names_as_text(db):
    url = ask_planner("\n".join(["<b>Ana</b>", "Bo", "Bo", *players(*range(13))])).url
    assert "data-searching" in Client().get(url).text
    public_planner.plan_rotation(Rotation.objects.get().pk)
    page = Client().get(url)
    assert "No repeats" in page.text
    assert "<b>" not in page.text
    assert [name for name, _places in page.context["by_name"]][:5] == [
        "<b>Ana</b>",
        "Bo #2",
        "Bo #3",
        "P0",
        "P1",
    ]


@pytest.mark.parametrize(
    ("names", "fields", "status", "message"),
    [
        ("301", {}, 400, "from 2 to 300"),
        ("16", {"rounds": 21}, 400, "from 1 to 20"),
        ("3", {"partners": "on"}, 400, "from 4 to 300"),
        ("60", {"partners": "on", "rounds": ""}, 400, "from 1 to 50"),
        ("8", {"rounds": ""}, 400, "from 1 to 20"),
        ("3", {}, 400, "Add 1 player."),
        ("6", {}, 422, "Give 2 byes."),
        ("8", {"largest_table": 3}, 400, "smallest table size"),
    ],
)
def test_the_planner_explains_what_it_cannot_do(db, names, fields, status, message):
    reply = ask_planner(names, **fields)
    assert (reply.status_code, message in reply.text, Rotation.objects.count()) == (status, True, 0)


def test_the_planner_gives_rotating_partners_a_card_each(db):
    url = ask_planner("<b>Ana</b>\nBo\nCy\nDee\nEd", partners="on", rounds="").url
    public_planner.plan_rotation(Rotation.objects.get().pk)
    page = Client().get(url)
    assert ("A perfect schedule" in page.text, "<b>" in page.text) == (True, False)
    card = dict(page.context["cards"])["Bo"]
    assert sorted(line.partner for line in card) == ["", "<b>Ana</b>", "Cy", "Dee", "Ed"]
    assert sum(line.opponents.count("Cy") for line in card) == 2


def test_the_planner_keeps_its_queue_short(db):
    assert [ask_planner("8").status_code for _ in range(4)] == [302, 302, 302, 429]


@pytest.mark.parametrize(
    ("unavoidable", "said"),
    [
        (0, "9 repeat meetings, the fewest found."),
        (6, "9 repeat meetings. Best found; at least 6 are unavoidable."),
    ],
)
def test_a_verdict_gives_its_bound_only_when_there_is_one(unavoidable, said):
    verdict = {"quality": "best_found", "repeats": 9, "unavoidable": unavoidable}
    assert describe_verdict(verdict) == said
