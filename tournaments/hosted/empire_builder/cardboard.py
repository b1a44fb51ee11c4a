"""Places at a cardboard table of Empire Builder, by the same rules as online.

The rules are imported late, since most servers never need the board in memory.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Refused
from tournaments.events.results.questions import UNLIKELY_ENDING
from tournaments.models import Stage
from tournaments.online.hosting import game_options
from tournaments.online.refusals import game_rules
from tournaments.scoring import Line

if TYPE_CHECKING:
    from games.empire_builder.options import Options

# The extra numbers of a result. The second is 1 or 0, and the same for every seat.
MAJOR_CITIES, TIME_CALLED = "major_cities", "time_called"
_CITIES_ON_THE_BOARD = 7


@dataclass(frozen=True)
class _Ending:
    """How things stood for the seats that played."""

    lines: list[Line]
    cash: list[int]
    cities: list[int | None]
    time_called: bool


def with_places(lines: Sequence[Line], stage: Stage) -> list[Line]:
    """Places that were given stand. A seat with no cash took no part, and gets none."""
    if (ending := _ending_to_place(lines)) is None:
        return list(lines)
    places = _by_the_rules(stage, ending)
    place_of = {line.entrant: place for line, place in zip(ending.lines, places, strict=True)}
    return [replace(line, place=place_of.get(line.entrant)) for line in lines]


def check_ending(lines: Sequence[Line], stage: Stage, confirmed: Confirmed) -> None:
    """How a game ended decides who won it, so that must fit the cash and cities."""
    if (ending := _ending_to_place(lines)) is None:
        return
    from games.empire_builder.rules.ending import holds_goal, may_have_met_goal

    options, seats = _options(stage), list(zip(ending.cash, ending.cities, strict=True))
    goal = {"cash": options.goal_cash, "cities": options.goal_cities}
    held = any(holds_goal(options, *seat) for seat in seats)
    if ending.time_called:
        if held and _places_depend_on_ending(stage, ending):
            message = _(
                "Someone has %(cash)s and %(cities)s major cities. Was time really called first? "
                "If the goal ended the game, the places differ."
            )
            confirm(confirmed, UNLIKELY_ENDING, message % goal)
    elif not held and options.ending != "equal_turns":
        if not any(may_have_met_goal(options, *seat, len(lines) - 1) for seat in seats):
            message = _(
                "Nobody is near the goal of %(cash)s and %(cities)s major cities. "
                "Was time called? If you played to another goal, give the places."
            )
            raise Refused(message % goal, code="goal_not_met")
        message = _(
            "Nobody has %(cash)s and %(cities)s major cities now. Did someone reach the goal, "
            "and fall back in the last turns? If time was called, the places may differ."
        )
        confirm(confirmed, UNLIKELY_ENDING, message % goal)


def _places_depend_on_ending(stage: Stage, ending: _Ending) -> bool:
    on_time = _by_the_rules(stage, ending)
    try:
        at_the_goal = _by_the_rules(stage, replace(ending, time_called=False))
    except Refused:
        return False
    return on_time != at_the_goal


def _ending_to_place(lines: Sequence[Line]) -> _Ending | None:
    """None unless the places are to be worked out by Empire Builder's rules."""
    played = [line for line in lines if line.score is not None and not line.forfeit]
    said_how = any(TIME_CALLED in line.extras or MAJOR_CITIES in line.extras for line in played)
    if not said_how:
        return None
    cities = [line.extras.get(MAJOR_CITIES) for line in played]
    if any(n is not None and n not in range(_CITIES_ON_THE_BOARD + 1) for n in cities):
        raise Refused(_("Major cities are a whole number from 0 to 7."), code="bad_cities")
    if any(line.place or line.winner for line in lines):
        return None
    cash = [line.score or Decimal() for line in played]
    if any(amount % 1 for amount in cash):
        raise Refused(_("Cash is a whole number of millions."), code="bad_cash")
    return _Ending(
        played,
        [int(amount) for amount in cash],
        [None if n is None else int(n) for n in cities],
        time_called=any(line.extras.get(TIME_CALLED) for line in played),
    )


def _options(stage: Stage) -> "Options":
    from games.empire_builder.options import read_options

    with game_rules():
        return read_options(game_options(stage))


def _by_the_rules(stage: Stage, ending: _Ending) -> Sequence[int]:
    from games.empire_builder.rules.ending import places_on_cardboard

    options = _options(stage)
    if None in ending.cities and (ending.time_called or options.ending == "equal_turns"):
        message = _("The places depend on the major cities. Give them for every player.")
        raise Refused(message, code="cities_missing")
    joined = [n or 0 for n in ending.cities]
    with game_rules():
        return places_on_cardboard(options, ending.cash, joined, time_called=ending.time_called)
