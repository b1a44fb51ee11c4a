"""Each format, played through the services."""

import datetime
from collections import Counter
from itertools import combinations

import pytest

from tests.support.evening import refused
from tests.support.stages import Cup, players
from tests.tournaments.hosted.pit.test_race import Race
from tournaments.errors import NeedsConfirming
from tournaments.events.cuts import advancing
from tournaments.events.format import ready_made_formats
from tournaments.events.lookups import find_round
from tournaments.events.rounds.data import round_data
from tournaments.events.seating import constraints
from tournaments.events.setup import copies
from tournaments.events.stages.editing import add_stage, choose_format
from tournaments.events.stages.queries import find_stage, stages_of, titles
from tournaments.events.stages.rules import scoring_of
from tournaments.events.timetable import scheduling
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.organising import PitSettings
from tournaments.models import Table
from tournaments.online.settings import set_up_game


def meetings(cup):
    rounds = cup.event.rounds.values_list("number", flat=True)
    tables = [table for number in rounds for table in cup.plan(number)[0].values()]
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def step(cup):
    return cup.browser().get(cup.url + "desk/").context["step"]


def test_sixteen_players_meet_everyone_once_in_five_rounds(db):
    cup = Cup("rotation", 16, planned_rounds=5)
    for _ in range(5):
        assert step(cup) in ("check_in", "seat")
        cup.round()
    assert list(meetings(cup).values()) == [1] * 120
    assert step(cup) == "finish"


def test_a_rotation_is_planned_again_after_a_drop_and_a_late_entry(db):
    cup = Cup("rotation", 24, planned_rounds=5)
    cup.round()
    cup.round()
    cup.mark("dropped", "P3")
    cup.round()
    cup.enter(["P25"])
    cup.round()
    cup.round()
    assert max(meetings(cup).values()) == 1
    assert "P25" in cup.seated(5)


