"""How a table is run, apart from its game's rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.models import Pace, Stage, StandInRule

# A stage keeps its tables' hosting among its game's options, under this key.
HOSTING_OPTION = "hosting"
LONGEST_AWAY_MINUTES = 7 * 24 * 60
LONGEST_BONUS_SECONDS = 3600


@dataclass(frozen=True)
class Hosting:
    """Stored in `Match.hosting`. All but `hints` concern only a game that takes turns."""

    hints: bool = True
    # Each person's thinking time for the whole game, or 0 for no limit.
    bank_minutes: int = 0
    # Added to their bank at the end of each of their turns.
    bonus_seconds: int = 0
    # How long the table waits for someone who is not connected, or 0 for ever.
    away_minutes: int = 0

    def check(self) -> None:
        check_range(_("A time bank"), self.bank_minutes, 0, limits.CLOCK_MINUTES)
        check_range(_("The time added each turn"), self.bonus_seconds, 0, LONGEST_BONUS_SECONDS)
        check_range(_("The wait for someone away"), self.away_minutes, 0, LONGEST_AWAY_MINUTES)


@dataclass(frozen=True)
class GameSettings:
    online: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    pace: str = Pace.HUMAN
    stand_in_rule: str = StandInRule.COUNTS
    no_show_minutes: int = 5
    voice_url: str = ""
    hosting: Hosting = field(default_factory=Hosting)


def game_options(stage: Stage) -> dict[str, Any]:
    return {key: value for key, value in stage.options.items() if key != HOSTING_OPTION}
