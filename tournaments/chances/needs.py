"""From which endings of a player's own table are safe, and which are lost, to what they need."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tournaments.chances.blocks import MOST_SIDES_TOLD, Block, Contestant, peaks
from tournaments.chances.finishes import Ints, steps_at
from tournaments.chances.records import Condition, Need

Flags = NDArray[np.bool_]


class Prospects(NamedTuple):
    """One player's, with an entry in each array for each ending of their block.

    A rival who passes the `mark` is ahead. The ending is safe once `excess` fewer can do so.
    """

    block: Block
    column: int
    marks: Ints
    excess: Ints
    lost: Flags


class Conditions:
    """Each thing that might be supposed of one rival's result, the mildest first."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        found = [(*each, block) for block in blocks for each in _conditions_in(block)]
        self._found = sorted(found, key=lambda each: each[0].step)
        width = max((len(block.contestants) for block in blocks), default=0)
        self._before, self._after = np.zeros((2, len(found), width), dtype=np.int64)
        for at, (_condition, holds, block) in enumerate(self._found):
            self._before[at, : len(block.at_most)] = block.at_most
            self._after[at, : len(block.at_most)] = peaks(block.most[holds])

    def making_safe(self, own: Prospects, endings: Flags) -> Condition | None:
        """One under which all these endings of the player's own block are safe."""
        asking, unsafe = own.block.contestants[own.column], endings & (own.excess > 0)
        player, own_table = asking.player, (asking.tables[0].round, asking.tables[0].number)
        for condition, holds in sorted(_conditions_in(own.block), key=lambda x: x[0].step):
            if condition.rival != player and (endings & holds).any() and not (unsafe & holds).any():
                at_own_table = (condition.round, condition.table) == own_table
                return condition._replace(at_own_table=at_own_table)
        if own.excess[unsafe].max() > self._before.shape[1]:
            return None
        helps = np.ones(len(self._found), dtype=bool)
        for mark in np.unique(own.marks[unsafe]):
            spared = (self._before > mark).sum(axis=1) - (self._after > mark).sum(axis=1)
            helps &= spared >= own.excess[unsafe & (own.marks == mark)].max()
        helping = (self._found[at] for at in np.flatnonzero(helps))
        return next((each for each, _holds, block in helping if block is not own.block), None)


def _conditions_in(block: Block) -> Iterator[tuple[Condition, Flags]]:
    """Each with the endings in which it holds."""
    for rival in filter(_has_steps, block.contestants):
        table, (steps, alone) = rival.tables[0], _steps(rival)
        sides = len(table.sides)
        condition = Condition(rival.player, table.round, table.number, sides, 1)
        yield condition, (steps > 1) | ~alone
        # Between two sides, a draw or worse is what the first condition says already.
        for step in range(2 if sides > 2 else 3, steps_at(sides) + 1):
            yield condition._replace(step=step), steps >= step


def _has_steps(each: Contestant) -> bool:
    return len(each.tables) == 1 and len(each.tables[0].sides) <= MOST_SIDES_TOLD


def _steps(each: Contestant) -> tuple[Ints, Flags]:
    """The player's step in each ending, and whether it is theirs alone, as a draw is."""
    steps = np.array([run[0].step for run in each.runs])
    alone = np.array([run[0].shared == 1 or run[0].sides == 2 for run in each.runs])
    return steps[each.picks], alone[each.picks]


def need_of(own: Prospects, conditions: Conditions) -> Need | None:
    """None for someone with nothing left to play."""
    player, safe = own.block.contestants[own.column], own.excess <= 0
    if not player.tables:
        return None
    sides = len(player.tables[0].sides)
    if not _has_steps(player):
        wins = [all(x.place == x.shared == 1 for x in run) for run in player.runs]
        is_enough = safe[np.array(wins)[player.picks]].all()
        return Need(sides, int(is_enough), alone=True, tables=len(player.tables))
    (steps, alone), last = _steps(player), steps_at(sides)
    enough = int(steps[alone & ~safe].min(initial=last + 1)) - 1
    only_alone = not safe[steps <= enough].all()
    fatal = int(steps[~own.lost & (steps <= last)].max(initial=1)) + 1
    condition, hoped = None, steps == enough + 1
    if enough < last and enough + 1 < fatal:
        condition = None if only_alone else conditions.making_safe(own, hoped)
        if condition is None and sides > 2:
            condition = conditions.making_safe(own, hoped & alone)
            only_alone |= condition is not None
    return Need(sides, enough, only_alone, condition, fatal if fatal <= last else None)
