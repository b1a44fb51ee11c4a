from collections import Counter
from itertools import chain, combinations, combinations_with_replacement

import pytest

from tournaments.errors import Refused
from tournaments.seating import PastRound, TableSizes, fewest_byes, review_seating, seat_round


def play(count, sizes, rounds, seed=1, ranking=None):
    history = []
    for _round in range(rounds):
        seating = seat_round(range(count), sizes, history, seed, ranking)
        history.append(PastRound(seating.tables, seating.byes))
    return history


def meetings(history):
    tables = [table for past in history for table in past.tables]
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def groups(seating):
    return [sorted(table) for table in seating.tables]


@pytest.mark.parametrize("limits", list(combinations_with_replacement(range(2, 9), 2)), ids=str)
def test_every_count_is_seated_at_every_size_range(limits):
    smallest, largest = limits
    sizes = TableSizes(smallest, largest)
    for count in range(2, smallest):
        with pytest.raises(Refused, match="too few players"):
            play(count, sizes, 1)
    for count in range(smallest, 81):
        # A second round takes a search, so only a sample of the counts has one.
        history = play(count, sizes, 1 if (count + smallest + largest) % 19 else 2)
        for past in history:
            assert sorted(chain(past.byes, *past.tables)) == list(range(count))
            assert len(past.byes) == fewest_byes(count, sizes)
            seats = sorted(map(len, past.tables))
            assert smallest <= seats[0] <= seats[-1] <= min(largest, seats[0] + 1)
        byes = [player for past in history for player in past.byes]
        assert len(set(byes)) == len(byes)


@pytest.mark.parametrize(
    ("count", "sizes", "rounds"),
    [
        (23, TableSizes(4, 5), 3),
        (23, TableSizes(3, 4), 5),
        (37, TableSizes(5, 6), 4),
        (9, TableSizes(3, 3), 4),
        (200, TableSizes(5, 5), 8),
        (2001, TableSizes(3, 4), 4),
    ],
)
def test_nobody_meets_twice(count, sizes, rounds):
    assert max(meetings(play(count, sizes, rounds)).values()) == 1


def test_the_seed_decides_and_the_order_of_players_does_not():
    sizes = TableSizes(4, 5)
    history = play(23, sizes, 2)
    seating = seat_round(range(23), sizes, history, 7)
    assert seat_round(range(22, -1, -1), sizes, history, 7) == seating
    assert seat_round(range(23), sizes, history, 8) != seating


@pytest.mark.parametrize("swiss", [False, True])
def test_everyone_has_one_bye_before_anyone_has_two(swiss):
    history = play(9, TableSizes(4, 4), 9, ranking=range(9) if swiss else None)
    assert sorted(player for past in history for player in past.byes) == list(range(9))


def test_a_late_entrant_plays_at_once():
    history = play(8, TableSizes(4, 4), 1)
    byes = [seat_round(range(9), TableSizes(4, 4), history, seed).byes for seed in range(20)]
    assert [8] not in byes


def test_players_who_left_are_ignored():
    history = play(20, TableSizes(4, 4), 2)
    seating = seat_round(range(5, 22), TableSizes(3, 4), history, 1)
    assert sorted(chain(*seating.tables)) == list(range(5, 22))


def test_short_tables_go_round():
    history = play(43, TableSizes(3, 4), 4)
    short = [p for past in history for table in past.tables if len(table) == 3 for p in table]
    assert len(set(short)) == len(short) == 12


def test_everyone_has_each_seat_once_at_a_single_table():
    history = play(4, TableSizes(4, 4), 4)
    by_seat = zip(*(past.tables[0] for past in history), strict=True)
    assert [sorted(players) for players in by_seat] == [[0, 1, 2, 3]] * 4


def test_a_third_meeting_is_avoided_even_at_the_price_of_more_repeats():
    history = [PastRound([pair]) for pair in ([0, 1], [0, 1], [0, 2], [1, 3], [0, 3], [1, 2])]
    for seed in range(10):
        assert [0, 1] not in groups(seat_round(range(4), TableSizes(2, 2), history, seed))


def test_swiss_seats_neighbours_together_and_gives_the_last_the_bye():
    seating = seat_round(range(9), TableSizes(4, 4), [], 1, ranking=range(8, -1, -1))
    assert (groups(seating), seating.byes) == ([[5, 6, 7, 8], [1, 2, 3, 4]], [0])


def test_swiss_moves_players_as_little_as_avoids_a_rematch():
    seating = seat_round(range(8), TableSizes(2, 2), [PastRound([[0, 1]])], 1, ranking=range(8))
    assert groups(seating) == [[0, 2], [1, 3], [4, 5], [6, 7]]


def test_swiss_puts_players_missing_from_the_ranking_last():
    seating = seat_round(range(4), TableSizes(2, 2), [], 1, ranking=[3, 99, 1])
    assert groups(seating) == [[1, 3], [0, 2]]


def test_swiss_moves_the_short_table_off_those_who_had_it():
    history = [PastRound([[0, 10, 11], [4, 12], [3, 13]])]
    seating = seat_round(range(5), TableSizes(2, 3), history, 1, ranking=range(5))
    assert groups(seating) == [[0, 1], [2, 3, 4]]
    assert review_seating(seating, history).repeat_short == []


def test_a_large_swiss_event_has_no_rematches_and_stays_close():
    history = play(300, TableSizes(4, 4), 3, ranking=range(300))
    assert max(meetings(history).values()) == 1
    assert max(max(table) - min(table) for table in history[-1].tables) <= 40


def test_a_player_listed_twice_is_refused():
    with pytest.raises(Refused, match="listed twice"):
        seat_round([1, 2, 2, 3], TableSizes(2, 2), [], 1)
