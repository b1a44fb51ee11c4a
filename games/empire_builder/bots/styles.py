"""What sets the levels apart."""

from dataclasses import dataclass, field
from typing import Final

from games.empire_builder.planning.values import Values
from games.empire_builder.trains import TrainKind
from games.engine import BotLevel


@dataclass(frozen=True)
class Style:
    together: int
    """Deliveries planned as one tour."""
    breadth: int
    """Tours of each size that are worked out in full."""
    upgrade_margins: dict[TrainKind, int]
    """The trains it buys, and the cash that each must leave beyond what the tour needs."""
    trunk_margin: int
    """Cash kept in hand when building toward the goal's cities, beyond what the tour needs."""
    discards_below: float
    """The value of the best tour under which it weighs the hand against a new one."""
    speculates: bool
    """Whether it fills spare room with goods that a later card may want."""
    rerouted: int = 0
    """How many of its best tours it routes again, so that their legs share track."""
    values: Values = field(default_factory=Values)


STYLES: Final[dict[BotLevel, Style]] = {
    "easy": Style(
        together=1,
        breadth=6,
        upgrade_margins={"fast_freight": 60},
        trunk_margin=200,
        discards_below=-50,
        speculates=False,
        values=Values(trunk=1.0),
    ),
    "normal": Style(
        together=2,
        breadth=6,
        upgrade_margins={"fast_freight": 30},
        trunk_margin=120,
        discards_below=-30,
        speculates=False,
    ),
    "hard": Style(
        together=3,
        breadth=7,
        upgrade_margins={"fast_freight": 3, "super_freight": 13},
        trunk_margin=90,
        discards_below=15,
        speculates=True,
        rerouted=4,
        values=Values(
            step=(0.41, 0.55),
            track=(0.6, 0.9),
            trunk=0.32,
            new_card=(7.5, 2.5),
            haste=(0.7, 0.3),
            certainty=0.9,
            working_capital=52,
            shortfall=0.35,
            finish=22.0,
        ),
    ),
}
