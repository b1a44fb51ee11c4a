"""What time, track and cash are worth to a planner."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from games.empire_builder.state import GameState


class Prices(NamedTuple):
    """The rates, in cash, by which routes are chosen."""

    step: float
    track: float
    """For each million spent. Track is used again, so this is at most one."""
    trunk: float
    """The same, for track that the goal's cities need anyway."""


FRUGAL: Final = Prices(step=0.1, track=1.0, trunk=1.0)
"""The cheapest route wins, for a player who cannot afford the quickest."""


@dataclass(frozen=True)
class Values:
    """Rates in cash, fitted by play between bots. A pair holds at the start and at the goal."""

    step: tuple[float, float] = (0.5, 0.8)
    track: tuple[float, float] = (0.55, 0.85)
    trunk: float = 0.35
    new_card: tuple[float, float] = (7.0, 7.0)
    """Every delivery also brings a card that may suit better."""
    haste: tuple[float, float] = (0.3, 0.3)
    """For each turn that each delivery takes. Early cash and cards leave more choices open."""
    certainty: float = 1.0
    """The weight of what follows a delivery, which the new card may well change."""
    working_capital: int = 55
    shortfall: float = 0.4
    """For each million by which a tour ends short of the working capital."""
    finish: float = 10.0
    """For a tour that reaches the goal."""

    def prices(self, game: GameState, seat: int) -> Prices:
        step, track = (at_stage(pair, game, seat) for pair in (self.step, self.track))
        return Prices(step, track, min(self.trunk, track))


PENNILESS: Final = Values(step=(0.01, 0.01), track=(1.0, 1.0), trunk=1.0)
"""No detour is too long if it saves a million."""


def at_stage(pair: tuple[float, float], game: GameState, seat: int) -> float:
    # In coarse stages, so that paying a rent does not change the plan.
    stage = min(max(game.players[seat].worth * 4 // max(game.goal_cash, 1), 0), 3) / 3
    early, late = pair
    return early + (late - early) * stage
