"""What a ready-made format is asked when an event is planned, and what it answers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from tournaments.seating import TableSizes, fewest_byes, split_players

Goal = Literal["winner", "ranking"]


@dataclass(frozen=True)
class Occasion:
    """A format is asked only if there are enough players for one table."""

    players: int
    sizes: TableSizes
    goal: Goal
    # The game is two against two, and players come alone.
    partners: bool = False

    @property
    def seats(self) -> int:
        """At a full table."""
        return self.sizes.preferred or self.sizes.largest

    @property
    def byes(self) -> int:
        """In a round that everyone is there for."""
        return fewest_byes(self.players, self.sizes)

    @property
    def tables(self) -> int:
        """In such a round."""
        return len(split_players(self.players - self.byes, self.sizes) or ())

    def rounds_to_leave(self, unbeaten: int) -> int:
        """Until no more than so many have won every game, if winners always meet winners."""
        rounds, left = 0, self.players
        while left > unbeaten:
            rounds, left = rounds + 1, -(-left // self.seats)
        return rounds


@dataclass(frozen=True)
class Estimate:
    """One sound way to run a ready-made format. `settings` are passed beside it to get that way."""

    # The most that it can take, one after another, through all its stages.
    rounds: int
    # How many games even the first player to go out has, byes apart.
    games_for_all: int
    why: str
    settings: Mapping[str, Any] = field(default_factory=dict)


# Gives the ways that suit the occasion, best first, and none if the format does not suit it.
Estimator = Callable[[Occasion], Iterable[Estimate]]
