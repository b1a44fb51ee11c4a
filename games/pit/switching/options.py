"""The options of a switching event."""

from typing import Annotated

from pydantic import Field

from games.pit.cards import FEWEST_SEATS, MOST_SEATS
from games.pit.options import LONGEST_MINUTES, GameOptions, Minutes


class EventOptions(GameOptions):
    """`minutes` calls time that long after the start. Like `hands`, it replaces the target."""

    minutes: Minutes | None = None
    table_max: Annotated[int, Field(ge=FEWEST_SEATS, le=MOST_SEATS)] = MOST_SEATS
    wins_to_switch: Annotated[int, Field(ge=1, le=100)] = 2
    interrupt: bool = False
    switch_gap_minutes: Annotated[float, Field(ge=0, le=LONGEST_MINUTES)] = 0
    handicap_small_tables: bool = True

    @property
    def most_seats(self) -> int:
        """`table_max`, unless there are too few commodities for a table of that size."""
        return min(self.table_max, len(self.stock()))

    @property
    def winning_total(self) -> int | None:
        return self.target if self.hands is None and self.minutes is None else None
