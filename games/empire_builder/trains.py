"""The four trains."""

from dataclasses import dataclass
from typing import Final, Literal

from games.empire_builder.options import Options

TrainKind = Literal["freight", "fast_freight", "heavy_freight", "super_freight"]
UPGRADE_COST: Final = 20


@dataclass(frozen=True)
class Train:
    capacity: int
    fast: bool
    upgrades: tuple[TrainKind, ...]

    def speed(self, options: Options) -> int:
        slow, fast = (12, 16) if options.fast_trains else (9, 12)
        return fast if self.fast else slow


TRAINS: Final[dict[TrainKind, Train]] = {
    "freight": Train(capacity=2, fast=False, upgrades=("fast_freight", "heavy_freight")),
    "fast_freight": Train(capacity=2, fast=True, upgrades=("super_freight",)),
    "heavy_freight": Train(capacity=3, fast=False, upgrades=("super_freight",)),
    "super_freight": Train(capacity=3, fast=True, upgrades=()),
}
