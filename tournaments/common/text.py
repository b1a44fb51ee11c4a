"""Names and numbers as people type them, whether into a form or a file."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused

DECIMAL_MARKS = (".", ",")

_JOINERS = "\u200c\u200d"
# Invisible, yet part of the spelling: joiners build emoji and Persian words, tags build flags.
_MEANINGFUL_INVISIBLES = frozenset(_JOINERS + "".join(map(chr, range(0xE0020, 0xE0080))))
_NOT_CHARACTERS = "\ufffe\uffff"
_KEY_SPELLINGS = str.maketrans("’‘ʼ‐", "'''-", "\ufe0e\ufe0f")
_PLAIN_LETTERS = str.maketrans("øłđðħı", "olddhi") | {ord("æ"): "ae", ord("œ"): "oe"}
_EXCERPT_LENGTH = 40

_LONGEST_NUMBER = 64
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# ▲ and △ are the minus signs of Japanese score sheets.
_NUMBER_SPELLINGS = _FULL_WIDTH | str.maketrans("−–—‒‐‑﹣▲△’", "---------'")
_SIGNED = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>[\d.,' ]+?)(?P<exponent>[eE][+-]?\d{1,3})?")


def _unsigned_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands}' ])\d{{3}}(?:(?P=gap)\d{{3}})*"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(
        rf"(?=.*\d)(?P<whole>\d*|{in_threes}|{in_lakhs})(?:[{decimal}](?P<fraction>\d*))?"
    )


_UNSIGNED = {".": _unsigned_pattern(".", ","), ",": _unsigned_pattern(",", ".")}


def tidy(text: str) -> str:
    """One line of NFC text, with single plain spaces and nothing hidden in it."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    words = (word.strip(_JOINERS) for word in "".join(filter(_belongs_in_text, text)).split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def _belongs_in_text(character: str) -> bool:
    if character.isspace() or character in _MEANINGFUL_INVISIBLES:
        return True
    hidden = unicodedata.category(character) in {"Cc", "Cf", "Cs"}
    return not hidden and character not in _NOT_CHARACTERS


def excerpt(text: str) -> str:
    """Enough of someone's input to quote in a message."""
    shown = tidy(text[: _EXCERPT_LENGTH * 4])
    return shown if len(shown) <= _EXCERPT_LENGTH else shown[:_EXCERPT_LENGTH] + "…"


def clean_name(text: str) -> str:
    """A name as it is stored and shown. It may be empty."""
    # No amount of tidying is worth spending on a megabyte of "name".
    name = tidy(text) if len(text) <= limits.NAME_LENGTH * 100 else text
    if len(name) > limits.NAME_LENGTH:
        raise Refused(
            _("“%(name)s” is too long: a name may have %(limit)s characters.")
            % {"name": excerpt(name), "limit": limits.NAME_LENGTH},
            code="name_too_long",
        )
    return name


