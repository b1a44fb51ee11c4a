from datetime import date

import pytest

from tournaments.errors import Refused
from tournaments.files import Ambiguous, ReadOptions, read_results


def dates(*texts, order=None):
    lines = ["round;player;score;date", *(f"{n};A;1;{text}" for n, text in enumerate(texts, 1))]
    results = read_results("\n".join(lines).encode(), ReadOptions(date_order=order))
    return [round_.tables[0].date for round_ in results.rounds]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-17", "2026/3/17", "20260317", "2026年3月17日", "2026-03-17T23:30:00+08:00"),
        *("17/03/2026", "3/17/26 7:30 PM", "17.3.2026", "17-Mar-26", "17. März 2026", "46098"),
        "Tuesday, March 17th, 2026",
    ],
)
def test_spellings(text):
    assert dates(text) == [date(2026, 3, 17)]


def test_another_date_shows_the_order():
    assert dates("1/2/2026", "", "13/2/2026") == [date(2026, 2, 1), None, date(2026, 2, 13)]
    assert dates("1/2/2026", "2/13/2026") == [date(2026, 1, 2), date(2026, 2, 13)]


def test_a_date_with_two_meanings_is_asked_about():
    with pytest.raises(Ambiguous, match=r"^Row 3: “1/2/2026”") as caught:
        dates("2026-01-01", "1/2/2026")
    assert (caught.value.option, caught.value.choices) == (
        "date_order",
        (("dmy", "Day first: 2026-02-01"), ("mdy", "Month first: 2026-01-02")),
    )


@pytest.mark.parametrize(
    ("order", "day"),
    [("dmy", date(2003, 2, 1)), ("mdy", date(2003, 1, 2)), ("ymd", date(2001, 2, 3))],
)
def test_the_option_settles_the_order(order, day):
    assert dates("01/02/03", order=order) == [day]


@pytest.mark.parametrize("text", ["2026-02-30", "13/13/2026", "soon", "3/17", "7"])
def test_what_is_not_a_date(text):
    with pytest.raises(Refused, match=r"^Row 2: .* is not a date"):
        dates(text)


def test_an_unknown_order():
    with pytest.raises(Ambiguous, match="must be dmy, mdy or ymd"):
        dates("2026-01-01", order="european")
