"""The options of a match, and the named sets of them."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal

from pydantic import Field, ValidationError

from games.empire_builder.board import STANDARD_LAKE_COST
from games.empire_builder.refusals import Rule
from games.engine import Json
from games.rulebook import Strict

RICH_START_BONUS: Final = 10

PRESETS: Final[dict[str, Json]] = {
    "standard": {},
    "fast": {"rich_start": True, "deal": 5, "events": False, "fast_trains": True},
    "tournament": {"deal": 4, "ending": "equal_turns", "card_errata": True},
    "as_translated": {"rent": 40, "city_limits": {"small": 3, "medium": 2}, "discarding": False},
}

Money = Annotated[int, Field(ge=0, le=10_000)]
Places = Annotated[int, Field(ge=1, le=6)]


class CityLimits(Strict):
    small: Places = 2
    medium: Places = 3


class Options(Strict):
    rich_start: bool = False
    deal: Annotated[int, Field(ge=3, le=5)] = 3
    events: bool = True
    discarding: bool = True
    fast_trains: bool = False
    loans: bool = False
    late_rent: bool = False
    reverse_anywhere: bool = False
    rent: Money = 4
    city_limits: CityLimits = CityLimits()
    # A dearer crossing could not be built within one turn's limit.
    lake_cost: Annotated[int, Field(ge=0, le=15)] = STANDARD_LAKE_COST
    start_cash: Money = 60
    goal_cash: Money = 250
    goal_cities: Annotated[int, Field(ge=0, le=7)] = 6
    ending: Literal["one_more_turn", "equal_turns"] = "one_more_turn"
    card_errata: bool = False

    @property
    def opening_cash(self) -> int:
        return self.start_cash + (RICH_START_BONUS if self.rich_start else 0)

    @property
    def building_rounds(self) -> int:
        return 3 if self.rich_start else 2


def read_options(given: Mapping[str, Any]) -> Options:
    """Options named one by one override those of the `preset`."""
    chosen = dict(given)
    preset = chosen.pop("preset", "standard")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise Rule.BAD_OPTION.refusal(problem=f"preset: one of {', '.join(PRESETS)}")
    try:
        return Options.model_validate(PRESETS[preset] | chosen)
    except ValidationError as error:
        raise Rule.BAD_OPTION.invalid(error) from None
