"""How a stage is scored."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from tournaments.common import limits
from tournaments.common.text import plain_number
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.scoring.names import column_of
from tournaments.scoring.series import DRAWN_GAMES

PointsList = tuple[Decimal, ...]


@dataclass(frozen=True)
class Scoring:
    """The keys of a scoring file. `parse_scoring` makes one from input that needs checking."""

    place_points: PointsList | Mapping[int, PointsList] | None = None
    ties: Literal["split", "high", "low"] = "split"
    draw_points: Decimal | None = None
    score_weight: Decimal = Decimal(0)
    score_offset: Decimal = Decimal(0)
    share_points: Decimal = Decimal(0)
    share_power: int = 1
    solo_at: Decimal | None = None
    lowest_wins: bool = False
    score_range: tuple[Decimal, Decimal] | None = None
    table_total: Decimal | tuple[Decimal, Decimal] | None = None
    score_cap: Decimal | None = None
    bye_points: Decimal | Literal["win", "average", "own"] = "average"
    bye_as_average: bool = False
    best_of: int | None = None
    total: Literal["sum", "mean"] = "sum"
    min_games: int = 0
    rate_floor: Fraction = Fraction(0)
    rank_by: tuple[str, ...] = ("points",)

    @property
    def extra_columns(self) -> tuple[str, ...]:
        """The extra numbers that its metrics read."""
        read = (DRAWN_GAMES if x.endswith("game_win_rate") else column_of(x) for x in self.rank_by)
        return tuple(dict.fromkeys(filter(None, read)))

    def is_unusual(self, score: Decimal | None) -> bool:
        if score is None or self.score_range is None:
            return False
        low, high = self.score_range
        return not low <= score <= high

    @property
    def total_range(self) -> tuple[Decimal, Decimal] | None:
        """The least and the most that a table's scores should add up to."""
        total = self.table_total
        return (total, total) if isinstance(total, Decimal) else total

    def check_table_size(self, size: int) -> None:
        """Refuse a table that these rules cannot score."""
        check_seat_count(size)
        if isinstance(self.place_points, Mapping) and size not in self.place_points:
            raise Refused(
                _(
                    "The scoring has no place points for a table of %(size)s, only for tables "
                    "of %(sizes)s. Add points for that size, or choose other scoring."
                )
                % {"size": size, "sizes": ", ".join(map(str, sorted(self.place_points)))},
                code="no_points_for_size",
            )

    def points_by_place(self, size: int) -> PointsList:
        """The place points at a table of `size`, one for each seat."""
        self.check_table_size(size)
        points = self.place_points
        listed = points[size] if isinstance(points, Mapping) else points or ()
        return (listed + (Decimal(0),) * size)[:size]

    def to_data(self) -> dict[str, Any]:
        """Every key, ready for JSON. Decimals become strings, which keeps them exact."""
        return {key.name: _json_safe(getattr(self, key.name)) for key in fields(self)}


def check_seat_count(size: int) -> None:
    if not 2 <= size <= limits.TABLE_SEATS:
        raise Refused(
            _("A table needs 2 to %(limit)s players, and this one has %(size)s.")
            % {"limit": limits.TABLE_SEATS, "size": size},
            code="table_size",
        )


def _json_safe(value: object) -> object:
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, tuple):
        return [_json_safe(item) for item in value]
    if isinstance(value, Mapping):
        return {str(size): _json_safe(points) for size, points in value.items()}
    return value
