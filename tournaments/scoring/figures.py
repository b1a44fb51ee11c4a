"""Figures as screens and paper show them, made from the six places that rows and exports have.

`frontend/static/roundhouse/js/figures.js` follows the same rule, for pages that draw frames.
"""

from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from tournaments.common.translation import gettext as _
from tournaments.scoring.display import format_number
from tournaments.scoring.names import metric_help, metric_label

Row = Mapping[str, Any]

NO_FIGURE = "–"
_USUAL_DECIMALS, _MOST_DECIMALS = 2, 6
# Of a countback. A later place has a column only where it parts two neighbours.
_USUAL_PLACES = 3
_ROUNDING = Context(prec=60, rounding=ROUND_HALF_UP)
# By the digits after the point.
_SHARES = {
    "5": "½",
    "333333": "⅓",
    "666667": "⅔",
    "25": "¼",
    "75": "¾",
    "2": "⅕",
    "4": "⅖",
    "6": "⅗",
    "8": "⅘",
    "166667": "⅙",
    "833333": "⅚",
    "125": "⅛",
    "375": "⅜",
    "625": "⅝",
    "875": "⅞",
}


class Column(NamedTuple):
    """A metric, or with `place` one count of a countback.

    It is `idle` if it is not the first and has only zeros, which say nothing.
    """

    metric: str
    place: int = 0
    decimals: int = 0
    idle: bool = False

    @property
    def key(self) -> str:
        return f"{self.metric}-{self.place}" if self.place else self.metric

    @property
    def heading(self) -> str:
        if not self.place:
            return metric_label(self.metric)
        # Translators: over the narrow columns that count a player's first, second and third places.
        usual = (_("1st"), _("2nd"), _("3rd"))
        return usual[self.place - 1] if self.place <= len(usual) else ordinal(self.place)

    @property
    def label(self) -> str:
        """For a sentence, or wherever there is room."""
        if not self.place:
            return metric_label(self.metric)
        usual = (_("First places"), _("Second places"), _("Third places"))
        later = _("%(place)s places") % {"place": ordinal(self.place)}
        return usual[self.place - 1] if self.place <= len(usual) else later

    @property
    def help(self) -> str:
        return metric_help(self.metric)

    def exact(self, row: Row) -> str | None:
        value: str | None = row.get(self.metric)
        if value and self.place:
            counts = value.split("-", self.place)
            return counts[self.place - 1] if self.place <= len(counts) else "0"
        # Someone who has not played has no average place.
        return None if self.metric == "mean_place" and value == "0" else value

    def show(self, row: Row) -> str:
        if (value := self.exact(row)) is None:
            return NO_FIGURE
        whole, _point, part = value.partition(".")
        if self.place and (not part or part in _SHARES):
            return whole.lstrip("0") + _SHARES[part] if part else whole
        return _rounded(value, self.decimals)


def columns_of(rows: Sequence[Row], rank_by: Sequence[str]) -> list[Column]:
    """For rows in the order shown. Two neighbours are told apart where they first differ."""
    columns: list[Column] = []
    level = list(pairwise(range(len(rows))))
    for metric in rank_by:
        for place in range(1, _places_in(rows) + 1) if metric == "countback" else [0]:
            if place > _USUAL_PLACES and not level:
                break
            column = Column(metric, place)
            values = [column.exact(row) for row in rows]
            parted = [(values[a], values[b]) for a, b in level if values[a] != values[b]]
            level = [(a, b) for a, b in level if values[a] == values[b]]
            if parted or place <= _USUAL_PLACES:
                idle = bool(columns) and {*values} <= {"0", None}
                columns.append(Column(metric, place, _decimals(values, parted), idle))
    return columns


def lead_column(rows: Sequence[Row], rank_by: Sequence[str]) -> Column:
    """For a list with room for one figure."""
    return columns_of(rows, rank_by[:1])[0]


def _places_in(rows: Sequence[Row]) -> int:
    return max([_USUAL_PLACES, *((row.get("countback") or "").count("-") + 1 for row in rows)])


def _decimals(values: Sequence[str | None], parted: Sequence[tuple[str | None, str | None]]) -> int:
    longest = max((len(value.partition(".")[2]) for value in values if value), default=0)
    for decimals in range(_USUAL_DECIMALS, min(longest, _MOST_DECIMALS)):
        if all(_rounded(a, decimals) != _rounded(b, decimals) for a, b in parted if a and b):
            return decimals
    return longest


@lru_cache(maxsize=8192)
def _rounded(value: str, decimals: int) -> str:
    number = _ROUNDING.quantize(Decimal(value), Decimal(1).scaleb(-decimals))
    return f"{number or abs(number):f}"


def figure(value: str) -> str:
    """One that has no neighbours: 15.17, 7.5 or 8."""
    return format_number(Decimal(_rounded(value, _USUAL_DECIMALS)))


def ordinal(number: int) -> str:
    # Translators: a rank or a place, such as “21st”.
    endings = {1: _("%(number)sst"), 2: _("%(number)snd"), 3: _("%(number)srd")}
    is_teen = 11 <= number % 100 <= 13
    return endings.get(0 if is_teen else number % 10, _("%(number)sth")) % {"number": number}
