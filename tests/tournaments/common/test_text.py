from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.common.text import (
    clean_name,
    excerpt,
    name_key,
    name_order,
    parse_number,
    plain_number,
    tidy,
)
from tournaments.errors import Refused

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ana \t Li\n", "Ana Li"),
        ("Ana\u00a0Li\u3000", "Ana Li"),
        ("Zoe\u0308", "Zoë"),
        ("\ufeffA\u200bna\0\u202e\ud800", "Ana"),
        ("👩\u200d🔧", "👩\u200d🔧"),
        ("\u200d", ""),
        ("<b>=1+1", "<b>=1+1"),
    ],
)
def test_clean_name(typed, stored):
    assert clean_name(typed) == stored


def test_names_sort_as_in_a_dictionary():
    names = ["Ægir", "ana", "Ana Li", "Anabel", "Elodie", "Élodie", "Elodie B", "Emil", "Łukasz"]
    names += ["Maximiliana", "Øystein", "Zoë", "Ольга", "王小明"]
    backwards = names[::-1]
    assert sorted(backwards, key=name_order) == names


def test_a_name_has_a_limit():
    assert clean_name(" " + "x" * 100) == "x" * 100
    with pytest.raises(Refused, match="a name may have 100 characters"):
        clean_name("x" * 101)


@seeded
@given(st.text())
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [("ANA  LI", "ana li"), ("Ａｎａ", "Ana"), ("O’Neil", "O'Neil"), ("Weiß", "WEISS")],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_makes_another_name():
    assert name_key("René") != name_key("Rene")


def test_an_excerpt_is_short():
    assert (excerpt("a\nb"), excerpt("x" * 41)) == ("a b", "x" * 40 + "…")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, "2.5") for text in ("2.5", "2,5", " +2.50 ", "２．５", "25e-1", "2,50 €", "$2.5")),
        *((text, "-3") for text in ("-3", "−3", "- 3", "(3)", "3-", "▲3", "-٣")),
        *((text, "1234.5") for text in ("1,234.5", "1.234,5", "1 234,5", "1'234.5")),
        ("12,34,567", "1234567"),
        ("0,125", "0.125"),
        (".5", "0.5"),
        ("-0.0", "0"),
    ],
)
def test_numbers_as_people_type_them(text, number):
    assert str(parse_number(text)) == number


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "not_a_number") for text in ("", "-", ".", "NaN", "inf", "1_0", "10²", "1 2")),
        *((text, "not_a_number") for text in ("1.2.3", "-3-", "6+7", "9" * 5000)),
        ("1,234", "ambiguous_number"),
        ("1" + "0" * 12, "number_too_large"),
        ("1e999", "number_too_large"),
        ("0.0000001", "number_too_precise"),
    ],
    ids=lambda value: value[:20],
)
def test_numbers_that_are_refused(text, code):
    with pytest.raises(Refused) as caught:
        parse_number(text)
    assert caught.value.code == code


def test_a_known_decimal_mark_settles_a_number():
    assert (parse_number("1,234", "."), parse_number("1,234", ",")) == (1234, Decimal("1.234"))


@seeded
@given(st.decimals(-(10**12) + 1, 10**12 - 1, places=6))
def test_a_plain_number_reads_back(number):
    assert parse_number(plain_number(number), ".") == number
