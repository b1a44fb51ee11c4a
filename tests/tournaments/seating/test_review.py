from itertools import combinations
from random import Random

import pytest

from tournaments.seating import (
    Constraints,
    PastRound,
    Rematch,
    Review,
    Seating,
    TableSizes,
    review_plan,
    review_seating,
    seat_round,
)


@pytest.mark.parametrize("seating", [Seating([[1, 3], [2, 4]], [5]), Seating([], [])])
def test_nothing_to_report(seating):
    review = review_seating(seating, [PastRound([[1, 2], [3, 4]])])
    assert review == Review(
        "no_repeats", 0, 0, [], [], [], most_meetings=min(len(seating.tables), 1)
    )


def test_an_avoidable_rematch_is_named_and_not_called_a_minimum():
    history = [PastRound([[3, 4]]), PastRound([[4, 3]])]
    review = review_seating(Seating([[1, 2], [3, 4]]), history)
    assert review == Review("best_found", 1, 0, [Rematch(3, 4, 1, 3)], [], [], most_meetings=3)


def test_twelve_players_at_tables_of_four_must_repeat_three_pairs():
    history = [PastRound([range(4), range(4, 8), range(8, 12)])]
    review = review_seating(seat_round(range(12), TableSizes(4, 4), history, 1), history)
    assert (review.quality, review.repeats, review.unavoidable) == ("proven_minimum", 3, 3)


def test_a_second_bye_is_named_only_while_someone_has_had_none():
    history = [PastRound([[2, 3]], [1]), PastRound([[1, 3]], [2])]
    again = Seating([[2, 3]], [1])
    assert review_seating(again, history).repeat_byes == [1]
    assert review_seating(again, [*history, PastRound([[1, 2]], [3])]).repeat_byes == []


def test_a_second_short_table_is_named():
    history = [PastRound([[1, 2, 3], [4, 5]])]
    assert review_seating(Seating([[1, 2, 5], [3, 4]]), history).repeat_short == [4]


def test_broken_constraints_are_named():
    rules = Constraints(apart=[[1, 2, 5], [3, 4], [2, 1]], fixed_tables={1: 2, 3: 7, 5: 1})
    review = review_seating(Seating([[1, 2], [3, 4]], [5], numbers=[1, 7]), [], rules)
    assert (review.together, review.misplaced) == ([(1, 2, 0), (3, 4, 1)], [1])


def test_going_first_again_is_named_only_beside_someone_who_has_done_so_less():
    history = [PastRound([[1, 2], [3, 4], [5, 6]])]
    assert review_seating(Seating([[1, 3], [5, 2], [4, 6]]), history).repeat_first == [5]


def test_any_seating_made_by_hand_can_be_reviewed():
    history = [PastRound([[], [1, 2, 9]], [8]), PastRound([])]
    review = review_seating(Seating([[], [3], [2, 4, 5, 1]]), history)
    assert (review.rematches, review.most_meetings) == ([Rematch(2, 1, 2, 2)], 2)


def test_a_plan_is_charged_only_with_the_repeats_that_it_adds():
    history = [PastRound([[1, 2], [3, 4]])] * 2
    review = review_plan([Seating([[1, 3], [2, 4]])] * 2, history)
    assert [each.repeats for each in review.rounds] == [0, 2]
    assert (review.quality, review.repeats, review.unavoidable) == ("best_found", 2, 0)


def test_an_empty_plan_has_no_repeats():
    assert review_plan([]).quality == "no_repeats"


def fewest_repeats(players, sizes, met):
    """By trying every seating, with every choice of byes."""
    if not sizes:
        return 0
    return min(
        len(met.intersection(combinations(table, 2)))
        + fewest_repeats([player for player in players if player not in table], sizes[1:], met)
        for table in combinations(players, sizes[0])
    )


def random_round(rng, players):
    size = rng.randint(2, 5)
    order = rng.sample(players, len(players))
    chunks = [order[start : start + size] for start in range(0, len(order), size)]
    return PastRound([sorted(chunk) for chunk in chunks if len(chunk) > 1])


@pytest.mark.parametrize("seed", range(80))
def test_the_bound_never_exceeds_the_true_minimum(seed):
    rng = Random(seed)
    history = [random_round(rng, rng.sample(range(9), 8)) for _round in range(rng.randint(1, 3))]
    met = {pair for past in history for table in past.tables for pair in combinations(table, 2)}
    players = list(range(rng.randint(4, 8)))
    smallest = rng.randint(2, 4)
    seating = seat_round(players, TableSizes(smallest, smallest + rng.randint(0, 1)), history, seed)
    review = review_seating(seating, history)
    minimum = fewest_repeats(players, [len(table) for table in seating.tables], met)
    assert review.unavoidable <= minimum <= review.repeats
