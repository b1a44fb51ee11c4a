"""Empire Builder: draw track across North America, haul goods, get rich.

Imports run one way: `engine` → `advice` → `routes`, `bots` → `planning` → `rules`
→ `state` → `board`.
"""

from typing import Final

from games.empire_builder.engine import EmpireBuilder
from games.empire_builder.state import State
from games.engine import Engine

ENGINE: Final[Engine[State]] = EmpireBuilder()
