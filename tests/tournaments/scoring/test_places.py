from decimal import Decimal

import pytest

from tournaments.errors import Refused
from tournaments.scoring import Line, Scoring, decide_places


def lines(scores=None, places=None, winners=()):
    size = len(scores or places)
    scores, places = scores or [None] * size, places or [None] * size
    return [
        Line(index, None if score is None else Decimal(score), place, index in winners)
        for index, (score, place) in enumerate(zip(scores, places, strict=True))
    ]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (lines([5, 9, 5, 1]), [2, 1, 2, 4]),
        (lines([0, -3, None]), [1, 2, None]),
        (lines(["2.50", "2.5"]), [1, 1]),
        (lines(places=[1, 2, 2, 3]), [1, 2, 2, 4]),
        (lines(places=[7, None, 3]), [2, None, 1]),
        (lines([250, 300, None], [1, 2, 3]), [1, 2, 3]),
        (lines([10, 10, 4], winners=[1]), [2, 1, 3]),
        (lines([10, 8, 4], winners=[2]), [2, 3, 1]),
        (lines([10, 8, 4], winners=[1, 2]), [1, 2, 3]),
        (lines(places=[1, 2], winners=[1]), [1, 2]),
        (lines([None, None, None], winners=[1]), [None, 1, None]),
        (lines([None, None, None], winners=[0, 1]), [1, 1, None]),
    ],
)
def test_places(table, expected):
    assert decide_places(table, Scoring()) == expected


def test_lowest_score_can_win():
    assert decide_places(lines([5, 9, 1]), Scoring(lowest_wins=True)) == [2, 3, 1]


def test_places_use_the_score_before_its_cap():
    assert decide_places(lines([10, 11]), Scoring(score_cap=Decimal(10))) == [2, 1]


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ([], "table_size"),
        (lines([3]), "table_size"),
        (lines(range(65)), "table_size"),
        (lines([None, None]), "empty_result"),
        (lines([5, 3], [1, None]), "mixed_result"),
        (lines(places=[0, 1]), "bad_place"),
        ([Line(1, place=1), Line(1, place=2)], "duplicate_player"),
    ],
)
def test_refusals(table, code):
    with pytest.raises(Refused) as refusal:
        decide_places(table, Scoring())
    assert refusal.value.code == code
