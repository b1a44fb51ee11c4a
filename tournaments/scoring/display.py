"""The one spelling of each number, so that screens and exports cannot disagree."""

from decimal import Decimal
from fractions import Fraction

from tournaments.scoring.records import MetricValue

_PLACES = 6
_SCALE = 10**_PLACES


def format_number(value: Fraction | Decimal | int) -> str:
    """A plain decimal of at most six places. Halves round away from zero, as in spreadsheets."""
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return str(numerator)
    rounded = (2 * abs(numerator) * _SCALE + denominator) // (2 * denominator)
    whole, fraction = divmod(rounded, _SCALE)
    sign = "-" if numerator < 0 and rounded else ""
    return f"{sign}{whole}.{fraction:0{_PLACES}}".rstrip("0").removesuffix(".")


def format_metric(name: str, value: MetricValue) -> str:
    """The value of the metric `name` as text: a number, or 8-3-0 for `countback`."""
    if isinstance(value, tuple):
        return "-".join(map(format_number, value))
    return format_number(value)
