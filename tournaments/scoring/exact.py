"""Sums of fractions that reduce once, at the end: several times faster than `sum`."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd

ZERO = Fraction(0)

# A numerator and a positive denominator, not necessarily in lowest terms.
Ratio = tuple[int, int]

# Counts and totals repeat across a large field, and sharing them spares the garbage collector.
fraction = lru_cache(maxsize=4096)(Fraction)


def sum_ratios(ratios: Iterable[Ratio], divisor: int = 1) -> Fraction:
    """The sum over `divisor`, or 0 if that is 0: a mean of nothing is 0."""
    top, bottom = 0, 1
    for numerator, denominator in ratios:
        if denominator == bottom:
            top += numerator
        else:
            shared = gcd(bottom, denominator)
            top = top * (denominator // shared) + numerator * (bottom // shared)
            bottom *= denominator // shared
    return fraction(top, bottom * divisor) if divisor else ZERO


def total(values: Iterable[Fraction], divisor: int = 1) -> Fraction:
    return sum_ratios(map(Fraction.as_integer_ratio, values), divisor)


def mean(values: Sequence[Fraction]) -> Fraction:
    return total(values, len(values))
