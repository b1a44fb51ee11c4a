"""Readers for the values in a scoring file. Each returns a clean value or refuses."""

from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction

from tournaments.common import limits
from tournaments.common.text import clean_name, excerpt, name_key, number_readings, parse_number
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.scoring.names import COLUMN_PREFIX, METRIC_NAMES, column_of
from tournaments.scoring.rules import PointsList

_BYE_WORDS = ("win", "average", "own")


def number(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
        raise Refused(_("This must be a number."))
    # Through Decimal, since `str` raises on an integer of thousands of digits.
    text = str(Decimal(value) if isinstance(value, int) else value)
    # A point is always the decimal mark, as in TOML; only a comma can be ambiguous.
    return parse_number(text, None if "," in text else ".")


def whole_number(value: object, low: int, high: int) -> int:
    found = number(value)
    if found != int(found) or not low <= found <= high:
        raise Refused(
            _("This must be a whole number from %(low)s to %(high)s.") % {"low": low, "high": high}
        )
    return int(found)


def rate(value: object) -> Fraction:
    """It may be a fraction, since no decimal is exactly a third."""
    parts = value.split("/", 1) if isinstance(value, str) else [value]
    top, bottom = [Fraction(number(part)) for part in (*parts, 1)[:2]]
    # A finer one could not be read back in.
    if not (0 <= top <= bottom > 0 and (top / bottom).denominator <= 10**limits.NUMBER_DECIMALS):
        raise Refused(_("This must be from 0 to 1, such as 0.33 or 1/3."))
    return top / bottom


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refused(_("This must be true or false, without quotation marks."))
    return value


def choice(value: object, words: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in words:
        raise Refused(_("This must be one of: %(words)s.") % {"words": ", ".join(words)})
    return value


def bye_points(value: object) -> Decimal | str:
    if not isinstance(value, str) or number_readings(value):
        return number(value)
    if value not in _BYE_WORDS:
        raise Refused(
            _("This must be a number or one of: %(words)s.") % {"words": ", ".join(_BYE_WORDS)}
        )
    return value


def score_range(value: object) -> tuple[Decimal, Decimal]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise Refused(_("Give the lowest and the highest usual score, such as [2, 12]."))
    low, high = map(number, value)
    if low > high:
        raise Refused(_("The lower score comes first."))
    return low, high


def table_total(value: object) -> Decimal | tuple[Decimal, Decimal]:
    if not isinstance(value, list | tuple):
        return number(value)
    if len(value) != 2:
        raise Refused(_("Give one total, or the lowest and the highest, such as [0, 34]."))
    low, high = score_range(value)
    return low if low == high else (low, high)


def place_points(value: object) -> PointsList | dict[int, PointsList]:
    if not isinstance(value, Mapping):
        return _points_list(value)
    by_size: dict[int, PointsList] = {}
    for key, points in value.items():
        size = _table_size(key)
        if size in by_size:
            raise Refused(_("Tables of %(size)s are listed twice.") % {"size": size})
        by_size[size] = _points_list(points)
        if len(by_size[size]) > size:
            raise Refused(
                _("The list for tables of %(size)s has points for %(count)s places.")
                % {"size": size, "count": len(by_size[size])}
            )
    if not by_size:
        raise Refused(_("Give points for at least one table size."))
    return dict(sorted(by_size.items()))


def _table_size(key: object) -> int:
    try:
        return whole_number(key, 2, limits.TABLE_SEATS)
    except Refused:
        raise Refused(
            _("“%(size)s” is not a table size from 2 to %(limit)s.")
            % {"size": excerpt(str(key)), "limit": limits.TABLE_SEATS}
        ) from None


def _points_list(value: object) -> PointsList:
    if not isinstance(value, list | tuple) or len(value) > limits.TABLE_SEATS:
        raise Refused(
            _("Give a list of points for up to %(limit)s places, such as [4, 2, 1, 0].")
            % {"limit": limits.TABLE_SEATS}
        )
    return tuple(map(number, value))


def rank_by(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not value:
        raise Refused(_('Give a list of one or more metrics, such as ["points", "wins"].'))
    metrics: dict[str, str] = {}
    for name in map(_metric, value):
        if name_key(name) in metrics:
            raise Refused(_("“%(name)s” is listed twice.") % {"name": name})
        metrics[name_key(name)] = name
    if sum(name.startswith(COLUMN_PREFIX) for name in metrics) > limits.EXTRA_NUMBERS:
        raise Refused(
            _("At most %(limit)s extra numbers can be used.") % {"limit": limits.EXTRA_NUMBERS}
        )
    return tuple(metrics.values())


def _metric(value: object) -> str:
    name = str(value).strip()
    if name in METRIC_NAMES:
        return name
    if column := clean_name(column_of(name) or ""):
        return COLUMN_PREFIX + column
    raise Refused(
        _("“%(name)s” is not a metric. %(hint)s")
        % {"name": excerpt(name), "hint": hint(name, (*METRIC_NAMES, COLUMN_PREFIX + "NAME"))}
    )


def hint(wrong: str, known: tuple[str, ...]) -> str:
    """A sentence that offers the nearest of the `known` words, or else all of them."""
    if close := get_close_matches(excerpt(wrong).lower(), known, n=1):
        return _("Did you mean “%(word)s”?") % {"word": close[0]}
    return _("Choose from: %(words)s.") % {"words": ", ".join(known)}
