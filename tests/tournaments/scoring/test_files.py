"""Scoring files, presets and the spelling of numbers."""

import json
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction

import pytest

from tournaments.errors import Refused
from tournaments.scoring import (
    METRIC_NAMES,
    PRESET_NAMES,
    Scoring,
    format_metric,
    format_number,
    metric_help,
    metric_label,
    parse_scoring,
    preset,
    preset_summary,
    preset_title,
    read_scoring,
    write_scoring,
)

EVERY_KEY = """
place_points = { 3 = [10, 6.5, 2], 4 = [11, 7] }
ties = "low"
draw_points = 0
score_weight = 0.000001
score_offset = 999999999999.999999
lowest_wins = true
score_range = [-2, 1.125]
score_cap = 1e3
share_points = 99.5
share_power = 3
solo_at = 18
table_total = [-1, 34.5]
bye_points = 1.5
bye_as_average = true
best_of = 3
total = "mean"
min_games = 2
rate_floor = "1/3"
rank_by = ["wins", 'column:最长 "road" \\ 🐷']
"""


@pytest.mark.parametrize(
    "scoring", [Scoring(), read_scoring(EVERY_KEY), *map(preset, PRESET_NAMES)]
)
def test_scoring_survives_toml_and_json(scoring):
    assert read_scoring(write_scoring(scoring)) == scoring
    assert parse_scoring(json.loads(json.dumps(scoring.to_data()))) == scoring


def test_every_key_is_read_exactly():
    scoring = read_scoring(EVERY_KEY)
    assert [key.name for key in fields(scoring) if getattr(scoring, key.name) == key.default] == []
    assert scoring.score_offset == Decimal("999999999999.999999")
    assert scoring.extra_columns == ('最长 "road" \\ 🐷',)


def test_an_empty_file_with_a_byte_order_mark_gives_the_defaults():
    assert read_scoring("\ufeff\r\n") == Scoring()


@pytest.mark.parametrize("spelling", ["0.1", " 0,1 ", 0.1, Decimal("0.10")])
def test_numbers_may_be_typed(spelling):
    assert parse_scoring({"score_weight": spelling}).score_weight == Decimal("0.1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("place_point = [1]", "Did you mean “place_points”?"),
        ("zzz = 1", "Choose from: place_points, ties"),
        ("place_points = 4", "place_points: Give a list"),
        ('place_points = [4, "x"]', "“x” is not a number"),
        ("place_points = {}", "at least one table size"),
        ("place_points = { four = [1] }", "“four” is not a table size"),
        ("place_points = { 2 = [3, 2, 1] }", "tables of 2 has points for 3 places"),
        ("place_points = { 2 = [1], 02 = [1] }", "listed twice"),
        ('ties = "mean"', "split, high, low"),
        ("share_power = 1.5", "whole number from 1 to 4"),
        ("share_power = 1000000", "whole number from 1 to 4"),
        ("solo_at = 18", "give those too"),
        ("table_total = [34]", "one total, or the lowest and the highest"),
        ("table_total = [34, 0]", "lower score comes first"),
        ("score_weight = nan", "not a number"),
        ("score_weight = true", "must be a number"),
        ("score_weight = 1e999999999", "not a number"),
        ("score_weight = 1e99999999999999999999999", "too large"),
        ("score_weight = 0.0000001", "too precise"),
        ('score_offset = "30,000"', "could mean two numbers"),
        pytest.param("score_cap = " + "9" * 5000, "too large", id="digits"),
        pytest.param("rank_by = " + "[" * 5000, "too large", id="nesting"),
        pytest.param("#" * 200_000, "100000 characters", id="length"),
        ('lowest_wins = "yes"', "true or false"),
        ("score_range = [12, 2]", "lower score comes first"),
        ("score_range = [2]", "lowest and the highest"),
        ('bye_points = "draw"', "win, average, own"),
        ("best_of = 0", "whole number from 1"),
        ("min_games = 1.5", "whole number from 0"),
        ("rank_by = []", "one or more metrics"),
        ('rank_by = "points"', "one or more metrics"),
        ('rank_by = ["win"]', "Did you mean “wins”?"),
        ('rank_by = ["column: "]', "not a metric"),
        ('rank_by = ["wins", "wins"]', "listed twice"),
        ("ties = split", "line 1"),
    ],
)
def test_bad_files_are_refused_with_the_cause(text, message):
    with pytest.raises(Refused) as refusal:
        read_scoring(text)
    assert message in refusal.value.message
    assert refusal.value.code == "bad_scoring"


def test_all_problems_are_reported_together():
    with pytest.raises(Refused) as refusal:
        parse_scoring({"ties": 1, "total": []})
    assert [line.split(":")[0] for line in str(refusal.value).splitlines()] == ["ties", "total"]


def test_scoring_must_be_a_mapping():
    with pytest.raises(Refused, match="keys and their values"):
        parse_scoring(["club"])


def test_an_unknown_preset_is_refused():
    with pytest.raises(Refused, match="Choose from: club"):
        preset("../club")


def test_a_size_without_points_is_refused():
    with pytest.raises(Refused, match="table of 9, only for tables of 2, 3"):
        preset("club").check_table_size(9)


@pytest.mark.parametrize("size", range(2, 9))
def test_club_points_average_six(size):
    assert sum(preset("club").points_by_place(size)) == 6 * size


def test_unusual_scores():
    unusual = [score for score in range(15) if preset("catan").is_unusual(Decimal(score))]
    assert unusual == [0, 1, 13, 14]
    assert not Scoring().is_unusual(Decimal(10**9))


def test_each_preset_and_metric_has_its_own_words():
    metrics = [*METRIC_NAMES, "column:goals"]
    for words, names in [
        (preset_title, PRESET_NAMES),
        (preset_summary, PRESET_NAMES),
        (metric_label, metrics),
        (metric_help, metrics),
    ]:
        assert len(set(map(words, names))) == len(names)
    assert metric_label("column:goals") == "goals"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(100), "100"),
        (Decimal("1E+3"), "1000"),
        (Fraction(-87, 2), "-43.5"),
        (Fraction(2, 3), "0.666667"),
        (Decimal("-0.0000005"), "-0.000001"),
        (Decimal("-0.0000004"), "0"),
        (Decimal("9.9999999"), "10"),
    ],
)
def test_numbers_are_plain_decimals(value, text):
    assert format_number(value) == text


def test_countback_is_text():
    assert format_metric("countback", (Fraction(8), Fraction(7, 2), Fraction(0))) == "8-3.5-0"
