"""A board's final figures in many outcomes at once: the real figures so far, plus the gains.

It does in arrays what `tournaments/scoring/metrics.py` does in fractions, for tables that nobody
ties at. Only percentages come of it, and never a claim.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tournaments.chances.boards import Board
from tournaments.chances.gains import Floats, Gains, Slots, padded, ratio
from tournaments.scoring.names import SCORE_METRICS
from tournaments.scoring.over_opponents import OVER_OPPONENTS

# Figures this close are level. The odd offset keeps round numbers away from the edge of a step.
_GRAIN, _OFFSET = 1e7, 0.37


def in_steps(figures: Floats) -> Floats:
    return np.floor(figures * _GRAIN + _OFFSET)


class Projection:
    """What stays the same in every outcome. A column is one of `players`, the competitors first."""

    def __init__(self, board: Board, slots: Slots) -> None:
        self.board, self.slots, self.scoring = board, slots, slots.scoring
        known = board.ledger.accounts
        self.players = [*dict.fromkeys([*board.contenders, *known])]
        self.accounts = [known[player] for player in self.players]
        self.pasts = [*map(board.past, self.players)]
        own = [
            [self.slot(seat.table, player) for seat in account.seats[len(past.seats) :]]
            for player, account, past in zip(self.players, self.accounts, self.pasts, strict=True)
        ]
        self.own = padded(own, slots.nothing)
        self.games = np.array([len(each.seats) for each in self.accounts])
        self.byes = np.array([len(each.bye_rounds) for each in self.accounts])
        earned = [[float(seat.earned.points) for seat in past.seats] for past in self.pasts]
        self.earned = padded(earned, -np.inf)
        self.bye_rounds = padded([each.bye_rounds for each in self.accounts], -1)
        self.round_so_far = {
            number: board.earned_in(number) for number in {*self.bye_rounds.flat} - {-1}
        }
        self._so_far: dict[str, Floats] = {}

    def slot(self, table: int, player: object) -> int:
        key = table - self.board.first_open, player
        return self.slots.of.get(key, self.slots.nothing)  # type: ignore[arg-type]

    @property
    def cells(self) -> int:
        """Roughly what one outcome costs."""
        rank_by, each = self.scoring.rank_by, self.own.shape[1]
        each += self.earned.shape[1] if self.scoring.best_of else 0
        if any(x in OVER_OPPONENTS or x in ("head_to_head", "opponents_beaten") for x in rank_by):
            each += self.meetings[0].shape[1]
        return len(self.players) * (1 + int(each) // 4)

    def so_far(self, name: str) -> Floats:
        if name not in self._so_far:
            measured = [self.board.metrics.measure(name, past) for past in self.pasts]
            self._so_far[name] = np.array(measured, dtype=float)
        return self._so_far[name]

    @cached_property
    def games_so_far(self) -> Floats:
        """Those won and those played, byes included."""
        worked = (self.board.metrics.working("game_win_rate", past) for past in self.pasts)
        games: Floats = (
            np.array([(x.total, x.divisor) for x in worked], dtype=float).T + 2 * self.byes
        )
        return games

    @cached_property
    def meetings(self) -> tuple[NDArray[Any], ...]:
        """For each: the opponent's column or -1, the half wins if it is past, and both slots."""
        column = {player: at for at, player in enumerate(self.players)}
        met, first_open = [each.meetings() for each in self.accounts], self.board.first_open
        halves = [[a.half_wins_over(b) * (a.table < first_open) for a, b in row] for row in met]
        nothing = self.slots.nothing
        return (
            padded([[column[other.owner] for _own, other in row] for row in met], -1),
            padded(halves, 0),
            padded([[self.slot(x.table, x.owner) for x, _other in row] for row in met], nothing),
            padded([[self.slot(x.table, x.owner) for _own, x in row] for row in met], nothing),
        )

    def figures(self, gains: Gains, places: int) -> list[list[Floats]]:
        """The competitors', by metric, with higher better. A countback has so many `places`."""
        outcomes, count = _Outcomes(self, gains), len(self.board.contenders)
        found: list[list[Floats]] = []
        for name in self.scoring.rank_by:
            if name == "countback":
                parts = outcomes.countback(places)
            elif name == "head_to_head":
                parts = [outcomes.head_to_head([part for each in found for part in each])]
            else:
                parts = [outcomes.measure(name)]
            found.append([np.broadcast_to(x, (gains.outcomes, len(self.players))) for x in parts])
        return [[part[:, :count] for part in parts] for parts in found]


