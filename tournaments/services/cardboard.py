"""Places at a cardboard table of Empire Builder, by the same rules as online."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.models import Stage
from tournaments.online.hosting import EMPIRE_BUILDER, game_options
from tournaments.online.refusals import game_rules
from tournaments.scoring import Line

# The extra numbers of a result. The second is 1 or 0, and the same for every seat.
MAJOR_CITIES, TIME_CALLED = "major_cities", "time_called"
_CITIES_ON_THE_BOARD = 7


def with_places(lines: Sequence[Line], stage: Stage) -> list[Line]:
    """Places that were given stand. A seat with no cash took no part, and gets none."""
    played = [line for line in lines if line.score is not None]
    said_how = any(TIME_CALLED in line.extras or MAJOR_CITIES in line.extras for line in played)
    if stage.engine != EMPIRE_BUILDER or not said_how:
        return list(lines)
    cities = [line.extras.get(MAJOR_CITIES) for line in played]
    if any(n is not None and n not in range(_CITIES_ON_THE_BOARD + 1) for n in cities):
        raise Refused(_("Major cities are a whole number from 0 to 7."), code="bad_cities")
    if any(line.place or line.winner for line in lines):
        return list(lines)
    time_called = any(line.extras.get(TIME_CALLED) for line in played)
    places = _by_the_rules(stage, [line.score or Decimal() for line in played], cities, time_called)
    place_of = {line.entrant: place for line, place in zip(played, places, strict=True)}
    return [replace(line, place=place_of.get(line.entrant)) for line in lines]


def _by_the_rules(
    stage: Stage, cash: Sequence[Decimal], cities: Sequence[Decimal | None], time_called: bool
) -> Sequence[int]:
    # Imported late, since most servers never need the board in memory.
    from games.empire_builder.options import read_options
    from games.empire_builder.rules.ending import places_on_cardboard

    if any(amount % 1 for amount in cash):
        raise Refused(_("Cash is a whole number of millions."), code="bad_cash")
    with game_rules():
        options = read_options(game_options(stage))
        if None in cities and (time_called or options.ending == "equal_turns"):
            message = _("The places depend on the major cities. Give them for every player.")
            raise Refused(message, code="cities_missing")
        worths, joined = [int(amount) for amount in cash], [int(n or 0) for n in cities]
        return places_on_cardboard(options, worths, joined, time_called=time_called)
