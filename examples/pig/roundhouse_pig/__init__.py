"""Pig: roll as often as you dare, but a 1 loses what this turn has won.

Bots think in a process that has no Django, so nothing that this module imports may need it.
"""

from games.engine import Engine
from roundhouse_pig.rules import PigEngine, State

ENGINE: Engine[State] = PigEngine()
