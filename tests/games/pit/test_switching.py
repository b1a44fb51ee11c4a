import pytest

from games.pit import ENGINE, switching
from games.pit.playout import play_out
from games.pit.switching import Corner
from tests.games.pit.scenes import all_stop, event_of, last_movers, playing, refused, wins

MINUTE = 60_000


def void(event, table):
    return switching.record_hand(event, table, event.table(table).deal, None, at_ms=0)


def test_two_wins_at_a_table_stop_it_while_the_others_finish():
    event = wins(event_of(4, 4, 4), 1, 2)
    assert (event.status, playing(event)) == ("playing", [0, 1, 2])
    event = wins(event, 1)
    assert (event.status, playing(event), event.earned_moves) == ("switch_due", [1, 2], {0: 1})
    event = wins(event, 13)
    assert (event.status, playing(event)) == ("switch_due", [2])
    event = wins(event, 22)
    assert (event.status, playing(event), last_movers(event)) == ("playing", [0, 1, 2], [1, 13, 22])


def test_a_mover_takes_the_vacated_seat_with_its_deal_and_keeps_their_total():
    event = wins(event_of(4, 4), 1, 1, 13)
    assert event.layout == {0: (0, 13, 2, 3), 1: (10, 11, 12, 1)}
    assert [table.seats[table.dealer] for table in event.tables] == [13, 1]
    assert (event.totals[1], event.totals[13]) == (200, 100)


def test_moving_resets_the_movers_wins_and_nobody_elses():
    event = wins(event_of(4, 4), 2, 1, 1, 13)
    assert {row.player: row.wins_at_table for row in event.standings() if row.total} == {
        1: 0,
        2: 1,
        13: 0,
    }
    assert (wins(event, 1).status, wins(event, 2).status) == ("playing", "switch_due")


def test_a_second_double_winner_moves_in_place_of_their_tables_leader():
    event = wins(event_of(8, 8), 10)
    event = wins(wins(wins(event, 11, commodity="Oranges"), 0, 0), 11, commodity="Oranges")
    assert event.totals[10] == event.totals[11]
    assert (last_movers(event), len(event.ledger.switches)) == ([0, 11], 1)


def test_a_tie_for_the_lead_goes_to_the_latest_corner_then_the_lowest_seat():
    event = all_stop(wins(event_of(4, 4, 4), 11, 13, 12, 0, 0))
    assert last_movers(event) == [0, 12, 20]


def test_the_highest_total_moves_though_another_cornered_later():
    event = wins(wins(event_of(4, 4), 11, 0, 0), 12, commodity="Corn")
    assert last_movers(event) == [0, 11]


def test_with_one_table_nobody_moves():
    event = wins(event_of(5), 1, 1, 1)
    assert (event.status, event.ledger.switches, event.totals[1]) == ("playing", (), 300)


def test_wins_to_switch_is_an_option():
    event = wins(event_of(3, 3, wins_to_switch=3), 1, 1)
    assert (event.status, wins(event, 1).status) == ("playing", "switch_due")


def test_the_seed_breaks_ties_between_destinations():
    def first_destination(seed):
        event = all_stop(wins(event_of(3, 3, 3, seed=seed), 0, 0))
        return next(row.table for row in event.standings() if row.player == 0)

    assert {first_destination(seed) for seed in range(12)} == {1, 2}


def test_interrupt_voids_the_hands_in_play_and_moves_at_once():
    event = wins(event_of(4, 4, online=True, interrupt=True), 1, 1)
    assert last_movers(event) == [1, 10]
    assert (event.ledger.hands[-1].table, event.ledger.hands[-1].corner) == (1, None)
    with refused("hand_closed"):
        switching.record_hand(event, 1, 1, Corner(11, "Wheat"), at_ms=0)


def test_a_gap_holds_a_switch_and_the_first_double_winner_is_the_mover():
    event = wins(event_of(4, 4, switch_gap_minutes=10), 2, 1, 2, 1, 1, at_ms=MINUTE)
    assert (event.status, playing(event), event.deadline_ms) == ("switch_held", [0, 1], 10 * MINUTE)
    event = switching.tick(event, at_ms=10 * MINUTE)
    assert (event.status, event.deadline_ms) == ("switch_due", None)
    event = all_stop(event, at_ms=12 * MINUTE)
    assert last_movers(event) == [2, 10]
    assert (event.earned_moves, event.deadline_ms) == ({0: 1}, 22 * MINUTE)