@pytest.mark.parametrize("count", [6, 7])
def test_a_round_robin_runs_until_everyone_has_met_once(db, count):
    cup = Cup("round-robin", count)
    while step(cup) != "finish":
        cup.round("byes")
    assert list(meetings(cup).values()) == [1] * (count * (count - 1) // 2)


def test_winners_move_up_a_table_and_last_places_down(db):
    cup = Cup("up-and-down", 12, planned_rounds=2)
    cup.round()
    top, middle, bottom = (
        sorted(at, key=lambda name: int(name[1:])) for at in cup.plan()[0].values()
    )
    cup.draw()
    assert [set(table) for table in cup.plan(2)[0].values()] == [
        {*top[:3], middle[0]},
        {top[3], *middle[1:3], bottom[0]},
        {middle[3], *bottom[1:]},
    ]


def test_swiss_can_put_closeness_before_rematches(db):
    cup = Cup("swiss", 16, planned_rounds=2, closeness_first=True)
    cup.seat_in_order()
    cup.score(1)
    cup.draw()
    assert set(cup.plan(2)[0][1]) == {*players(1, 2, 3, 4)}


def test_by_hand_seats_nobody_and_random_seats_everyone(db):
    by_hand, drawn = Cup("by-hand", 8), Cup("random", 8)
    by_hand.draw(publish=False)
    drawn.draw()
    assert (by_hand.plan()[0], [len(at) for at in drawn.plan()[0].values()]) == ({}, [4, 4])


@pytest.mark.parametrize(
    ("count", "size", "tables"), [(11, 2, [3, 4, 2, 1]), (30, 4, [8, 4, 2, 1]), (4, 4, [1])]
)
def test_a_knockout_adds_stages_until_one_table_is_left(db, count, size, tables):
    cup = Cup("knockout", count, smallest_table=max(2, size - 1), largest_table=size)
    for number in range(1, len(tables) + 1):
        if number > 1:
            cup.cut()
        cup.round()
    assert [len(cup.plan(n)[0]) for n in range(1, len(tables) + 1)] == tables
    assert titles(stages_of(cup.event))[len(tables)] == "Final"
    assert (len(stages_of(cup.event)), cup.order()[0], len(cup.order())) == (
        len(tables),
        "P1",
        count,
    )


def test_seeds_are_spread_over_the_first_round_of_a_rotation(db):
    cup = Cup("rotation", 16, planned_rounds=5)
    for entry in find_stage(cup.event, 1).entries.all():
        entry.seed = entry.entrant.number
        entry.save()
    for _ in range(5):
        cup.round()
    assert {*players(1, 8, 9, 16)} in [set(table) for table in cup.plan()[0].values()]
    assert max(meetings(cup).values()) == 1


@pytest.mark.parametrize("name", ready_made_formats())
def test_any_format_can_replace_any_other_before_play(db, name):
    cup = Cup("heats-knockout", 4)
    with refused("replaces_stages", NeedsConfirming):
        choose_format(*cup.desk, name)
    choose_format(*cup.desk, name, ["replaces_stages"])
    expected = [each["format"] for each in ready_made_formats()[name].stages(4)]
    assert [stage.format for stage in stages_of(cup.event)] == expected
    assert cup.browser().get(cup.url + "desk/format/").status_code == 200


def test_a_stage_with_no_cut_takes_everyone_and_scores_afresh(db):
    cup = Cup("rotation", 8)
    add_stage(*cup.desk, {"format": "swiss", "name": "Day two"})
    cup.round()
    cup.cut()
    cup.enter(["P9"])
    cup.round(scores={"P9": 200})
    assert (cup.order()[0], cup.rows()[1]["points"], len(cup.order())) == ("P9", "99", 9)


def test_a_switching_stage_feeds_a_final_played_hand_by_hand(evening):
    race = Race(evening, 12, target=100, wins_to_switch=3)
    add_stage(*evening.desk, {"smallest_table": 3, "largest_table": 3, "preferred_table": None})
    with refused("race_state"):
        advancing.start_next_stage(*evening.desk, 1)
    finalists = [race.name(1, 0), race.name(2, 0), race.name(2, 1)]
    race.win(2, 0, commodity=1)
    race.win(2, 1, commodity=2)
    race.win(1, 0)
    for table in race.data["tables"]:
        if table["in_play"]:
            race.stop(table["number"])
    assert (race.data["status"], evening.event.finished_at) == ("over", None)
    advancing.start_next_stage(*evening.desk, 1)
    evening.draw()
    assert evening.plan(2)[0] == {1: finalists}
    with refused("cut_made"):
        hands.remove_hand(*evening.desk, hands.Where(1, 1), 3, ["remove_hand"])
    made = hands.corner(evening.id(finalists[2]), "Wheat", None, None)
    hands.record_hand(*evening.desk, hands.Where(2, 1), 1, made)
    hands.end_game(*evening.desk, hands.Where(2, 1), ["end_game"])
    assert evening.rows()[0]["label"] == finalists[2]


@pytest.fixture
def heats(db):
    cup = Cup("heats-final", 16, planned_rounds=3)
    cup.sign = lambda heat, numbers, *confirmed: scheduling.enter_heat(
        *cup.desk, heat, [*map(cup.id, players(*numbers))], True, confirmed
    )
    return cup


def test_a_heat_seats_only_its_sign_ups_and_skipping_costs_no_bye(heats):
    heats.sign(2, range(1, 9))
    with refused("too_few_players"):
        heats.draw()
    heats.round(heat=2)
    assert heats.seated() == players(*range(1, 9))
    assert round_data(heats.event, find_round(heats.event, 1))["name"] == "Heat 2"
    assert heats.column("games")["P9"] == 0
    with refused("heat_seated"):
        heats.sign(2, [9])
    with refused("rounds_left", NeedsConfirming):
        heats.cut()


def test_heats_in_one_room_overlap_at_different_tables(heats):
    heats.sign(1, range(1, 9))
    heats.sign(2, range(8, 16))
    heats.draw()
    with refused("still_playing", NeedsConfirming) as caught:
        heats.draw()
    assert caught.value.details == ("P8",)
    heats.draw("still_playing")
    assert (list(heats.plan(1)[0]), list(heats.plan(2)[0])) == ([1, 2], [3, 4])
    phone = heats.phone_browser("P1").get(heats.url + "me/").context
    assert (phone["round"]["name"], sorted(phone["room"]["clocks"])) == ("Heat 1", ["1", "2"])


def test_a_player_signs_up_by_phone_within_the_heats_capacity_and_times(heats):
    for position, time in (
        (1, datetime.time(14)),
        (2, datetime.time(14, 30)),
        (3, datetime.time(15, 30)),
    ):
        scheduling.schedule_round(*heats.desk, 1, position, {"time": time, "capacity": 1})

    def sign(name, heat, signed_up=True):
        scheduling.enter_own_heat(heats.event, heats.phone(name), heat, signed_up)

    sign("P1", 2)
    sign("P1", 3)
    with refused("heats_overlap", NeedsConfirming):
        sign("P1", 1)
    with refused("heat_full"):
        sign("P2", 2)
    sign("P1", 2, signed_up=False)
    sign("P2", 2)
    heats.sign(2, [3], "heat_full")
    listed = heats.api().get(heats.api_url + "timetable/").json()
    assert [heats.names(line["signed_up"]) for line in listed] == [[], ["P2", "P3"], ["P1"], []]


def test_a_tables_game_is_its_own_or_else_its_rounds(db):
    cup = Cup("rotation", 12, planned_rounds=2, game="Mixed")
    scheduling.schedule_round(*cup.desk, 1, 1, {"game": "Azul", "room": "Hall"})
    scheduling.name_table(*cup.desk, 2, "Window", "Catan")
    with refused("bad_table_name"):
        scheduling.name_table(*cup.desk, 3, "window")
    cup.round()
    scheduling.set_table_game(*cup.desk, 1, 3, "Hive")
    scheduling.schedule_round(*cup.desk, 1, 1, {"game": "Splendor"})
    cup.draw()
    games = Table.objects.order_by("round__number", "number").values_list("game__name", flat=True)
    assert list(games) == ["Splendor", "Catan", "Hive", None, "Catan", None]
    page = cup.phone_browser(cup.plan(2)[0][2][0]).get(cup.url + "me/").text
    assert "<span>Window</span><span>Catan</span>" in page


def test_a_copy_has_the_set_up_and_none_of_the_play(db):
    day, week = datetime.date(2027, 3, 6), datetime.timedelta(days=7)
    cup = Cup("rotation-final", 8, date=day, standings_top=3)
    scheduling.schedule_round(*cup.desk, 2, 1, {"date": day + week, "room": "Stage"})
    scheduling.name_table(*cup.desk, 1, "Top")
    constraints.keep_apart(*cup.desk, [cup.id("P1"), cup.id("P2")])
    constraints.fix_table(*cup.desk, cup.id("P3"), 2)
    cup.round()
    cup.cut()
    copy = copies.copy_event(*cup.desk, "Next", day + week, players=True)
    first, last = stages_of(copy)
    assert (first.scoring, first.advance_top) == (find_stage(cup.event, 1).scoring, 4)
    assert (last.started, last.slots.get().date, copy.standings_top) == (False, day + 2 * week, 3)
    assert (copy.rounds.count(), copy.named_tables.get().name) == (0, "Top")
    assert sorted(map(str, copy.apart_groups.get().entrants.all())) == ["P1", "P2"]
    p3 = copy.entrants.get(name="P3")
    assert (p3.status, p3.fixed_table, p3.player) == ("registered", 2, cup.entrant("P3").player)
    assert p3.link != cup.entrant("P3").link
    assert not copies.copy_event(*cup.desk, "Empty", None).entrants.exists()


def test_a_round_robin_ends_without_pairs_who_may_not_meet(db):
    cup = Cup("round-robin", 4)
    constraints.keep_apart(*cup.desk, [cup.id("P1"), cup.id("P2")])
    constraints.keep_apart(*cup.desk, [cup.id("P3"), cup.id("P4")])
    cup.round()
    cup.round()
    assert (step(cup), len(meetings(cup))) == ("finish", 4)


def test_scoring_follows_a_stage_into_and_out_of_a_knockout(db):
    cup = Cup("rotation-final", 8)
    cup.score_by(rank_by=["wins", "score"], min_games=2, lowest_wins=True)
    cup.change_stage(2, format="swiss")
    assert find_stage(cup.event, 2).scoring == find_stage(cup.event, 1).scoring
    cup.change_stage(2, format="knockout")
    scoring = scoring_of(find_stage(cup.event, 2))
    assert (scoring.rank_by, scoring.min_games, scoring.lowest_wins) == (("mean_place",), 0, True)


def test_a_heat_asks_before_it_takes_a_table_that_is_in_use(heats):
    heats.sign(1, range(1, 9))
    heats.sign(2, range(9, 17))
    heats.draw()
    constraints.fix_table(*heats.desk, heats.id("P9"), 1)
    with refused("table_in_use", NeedsConfirming):
        heats.draw()
    heats.change_stage(1, max_tables=2)
    with refused("tables_in_use"):
        heats.draw()


def test_a_copied_knockout_keeps_its_bracket_and_timetable(db):
    cup = Cup("knockout", 16)
    cup.draw()
    scheduling.schedule_round(*cup.desk, 3, 1, {"room": "Stage"})
    copy = copies.copy_event(*cup.desk, "Next", None)
    assert find_stage(copy, 3).slots.get().room == "Stage"


def test_only_the_first_stage_can_switch_tables(db):
    cup = Cup("rotation-final", 8)
    cup.round()
    cup.cut()
    with refused("switching"):
        set_up_game(*cup.desk, "pit", PitSettings(switching=True))
