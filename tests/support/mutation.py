"""Valid input with something spoilt, which reaches further than noise does.

FUZZ_DEPTH multiplies the number of examples, for a longer run than CI has time for.
"""

import os
from copy import deepcopy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))
# Each kind is one that a database, an encoder or a number parser is known to choke on.
WORST = ["a\0b", "a\ud800b", 2**63, "9" * 5000]
BAD_TEXT = [
    *WORST[:2],
    *("", " ", "x" * 300, "ß" * 100, "\u202e\n", "=1+1", "%s{0}", "../..", "http://[", "²", "٣"),
    *("0", "-1", "0.5", "1e999999", "NaN", "-Infinity", "2147483648", str(2**63), WORST[3]),
    *("0001-01-01", "9999-12-31", "2024-02-30", "24:00", "12:00+05:00"),
]
BAD_VALUES = [
    *BAD_TEXT,
    *(None, True, 0, -1, 1, 40_000, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308),
    *(float("nan"), float("inf"), [], {}, [None], [[1]], {"a\0b": 1}, {"a\ud800": {}}),
]
_GONE, _TWICE = object(), object()


def seeded(examples):
    return settings(
        max_examples=examples * DEPTH,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def places_in(value, place=()):
    """The keys that lead to each part of a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from places_in(value[key], (*place, key))


def part_at(document, place):
    for key in place:
        document = document[key]
    return document


def with_value(document, place, value):
    copy = deepcopy(document)
    holder, key = part_at(copy, place[:-1]), place[-1]
    if value is _GONE:
        del holder[key]
    elif value is not _TWICE:
        holder[key] = deepcopy(value)
    elif isinstance(holder, list):
        holder.insert(key, deepcopy(holder[key]))
    return copy


@st.composite
def spoilt(draw, document, values=BAD_VALUES):
    """With up to three parts replaced, removed, repeated, or copied from elsewhere in it."""
    # Hypothesis favours the start of a list, and the faults are as likely to be at its end.
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(chance.choice([1, 1, 2, 3])):
        if places := list(places_in(document)):
            place = chance.choice(places)
            alike = chance.choice([each for each in places if len(each) == len(place)])
            edits = [_GONE, _TWICE, part_at(document, alike), *chance.choices(values, k=5)]
            document = with_value(document, place, chance.choice(edits))
    return document


@st.composite
def damaged(draw, data):
    """With a stretch of bytes cut out, repeated or overwritten."""
    chance = draw(st.randoms(use_true_random=True))
    start = chance.randrange(len(data))
    end = chance.choice([start, start + 1, start + 9, len(data)])
    marks = [b"", b"\0", b'"', b"\r", b"\xff\xfe", b"<", b"[" * 2000, b"\xed\xa0\x80"]
    put = chance.choice([*marks, data[start:end] * 2, chance.randbytes(end - start)])
    return data[:start] + put + data[end:]
