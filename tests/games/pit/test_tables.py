"""Table sizes, arrivals and departures, and the estimate of an event's length."""

import pytest

from games.pit import switching
from games.pit.switching import Move, event_options
from tests.games.pit.scenes import event_of, last_movers, playing, refused, wins


def sizes(event):
    return [len(table.seats) for table in event.tables]


def values(event):
    return [[commodity.value for commodity in table.commodities] for table in event.tables]


def change(event, **who):
    return switching.change_roster(event, at_ms=0, **who)


@pytest.mark.parametrize(
    ("players", "options", "expected"),
    [
        (8, {}, [8]),
        (9, {}, [5, 4]),
        (17, {}, [6, 6, 5]),
        (24, {}, [8, 8, 8]),
        (8, {"deck": "classic"}, [4, 4]),
        (20, {"table_max": 6}, [5, 5, 5, 5]),
        (7, {"commodities": ["Wheat", "Corn", "Oats", "Sugar"]}, [4, 3]),
    ],
)
def test_the_fewest_tables_as_even_as_possible(players, options, expected):
    tables = switching.draw_tables(event_options(options), range(players), seed=1)
    assert [*map(len, tables)] == expected
    assert sorted(player for seats in tables for player in seats) == [*range(players)]


def test_players_who_cannot_be_seated_are_refused():
    for players, options in [(0, {}), (2, {}), (5, {"table_max": 4})]:
        with refused("no_seating"):
            switching.table_sizes(event_options(options), players)
    with refused("commodity_count"):
        switching.table_sizes(event_options({"commodities": []}), 9)
    with refused("no_seating"):
        event_of(8, deck="classic")
    with refused("already_playing"):
        switching.start(event_options({}), [[1, 2, 3], [3, 4, 5]], 0, online=False)


def test_a_smaller_table_does_without_the_most_valuable_commodity():
    assert values(event_of(4, 3)) == [[100, 85, 80, 75], [85, 80, 75]]
    assert values(event_of(4, 3, handicap_small_tables=False))[1] == [100, 85, 80]


def test_an_arrival_joins_the_smallest_table_at_zero():
    event = change(wins(event_of(4, 3), 1), arrive=[99])
    assert event.ledger.seatings[-1].moves == (Move(99, None, 1, 3),)
    assert (event.totals[99], values(event)) == (0, [[100, 85, 80, 75]] * 2)


def test_a_table_that_keeps_its_players_changes_cards_only_after_its_hand():
    event = change(event_of(3, 3), arrive=[99])
    assert values(event)[1] == [100, 85, 80]
    assert values(wins(event, 10))[1] == [85, 80, 75]


@pytest.mark.parametrize(
    ("before", "who", "after"),
    [
        ((8,), {"arrive": [99]}, [5, 4]),
        ((8, 8), {"arrive": [99]}, [6, 6, 5]),
        ((3, 4, 5), {"leave": [0]}, [6, 5]),
        ((3, 8, 8), {"leave": [0]}, [6, 6, 6]),
        ((3, 3), {"leave": [0], "arrive": [99]}, [3, 3]),
        ((3, 3), {"leave": [0, 10]}, [4]),
    ],
)
def test_tables_open_and_merge_to_stay_within_three_to_eight(before, who, after):
    event = change(event_of(*before), **who)
    assert sizes(event) == [*map(len, values(event))] == after
    assert len(playing(event)) == len(after)


def test_a_departure_passes_the_deal_on_and_keeps_its_total_for_a_return():
    event = change(wins(event_of(5), 2), leave=[2])
    assert event.table(0).seats[event.table(0).dealer] == 3
    assert event.standings()[0] == switching.Standing(2, 1, 100, 1, table=None, wins_at_table=0)
    assert change(event, arrive=[2]).totals[2] == 100


def test_a_switch_lapses_when_the_player_who_earned_it_leaves():
    event = change(wins(event_of(4, 4), 1, 1), leave=[1])
    assert (event.status, playing(event), event.ledger.switches) == ("playing", [0, 1], ())


def test_online_a_merger_waits_for_the_hands_that_it_would_disturb():
    event = change(event_of(3, 4, 8, online=True), leave=[0])
    assert (sizes(event), event.leaving) == ([3, 4, 8], (0,))
    event = wins(event, 1, 20)
    assert playing(event) == [1, 2]
    event = wins(event, 10)
    assert (sizes(event), playing(event), event.leaving) == ([6, 8], [1, 2], ())


def test_online_a_leader_who_is_leaving_is_not_chosen_to_move():
    event = change(wins(event_of(4, 4, online=True), 11, 1, 1), leave=[11])
    assert last_movers(wins(event, 12, commodity="Corn")) == [1, 12]


def test_online_a_player_can_think_better_of_leaving():
    event = event_of(4, 4, online=True)
    assert change(change(event, leave=[1]), arrive=[1]) == event


@pytest.mark.parametrize("online", [False, True])
@pytest.mark.parametrize(
    ("who", "rule"),
    [
        ({"arrive": [1]}, "already_playing"),
        ({"leave": [9]}, "not_playing"),
        ({"leave": [1]}, "no_seating"),
    ],
)
def test_impossible_comings_and_goings_are_refused(online, who, rule):
    with refused(rule):
        change(event_of(3, online=online), **who)


@pytest.mark.parametrize(
    ("players", "options", "minutes"),
    [
        (30, {"target": 250}, 35),
        (30, {"target": 500}, 100),
        (6, {"hands": 10}, 30),
        (30, {"minutes": 60}, 60),
    ],
)
def test_the_estimate_of_an_events_length(players, options, minutes):
    estimate = switching.estimate_minutes(event_options(options), players)
    assert estimate == pytest.approx(minutes, rel=0.1)


def test_a_gap_is_suggested_from_four_tables_up():
    assert [switching.suggested_gap_minutes(event_options({}), n) for n in (24, 25)] == [0, 10]
