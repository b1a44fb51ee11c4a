"""Pit: shout, swap and corner the market.

Imports run one way: `engine` → `bots` → `views` → `referee` → `market` → `state` → `scoring` →
`cards`. `switching` spreads one game over many tables, and needs no match to do so.
"""

from typing import Final

from games.engine import Engine
from games.pit.engine import Pit
from games.pit.state import State

ENGINE: Final[Engine[State]] = Pit()