def pair_label(pair_name: str, members: Iterable[str]) -> str:
    """It always has both people's names, so that each can find themselves in any list."""
    both = " & ".join(members)
    return f"{pair_name} ({both})" if pair_name else both


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or the style of an apostrophe.

    A key can be longer than its name: ß becomes ss.
    """
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return tidy(unicodedata.normalize("NFKC", folded).translate(_KEY_SPELLINGS))


def search_key(text: str) -> str:
    """Like `name_key`, but without accents, which few people type into a search."""
    key = name_key(text)
    if key.isascii():
        return key
    bare = (each for each in unicodedata.normalize("NFD", key) if not unicodedata.combining(each))
    return "".join(bare)


def unaccented(text: str) -> str:
    """Like `search_key`, but letters that Unicode does not take apart, such as ø, are plain too."""
    return search_key(text).translate(_PLAIN_LETTERS)


def name_order(name: str) -> str:
    """The key by which every list of names is sorted. Accents only part names that are alike.

    Databases collate differently from each other, so none of them sorts names.
    """
    key = name_key(name)
    return key if key.isascii() else f"{unaccented(key)}\0{key}"


def parse_number(text: str, decimal: str | None = None) -> Decimal:
    """The number that `text` spells, with `decimal` ("." or ",") as its decimal mark.

    Without `decimal` either mark will do, but 1,234 and 1.234 are refused as ambiguous.
    """
    return within_limits(pick_reading(text, number_readings(text), decimal))


def number_readings(text: str) -> dict[str, Decimal]:
    """What `text` means under each decimal mark that makes sense of it; empty for a non-number."""
    if len(text) > _LONGEST_NUMBER:
        return {}
    if text.isascii() and text.isdigit():
        return dict.fromkeys(DECIMAL_MARKS, Decimal(text))
    signed = _SIGNED.fullmatch(_plain_spelling(text))
    if not signed:
        return {}
    readings = {}
    for mark, pattern in _UNSIGNED.items():
        if parts := pattern.fullmatch(signed["digits"]):
            whole = "".join(filter(str.isdigit, parts["whole"]))
            readings[mark] = Decimal(
                f"{signed['sign']}0{whole}.{parts['fraction'] or ''}{signed['exponent'] or ''}"
            )
    return readings


def _plain_spelling(text: str) -> str:
    # Not NFKC, which would turn 10² into 102.
    plain = tidy(text).translate(_NUMBER_SPELLINGS)
    if not plain.isascii():
        plain = "".join(str(unicodedata.decimal(character, character)) for character in plain)
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1]
    elif plain.endswith("-"):
        plain = "-" + plain[:-1]
    return re.sub(r"^([+-]?)[$€£¥] ?| ?[$€£¥]$", r"\1", plain)


def pick_reading(text: str, readings: dict[str, Decimal], decimal: str | None) -> Decimal:
    """The one of `number_readings(text)` that the writer meant."""
    fields = {"text": excerpt(text), "mark": decimal}
    if not readings:
        raise Refused(_("“%(text)s” is not a number.") % fields, code="not_a_number")
    if decimal is None:
        first, *others = set(readings.values())
        if others:
            fraction, whole = sorted(readings.values(), key=abs)
            raise Refused(
                _("“%(text)s” could mean two numbers. Write %(whole)s or %(fraction)s.")
                % {
                    **fields,
                    "whole": plain_number(whole),
                    "fraction": unmistakable(plain_number(fraction)),
                },
                code="ambiguous_number",
            )
        return first
    if decimal not in readings:
        raise Refused(
            _("“%(text)s” is not a number when the decimal mark is “%(mark)s”.") % fields,
            code="not_a_number",
        )
    return readings[decimal]


def unmistakable(plain: str) -> str:
    """A spelling that can be typed in. 1.234 could be over a thousand, so it gains a zero."""
    return f"{plain}0" if len(set(number_readings(plain).values())) > 1 else plain


def within_limits(number: Decimal) -> Decimal:
    """`number` without padding zeros, an exponent or a minus on zero, if it fits the limits."""
    plain = plain_number(number)
    whole, _point, fraction = plain.lstrip("-").partition(".")
    if len(whole) > limits.NUMBER_DIGITS:
        raise Refused(
            _("%(number)s is too large: a number may have %(limit)s digits.")
            % {"number": excerpt(plain), "limit": limits.NUMBER_DIGITS},
            code="number_too_large",
        )
    if len(fraction) > limits.NUMBER_DECIMALS:
        raise Refused(
            _("%(number)s is too precise: a number may have %(limit)s decimal places.")
            % {"number": excerpt(plain), "limit": limits.NUMBER_DECIMALS},
            code="number_too_precise",
        )
    return Decimal(plain)


def plain_number(number: Decimal) -> str:
    """The shortest exact spelling with no exponent: 1000, -2.5, 0."""
    if not number:
        return "0"
    digits = f"{number:f}"
    return digits.rstrip("0").removesuffix(".") if "." in digits else digits