@pytest.mark.parametrize("gap", [0, 10])
def test_the_organiser_can_force_the_move(gap):
    event = event_of(4, 4, switch_gap_minutes=gap)
    with refused("nothing_due"):
        switching.force(event, at_ms=0)
    event = switching.force(wins(event, 1, 1), at_ms=0)
    assert (event.status, playing(event), last_movers(event)) == ("playing", [0, 1], [1, 10])


def test_no_hand_in_play_is_only_for_a_real_table_that_is_asked_to_stop():
    with refused("nothing_due"):
        all_stop(event_of(4, 4))
    with refused("real_cards_only"):
        all_stop(wins(event_of(4, 4, online=True), 1, 1))


def test_a_hand_counts_once_and_a_stopped_table_records_no_other():
    event = wins(event_of(4, 4), 1)
    with refused("hand_closed"):
        switching.record_hand(event, 0, 1, Corner(1, "Wheat"), at_ms=0)
    with refused("hand_closed"):
        wins(event, 1, 2)
    with refused("no_such_table"):
        switching.record_hand(event, 5, 1, None, at_ms=0)


@pytest.mark.parametrize("order", [(1, 11), (11, 1)])
def test_two_tables_ending_together_give_one_switch_or_one_winner(order):
    assert len(wins(event_of(4, 4), 1, 11, *order).ledger.switches) == 1
    event = wins(event_of(4, 4, target=200), 1, 11, order[0])
    assert [row.player for row in event.standings() if row.place == 1] == [order[0]]
    with refused("game_over"):
        wins(event, order[1])


def test_reaching_the_target_cancels_a_switch_and_voids_other_hands():
    event = wins(event_of(4, 4, 4, online=True, target=200), 11)
    event = wins(wins(event, 1, 1, commodity="Corn"), 11)
    assert (event.status, event.ledger.switches, playing(event)) == ("over", (), [])
    assert (event.ledger.hands[-1].table, event.ledger.hands[-1].corner) == (2, None)


def test_calling_time_finishes_the_hands_in_play_and_nobody_moves():
    event = switching.call_time(wins(event_of(4, 4, 4), 1, 1), at_ms=0)
    assert (event.status, playing(event)) == ("finishing", [1, 2])
    with refused("time_already_called"):
        switching.call_time(event, at_ms=0)
    event = switching.force(wins(event, 12), at_ms=0)
    assert (event.status, event.ledger.switches) == ("over", ())
    assert [(row.player, row.place) for row in event.standings()[:3]] == [(1, 1), (12, 2), (0, 3)]


def test_an_end_time_replaces_the_target():
    event = wins(event_of(4, target=100, minutes=30), 1)
    assert (event.status, event.deadline_ms) == ("playing", 30 * MINUTE)
    assert switching.tick(event, at_ms=30 * MINUTE).status == "finishing"
    assert wins(event, 2, at_ms=31 * MINUTE).status == "over"


def test_hands_count_over_all_tables_and_none_is_dealt_in_vain():
    event = wins(event_of(4, 4, hands=3), 1, 11)
    assert playing(event) == [0]
    assert playing(void(event, 0)) == [0]
    assert wins(event, 2).status == "over"


def test_three_void_hands_pause_an_online_table_which_still_switches():
    event = void(void(void(event_of(4, 4, online=True), 1), 1), 1)
    assert (playing(event), event.table(1).paused) == ([0], True)
    event = wins(event, 1, 1)
    assert (last_movers(event), playing(event)) == ([1, 10], [0])
    assert playing(switching.resume(event, 1, at_ms=0)) == [0, 1]
    with refused("not_paused"):
        switching.resume(event, 0, at_ms=0)


def test_an_online_hand_is_a_match_that_scores_the_same_in_the_event():
    event = event_of(5, 4, online=True, bull_and_bear=True, silent=True)
    table = event.table(1)
    seed = switching.match_seed(event, table)
    state = ENGINE.setup(switching.match_options(event, table), 4, seed)
    assert (state.commodities, state.dealer) == (table.commodities, table.dealer)
    *_, last = play_out(state, ["easy"] * 4, seed)
    event = switching.record_hand(event, 1, 1, switching.corner_of(table, last.state), at_ms=0)
    assert tuple(event.totals[player] for player in table.seats) == last.state.totals
    assert switching.match_seed(event, event.table(1)) != seed
