"""What each side at the open tables gains, in many outcomes at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tournaments.chances.finishes import Ints
from tournaments.chances.records import OpenTable, Race
from tournaments.scoring.names import SCORE_METRICS
from tournaments.scoring.shares import share_at

Floats = NDArray[np.float64]
_WITHOUT_EXAMPLES = 0, 100


class Slots:
    """The arrays' columns: each side that plays, each player ruled absent, and one of nothing."""

    def __init__(self, race: Race) -> None:
        self.scoring = race.scoring
        self.sizes: list[int] = []
        self.of: dict[tuple[int, int], int] = {}
        tables: list[OpenTable] = []
        for index, table in enumerate(race.open):
            playing = [side for side in table.sides if not table.absent.issuperset(side)]
            for side in playing:
                self.of |= {(index, player): len(tables) for player in side}
                tables.append(table)
            self.sizes += [len(playing)] if playing else []
        self.playing = len(tables)
        for index, table in enumerate(race.open):
            for player in table.absent:
                self.of[index, player] = len(tables)
                tables.append(table)
        self.nothing = len(tables)
        self.sides = np.array([len(table.sides) for table in tables], dtype=np.int64)
        self.rounds = np.array([table.round for table in tables] + [0])
        self.tables = tables[: self.playing]
        self.scores = _likely_scores(race)
        self.place_points = np.zeros((self.sides.max(initial=0) + 1,) * 2)
        for size in np.unique(self.sides):
            self.place_points[size, :size] = [*map(float, race.scoring.points_by_place(size))]


def _likely_scores(race: Race) -> Floats | None:
    """In order: the stage's own so far. None if scores count for nothing, or nobody enters them."""
    scoring = race.scoring
    ranks_by_score = any(x in SCORE_METRICS or x.endswith("game_win_rate") for x in scoring.rank_by)
    if not (ranks_by_score or scoring.score_weight or scoring.share_points):
        return None
    lines = (line for table in race.played for line in table.lines)
    scores = [float(line.score) for line in lines if line.score is not None and not line.forfeit]
    if not race.played:
        least, most = scoring.score_range or _WITHOUT_EXAMPLES
        scores = [*np.linspace(float(least), float(most), 101)]
    cap = np.inf if scoring.score_cap is None else float(scoring.score_cap)
    return np.minimum(np.sort(scores), cap) if scores else None


class Gains:
    """Each array has a row an outcome and a column a slot. `places` count from 0."""

    def __init__(self, slots: Slots, places: Ints, dice: np.random.Generator) -> None:
        self._slots, self._places, self.outcomes = slots, places, len(places)
        sizes, scoring = np.array(slots.sizes, dtype=np.int64), slots.scoring
        self._starts, self._table = np.cumsum(sizes) - sizes, np.repeat(range(len(sizes)), sizes)
        self._present = np.repeat(sizes, sizes)
        flags = [
            (x.lowest_wins or scoring.lowest_wins) and x.games_to_win == 1 for x in slots.tables
        ]
        self._low = np.array(flags, dtype=bool)
        self._scores = None
        if slots.scores is not None and slots.playing:
            self._scores = self._draw_scores(slots.scores, dice)
        last = np.broadcast_to(slots.sides[slots.playing :], (len(places), self._absent))
        # From 1, with a forfeit last, and 0 for nothing.
        self.place: Floats = self._filled(places + 1, last)
        # The same, but a forfeit is behind everyone who played.
        self.order: Floats = self._filled(places + 1, last + 1)
        self.points = self._filled(self._points())

    @property
    def _absent(self) -> int:
        return self._slots.nothing - self._slots.playing

    def wins(self) -> Floats:
        return self._filled(self._places == 0)

    def games(self) -> tuple[Floats, Floats]:
        """Those won and those played, as `game_win_rate` counts them."""
        won, played = (self._places == 0).astype(float), np.ones(self._places.shape)
        if self._scores is not None:
            won = np.maximum(self._scores, 0)
            played = self._at_table(won)
        return self._filled(won), self._filled(played, 2)

    def by_score(self, name: str, commonest_size: int) -> Floats:
        """One of the score metrics, turned so that higher is better."""
        if (scores := self._scores) is None:
            return self._filled(0)
        whole, present = self._at_table(scores), self._present
        if name == "score_difference":
            scores = scores - ratio(whole - scores, present - 1)
        elif name == "score_share":
            scores = ratio(scores * present, whole * np.maximum(present, commonest_size))
        elif name == "share_of_winner":
            scores = ratio(scores, self._at_table(scores * (self._places == 0)))
        return self._filled(np.where(self._low, -scores, scores))

    def _draw_scores(self, likely: Floats, dice: np.random.Generator) -> Floats:
        """So many for each table, handed out in the order of its places."""
        drawn = np.sort(dice.random(self._places.shape) + self._table, axis=1) - self._table
        shares = np.take_along_axis(drawn, self._starts[self._table] + self._places, axis=1)
        index = (np.where(self._low, shares, 1 - shares) * len(likely)).astype(np.int64)
        return likely[np.minimum(index, len(likely) - 1)]

    def _points(self) -> Floats:
        slots, scoring, scores = self._slots, self._slots.scoring, self._scores
        points: Floats = slots.place_points[slots.sides[: slots.playing], self._places]
        if scores is not None and scoring.score_weight:
            weight = float(scoring.score_weight)
            turned = np.where(self._low, -abs(weight), abs(weight))
            weights = np.where(self._low == scoring.lowest_wins, weight, turned)
            points += weights * (scores - float(scoring.score_offset))
        if scoring.share_points and slots.playing:
            powers = np.zeros(points.shape) if scores is None else np.maximum(scores, 0)
            powers = powers**scoring.share_power
            whole = self._at_table(powers)
            high, low = (float(share_at(scoring, lowest_wins=each)) for each in (False, True))
            shares = np.where(whole > 0, ratio(powers, whole), 1 / self._present)
            points += np.where(self._low, low, high) * shares
        return points

    def _at_table(self, figures: Floats) -> Floats:
        """For each side, the sum over its table."""
        return np.add.reduceat(figures, self._starts, axis=1)[:, self._table]

    def _filled(self, playing: NDArray[Any] | float, absent: Ints | float = 0) -> Floats:
        figures = np.zeros((self.outcomes, self._slots.nothing + 1))
        figures[:, : self._slots.playing] = playing
        figures[:, self._slots.playing : -1] = absent
        return figures


def ratio(top: Floats, bottom: Floats | Ints | float) -> Floats:
    """0 where `bottom` is not positive."""
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), 0)


def padded(rows: Sequence[Sequence[object]], filler: float) -> NDArray[Any]:
    """As one array, of the filler's type."""
    array = np.full((len(rows), max(map(len, rows), default=0)), filler)
    for at, row in enumerate(rows):
        array[at, : len(row)] = row
    return array
