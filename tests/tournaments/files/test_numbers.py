from decimal import Decimal

import pytest

from tournaments.errors import Refused
from tournaments.files import Ambiguous, ReadOptions, read_results


def scores(texts, delimiter=";", decimal=None):
    rows = [("round", "player", "score")]
    rows += [("1", f"P{n}", f'"{text}"') for n, text in enumerate(texts)]
    data = "\n".join(map(delimiter.join, rows)).encode()
    [round_] = read_results(data, ReadOptions(decimal=decimal)).rounds
    return [seat.score for seat in round_.tables[0].seats]


@pytest.mark.parametrize(
    ("other", "expected"),
    [("2,5", "1.234"), ("2.5", "1234"), ("1,000,000", "1234"), ("1.000,5", "1.234")],
)
def test_another_number_shows_the_decimal_mark(other, expected):
    assert scores(["1,234", other])[0] == Decimal(expected)


def test_marks_may_be_mixed_where_each_number_is_clear():
    assert scores(["1,5", "2.5"]) == [1.5, 2.5]


def test_a_point_between_commas_is_a_decimal_point():
    assert scores(["1.234"], ",") == [Decimal("1.234")]


@pytest.mark.parametrize(
    ("texts", "delimiter"), [(["25,000"], ","), (["25.000"], ";"), (["25,000", "1,5", "2.5"], ";")]
)
def test_a_number_with_two_meanings_is_asked_about(texts, delimiter):
    with pytest.raises(Ambiguous, match=r"^Row 2: ") as caught:
        scores(texts, delimiter)
    assert caught.value.option == "decimal"
    answers = {scores(texts[:1], delimiter, mark)[0] for mark, _label in caught.value.choices}
    assert answers == {25, 25000}


def test_a_number_that_contradicts_the_option():
    with pytest.raises(
        Refused, match=r"^Row 2: “1.5” is not a number when the decimal mark is “,”"
    ):
        scores(["1.5"], decimal=",")


def test_an_unknown_decimal_mark():
    with pytest.raises(Ambiguous, match="must be a point or a comma"):
        scores(["1"], decimal="x")
