"""Which goals each kind of seating has, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tournaments.seating.constraints import Constraints
from tournaments.seating.history import History, Ints
from tournaments.seating.search.board import Board
from tournaments.seating.search.goals import (
    Byes,
    Goal,
    Meetings,
    PairCosts,
    ShortTables,
    TableCosts,
)


@dataclass(frozen=True)
class Aims:
    """A blind draw: keep groups apart, and share byes and short tables."""

    past: History
    constraints: Constraints

    @property
    def keeps_shape(self) -> bool:
        """Whether the byes and each table's size are already settled."""
        return False

    @property
    def ranks(self) -> Mapping[int, int]:
        """Where players stand in line, if that decides who sits with whom."""
        return {}

    @property
    def avoids_rematches(self) -> bool:
        """Whether a rematch is reason enough to move someone."""
        return False

    def goals(self, board: Board) -> list[Goal]:
        return [*self._apart(board), *self._byes(board), *self._short_tables(board)]

    def _apart(self, board: Board) -> list[Goal]:
        prices = self.constraints.apart_among(board.players)
        return [PairCosts(board, prices)] if prices.any() else []

    def _byes(self, board: Board) -> list[Goal]:
        return [Byes(board, self.past.byes)] if board.has_byes else []

    def _short_tables(self, board: Board) -> list[Goal]:
        return [ShortTables(board, self.past.short_tables)] if board.has_short_tables else []


@dataclass(frozen=True)
class Rotation(Aims):
    """`fewest_most_meetings` is a lower bound on the most times that any pair will have met."""

    fewest_most_meetings: int

    @property
    def avoids_rematches(self) -> bool:
        return True

    def goals(self, board: Board) -> list[Goal]:
        meetings = self._meetings(board)
        return [*self._apart(board), meetings, *self._byes(board), *self._short_tables(board)]

    def _meetings(self, board: Board) -> Meetings:
        return Meetings(board, self.past.meetings_among(board.players), self.fewest_most_meetings)


@dataclass(frozen=True)
class Swiss(Rotation):
    """`standing` counts only seated players, so that closeness has no say in who gets a bye."""

    standing: Mapping[int, int]
    bye_turn: Mapping[int, int]
    closeness_first: bool

    @property
    def keeps_shape(self) -> bool:
        return self.closeness_first

    @property
    def avoids_rematches(self) -> bool:
        return not self.closeness_first

    @property
    def ranks(self) -> Mapping[int, int]:
        return self.standing

    def goals(self, board: Board) -> list[Goal]:
        standing = _values(self.standing, board.players)
        closeness = PairCosts(board, (standing[:, None] - standing) ** 2)
        apart, meetings = self._apart(board), self._meetings(board)
        if self.closeness_first:
            return [*apart, closeness, meetings, *self._short_tables(board)]
        return [*apart, meetings, *self._byes(board), closeness, *self._short_tables(board)]

    def _byes(self, board: Board) -> list[Goal]:
        if not board.has_byes:
            return []
        turns = _values(self.bye_turn, board.players)[:, None] * ~board.in_play
        return [*super()._byes(board), TableCosts(board, turns)]


@dataclass(frozen=True)
class Seeded(Aims):
    """Stay near the `ideal` tables, by number: move players as few places in `line` as can be."""

    line: Mapping[int, int]
    ideal: Mapping[int, Sequence[int]]

    @property
    def keeps_shape(self) -> bool:
        return True

    @property
    def ranks(self) -> Mapping[int, int]:
        return self.line

    def goals(self, board: Board) -> list[Goal]:
        places = _values(self.line, board.players)[:, None]
        prices = np.zeros((board.empty, len(board.in_play)), np.int64)
        for table, number in enumerate(board.numbers):
            prices[:, table] = ((places - _values(self.line, self.ideal[number])) ** 2).min(axis=1)
        return [*self._apart(board), TableCosts(board, prices)]


def _values(by_player: Mapping[int, int], players: Sequence[int]) -> Ints:
    return np.array([by_player[player] for player in players])