class _Outcomes:
    def __init__(self, fixed: Projection, gains: Gains) -> None:
        self._fixed, self._gains, self._scoring = fixed, gains, fixed.scoring
        self._rounds = fixed.games + fixed.byes
        self._allowance: Floats | int = 1
        if self._scoring.bye_as_average:
            self._allowance = ratio(self._rounds, fixed.games)

    def measure(self, name: str) -> Floats:
        fixed, ledger = self._fixed, self._fixed.board.ledger
        if name in OVER_OPPONENTS:
            return self._over_opponents(name)
        if name in SCORE_METRICS:
            so_far = fixed.so_far(name) * (-1 if ledger.lowest_wins else 1)
            gained = self._own(self._gains.by_score(name, ledger.commonest_size))
            return (so_far + gained) * self._allowance
        measures: dict[str, Callable[[], Floats]] = {
            "points": lambda: self._points_earned() - self._of_competitors("penalty"),
            "points_earned": self._points_earned,
            "points_per_round": lambda: ratio(self._all_points, self._rounds),
            "win_rate": lambda: ratio(
                self._all_points, self._rounds * float(fixed.board.points.for_a_win())
            ),
            "wins": lambda: (fixed.so_far(name) + self._own(self._gains.wins())) * self._allowance,
            "mean_place": self._mean_place,
            "opponents_beaten": lambda: ratio(self._half_wins.sum(2), 2 * self._has_met.sum(1)),
            "game_win_rate": self._game_win_rate,
            "toss": lambda: self._of_competitors("toss"),
        }
        # An extra number is taken to stay as it is.
        return measures[name]() if name in measures else fixed.so_far(name)

    def countback(self, places: int) -> list[Floats]:
        so_far = self._fixed.so_far("countback").T
        counts = [so_far[at] if at < len(so_far) else 0 for at in range(places)]
        gained = (self._own(self._gains.place == place) for place in range(1, places + 1))
        return [(old + new) * self._allowance for old, new in zip(counts, gained, strict=True)]

    def head_to_head(self, earlier: list[Floats]) -> Floats:
        fixed, opponents = self._fixed, self._fixed.meetings[0]
        reasons = [not each.no_rank_reason for each in fixed.board.contenders.values()]
        is_ranked = np.array(reasons + [False] * (len(fixed.players) - len(reasons)))
        level = self._has_met & is_ranked[opponents]
        for figures in map(in_steps, earlier):
            level = level & (figures[:, opponents] == figures[:, :, None])
        halves: Floats = (self._half_wins * level).sum(axis=2)
        return halves / 2

    def _own(self, by_slot: NDArray[Any]) -> Floats:
        summed: Floats = by_slot[:, self._fixed.own].sum(axis=2)
        return summed

    def _of_competitors(self, field: str) -> Floats:
        fixed = self._fixed
        figures = [float(getattr(x.competitor, field)) for x in fixed.board.contenders.values()]
        return np.array(figures + [0] * (len(fixed.players) - len(figures)))

    def _mean_place(self) -> Floats:
        fixed = self._fixed
        so_far = fixed.so_far("mean_place") * [len(past.seats) for past in fixed.pasts]
        mean = ratio(so_far + self._own(self._gains.place), fixed.games)
        return np.where(fixed.games, -mean, -np.inf)

    def _game_win_rate(self) -> Floats:
        (won, played), so_far = self._gains.games(), self._fixed.games_so_far
        return ratio(so_far[0] + self._own(won), so_far[1] + self._own(played))

    # Points

    @cached_property
    def _game_points(self) -> Floats:
        return _sum_of(self._fixed.earned) + self._own(self._gains.points)

    @cached_property
    def _bye_points(self) -> Floats:
        """By outcome, player and bye."""
        fixed, rule = self._fixed, self._scoring.bye_points
        worth = np.full((self._gains.outcomes, *fixed.bye_rounds.shape), -np.inf)
        for number, (known, seats) in fixed.round_so_far.items():
            who, which = np.nonzero(fixed.bye_rounds == number)
            if rule == "own":
                worth[:, who, which] = ratio(self._game_points, fixed.games)[:, who]
            elif rule == "average":
                in_round = fixed.own[fixed.slots.rounds[fixed.own] == number]
                gained = self._gains.points[:, in_round].sum(axis=1, keepdims=True)
                worth[:, who, which] = ratio(float(known) + gained, seats)
            else:
                worth[:, who, which] = fixed.board.points.for_a_win() if rule == "win" else rule
        return worth

    @cached_property
    def _all_points(self) -> Floats:
        return self._game_points + _sum_of(self._bye_points)

    def _points_earned(self) -> Floats:
        fixed, points, counted = self._fixed, self._all_points, self._rounds
        if keep := self._scoring.best_of:
            past = np.broadcast_to(fixed.earned, (self._gains.outcomes, *fixed.earned.shape))
            new = np.where(
                fixed.own < fixed.slots.nothing, self._gains.points[:, fixed.own], -np.inf
            )
            rounds = np.concatenate([past, new, self._bye_points], axis=2)
            points, counted = _sum_of(np.sort(rounds)[:, :, -keep:]), np.minimum(counted, keep)
        return ratio(points, counted) if self._scoring.total == "mean" else points

    # Opponents

    @cached_property
    def _has_met(self) -> NDArray[Any]:
        return self._fixed.meetings[0] >= 0

    @cached_property
    def _half_wins(self) -> Floats:
        _opponents, past, own, other = self._fixed.meetings
        halves: Floats = past + 2 * (self._gains.order[:, own] < self._gains.order[:, other])
        return halves

    def _over_opponents(self, name: str) -> Floats:
        over, has_met, byes = OVER_OPPONENTS[name], self._has_met, self._fixed.byes
        figures = self.measure(over.figure)[:, self._fixed.meetings[0]]
        if name.endswith("win_rate"):
            figures = np.maximum(figures, float(self._scoring.rate_floor))
        elif name == "sonneborn_berger":
            figures = figures * self._half_wins / 2
        total: Floats = (figures * has_met).sum(axis=2)
        if over.is_mean:
            return ratio(total, has_met.sum(axis=1))
        cuts = {"buchholz_cut": [-1], "buchholz_median": [-1, 1]}.get(name, [])
        for done, sign in enumerate(cuts):
            extreme = np.where(has_met, sign * figures, -np.inf).max(axis=2, initial=-np.inf)
            extreme = np.where(byes, np.maximum(extreme, 0), extreme)
            total = total - np.where(has_met.sum(axis=1) + byes > done, sign * extreme, 0)
        return total


def _sum_of(points: Floats) -> Floats:
    """Along the last axis, without the padding."""
    summed: Floats = np.where(np.isfinite(points), points, 0).sum(axis=-1)
    return summed
