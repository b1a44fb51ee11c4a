"""The least that the rest of a run can cost, from anywhere on the track.

Near the best way it is exact but for the train's heading and cash, so a search tries little else.
"""

from collections.abc import Collection
from itertools import count
from typing import Final

import numpy as np
from numpy.typing import NDArray

from games.empire_builder.board import BOARD
from games.empire_builder.rules.running import Run, halved, in_bad_weather
from games.empire_builder.rules.track import owners
from games.empire_builder.state import GameState

Costs = NDArray[np.int32]

# Turns, rents and moves to spare make one number, in which each outweighs all of the next.
_FIRST: Final = 2**16
_SECOND: Final = 2**6
_NEVER: Final = 2**29


class Outlook:
    """Costs are by milepost and by set of rivals paid this turn, a bit for each."""

    def __init__(
        self,
        game: GameState,
        seat: int,
        start: Run,
        to_go: dict[int, int],
        open_track: Collection[int],
        *,
        thrifty: bool,
    ) -> None:
        """`to_go` has the mileposts that are joined to the targets, with 0 for the targets."""
        self.turn_cost, self.rent_cost = (_SECOND, _FIRST) if thrifty else (_FIRST, _SECOND)
        rivals = [other for other in game.seats if other != seat and game.options.rent]
        self._bit = {rival: 1 << index for index, rival in enumerate(rivals)}
        self._speed, self._sets = game.speed(seat), np.arange(2 ** len(rivals))
        self._rents = np.array([int(paid).bit_count() * self.rent_cost for paid in self._sets])
        exits = {at: _usable_exits(at, open_track) for at in to_go}
        junctions_first = sorted(exits, key=lambda at: -len(exits[at]))
        self._row = {at: row for row, at in enumerate(junctions_first)}
        self._targets = [row for at, row in self._row.items() if not to_go[at]]
        self._stormy = np.array([in_bad_weather(game, at) for at in self._row])
        self._lay_out_exits(game, [exits[at] for at in self._row])
        self._ahead = self._solve(None if thrifty else start)

    def cost_ahead(self, run: Run) -> int:
        paid = sum(self._bit.get(rival, 0) for rival in run.landlords)
        by_set = self._ahead[run.slowed][run.moves_left, self._row[run.at]]
        return int((by_set + self._rents[self._sets & ~paid]).min())

    def _lay_out_exits(self, game: GameState, exits: list[list[tuple[int, int]]]) -> None:
        """Every row's first exit, then the second of those that have one, and so on."""
        owner_of, self._exits = owners(game), list[tuple[NDArray[np.int64], Costs]]()
        for rank in range(len(exits[0])):
            ways = [own[rank] for own in exits if len(own) > rank]
            bits = np.array([self._bit.get(owner_of.get(edge, -1), 0) for _, edge in ways])
            barred = ((bits[:, None] & ~self._sets) != 0) * np.int32(_NEVER)
            self._exits.append((np.array([self._row[to] for to, _ in ways]), barred))

    def _solve(self, hurried: Run | None) -> tuple[Costs, Costs]:
        """Each pass allows one more turn, until that helps nowhere or a `hurried` train arrives."""
        next_turn, last_pass = np.full(len(self._row), _NEVER, dtype=np.int32), False
        for turns in count(1):
            slowed = self._one_turn(next_turn, None)
            free = self._one_turn(next_turn, slowed) if self._stormy.any() else slowed
            start = np.where(self._stormy[:, None], slowed[halved(self._speed)], free[-1])
            best = np.minimum((start + self._rents).min(axis=1) + self.turn_cost, next_turn)
            if last_pass or (best == next_turn).all():
                break
            next_turn = best.astype(np.int32)
            if hurried and next_turn[self._row[hurried.at]] < _NEVER:
                # From wherever is still out of reach, it takes at least one turn more.
                at_least = (turns + 1) * self.turn_cost - self._speed
                next_turn, last_pass = np.minimum(next_turn, at_least), True
        return free, slowed

    def _one_turn(self, next_turn: Costs, slowed: Costs | None) -> Costs:
        """By moves left. `slowed` is the same for a train that a storm has slowed already."""
        costs = np.empty((self._speed + 1, len(next_turn), len(self._sets)), dtype=np.int32)
        costs[:] = np.repeat(next_turn, len(self._sets)).reshape(costs.shape[1:])
        for left, now in enumerate(costs):
            if left:
                after = costs[left - 1]
                if slowed is not None:
                    after = np.where(self._stormy[:, None], slowed[halved(left - 1)], after)
                for onward, barred in self._exits:
                    rows, there = now[: len(onward)], after.take(onward, 0)
                    there += barred
                    np.minimum(rows, there, out=rows)
            now[self._targets] = -left
        return costs


def _usable_exits(at: int, open_track: Collection[int]) -> list[tuple[int, int]]:
    exits = BOARD.exits[at].items()
    return [(to, edge) for to, edge in exits if edge in open_track or BOARD.edges[edge].inside]
