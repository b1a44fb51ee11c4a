"""The geometry of the chart of a player's rating, game by game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tournaments.leagues.ratings.skill import NEWCOMER, shown_rating

_TOP, _PLOT, _WIDTH = 10, 180, 1000
_MOST_POINTS = 500


@dataclass(frozen=True)
class RatingChart:
    """Paths are 1,000 wide and are stretched to fit. Heights are in pixels."""

    line: str
    area: str
    ticks: list[tuple[int, int]]
    end_y: int
    first_day: date | None
    last_day: date | None
    highest: int
    lowest: int


def rating_chart(curve: Sequence[tuple[date | None, int]]) -> RatingChart | None:
    if not curve:
        return None
    ratings = [shown_rating(NEWCOMER.mu), *(rating for _day, rating in curve)]
    spread = max(ratings) - min(ratings)
    step = next((each for each in (25, 50, 100, 200, 500) if spread <= 4 * each), 1000)
    low, high = min(ratings) // step * step, (max(ratings) // step + 1) * step

    def y(rating: int) -> int:
        return round(_TOP + _PLOT * (high - rating) / (high - low))

    last = len(ratings) - 1
    shown = [*range(0, last, -(-last // _MOST_POINTS)), last]
    line = "M" + "L".join(f"{_WIDTH * index // last} {y(ratings[index])}" for index in shown)
    return RatingChart(
        line=line,
        area=f"{line}V{_TOP + _PLOT}H0Z",
        ticks=[(rating, y(rating)) for rating in range(low, high + 1, step)],
        end_y=y(ratings[-1]),
        first_day=curve[0][0],
        last_day=curve[-1][0],
        highest=max(ratings[1:]),
        lowest=min(ratings[1:]),
    )
