"""One module for each format. `events/format/base.py` says what a format can decide."""

from tournaments.events.formats.bracket import DoubleElimination, SingleElimination
from tournaments.events.formats.by_hand import ByHand
from tournaments.events.formats.fixtures import Fixtures
from tournaments.events.formats.heats import Heats
from tournaments.events.formats.knockout import Knockout
from tournaments.events.formats.ladder import ChallengeLadder
from tournaments.events.formats.progressive import Progressive
from tournaments.events.formats.random_draw import RandomDraw
from tournaments.events.formats.rotating_partners import RotatingPartners
from tournaments.events.formats.rotation import RotationFormat
from tournaments.events.formats.round_robin import RoundRobin
from tournaments.events.formats.swiss import Swiss
from tournaments.events.formats.team_championship import TeamChampionship
from tournaments.events.formats.up_and_down import UpAndDown

# In the order that they are offered.
BUILT_IN = (
    RotationFormat,
    Swiss,
    Heats,
    SingleElimination,
    DoubleElimination,
    Knockout,
    RoundRobin,
    Fixtures,
    UpAndDown,
    RotatingPartners,
    Progressive,
    TeamChampionship,
    ChallengeLadder,
    RandomDraw,
    ByHand,
)
