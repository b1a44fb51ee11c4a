"""How often each player reaches the goal, with every order at a table equally likely."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tournaments.chances.boards import Board, boards_of, divisors
from tournaments.chances.finishes import Ints
from tournaments.chances.gains import Floats, Gains, Slots
from tournaments.chances.orders import Orders, new_dice
from tournaments.chances.projection import Projection, in_steps
from tournaments.chances.records import Goal, Odds, Race


class Estimate(NamedTuple):
    """`odds` leaves out those who had no rank in any outcome."""

    odds: dict[int, Odds]
    exact: bool
    by_scores: bool


def estimate(race: Race, boards: Sequence[Board], goal: Goal) -> Estimate:
    if not race.guesses:
        return _estimate(race, boards, goal, 1, new_dice())
    share, dice, by_scores = 1 / len(race.guesses), new_dice(), False
    sums: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(2))
    for guess in race.guesses:
        seated = replace(race, open=[*race.open, *guess.tables], byes=[*race.byes, *guess.byes])
        found = _estimate(seated, boards_of(seated), goal, share, dice)
        by_scores |= found.by_scores
        for player, odds in found.odds.items():
            sums[player] += np.array(odds) * share
    return Estimate(
        {player: Odds(*each.tolist()) for player, each in sums.items()}, False, by_scores
    )


def _estimate(
    race: Race, boards: Sequence[Board], goal: Goal, share: float, dice: np.random.Generator
) -> Estimate:
    slots, contest = Slots(race), _Contest(race, boards, goal)
    by_scores = slots.scores is not None and bool(race.open)
    if not contest.players:
        return Estimate({}, True, by_scores)
    projections = [Projection(board, slots) for board in boards]
    cells = sum(each.cells for each in projections)
    orders = Orders(slots.sizes, cells, share=share, repeated=by_scores or contest.has_two_lines)
    places = max(1, *(board.ledger.largest_size for board in boards))
    reached = np.zeros((2, len(contest.players)))
    for batch in orders.batches(dice):
        gains = Gains(slots, batch, dice)
        by_board = [each.figures(gains, places) for each in projections]
        figures = [
            [np.concatenate(part, axis=1) for part in zip(*metric, strict=True)]
            for metric in zip(*by_board, strict=True)
        ]
        reached += [each.sum(axis=0) for each in contest.reaching(figures, dice)]
    odds = [Odds(*each) for each in (reached / orders.count).T.tolist()]
    # Where points come of scores, counting every order settles little.
    scored = by_scores and (race.scoring.score_weight or race.scoring.share_points)
    exact = orders.exact and not scored
    return Estimate(dict(zip(contest.players, odds, strict=True)), exact, by_scores)


class _Contest:
    """The goal's rule, applied to many outcomes at once. A column is one of `players`."""

    def __init__(self, race: Race, boards: Sequence[Board], goal: Goal) -> None:
        everyone = [each for board in boards for each in board.contenders.values()]
        column = {x.competitor.id: at for at, x in enumerate(everyone) if not x.no_rank_reason}
        parts = [[x for x in part.players if x in column] for part in goal.parts]
        sizes = np.array([len(each) for each in parts], dtype=np.int64)
        self.players = [player for part in parts for player in part]
        self._goal, self._rank_by = goal, race.scoring.rank_by
        self._columns = [column[player] for player in self.players]
        self._before = np.repeat(np.cumsum(sizes) - sizes, sizes)
        places = [part.places for part in goal.parts]
        self._places = np.repeat(places, sizes)
        self._left = goal.total - len(goal.granted) - int(np.minimum(places, sizes).sum())
        self.has_two_lines = self._left > 0
        self._are_groups = len(boards) > 1
        per_game, ones = divisors(race, boards), (1,) * len(self._rank_by)
        self._divisors = np.array([per_game.get(player, ones) for player in self.players]).T

    def reaching(
        self, figures: Sequence[Sequence[Floats]], dice: np.random.Generator
    ) -> tuple[NDArray[Any], Floats]:
        """Whether each has the rank for it, and their share after a toss on the line."""
        figures = [[part[:, self._columns] for part in metric] for metric in figures]
        in_part = [-self._before, *(in_steps(part) for metric in figures for part in metric)]
        shape = figures[0][0].shape
        ahead, level = _standing(in_part, shape)
        ahead -= self._before
        if not self.has_two_lines:
            return ahead < self._places, np.clip((self._places - ahead) / level, 0, 1)
        # Whoever loses the toss in their part may still be among the best of the rest.
        tossed, _alone = _standing([-self._before, -ahead, dice.random(shape)], shape)
        taken = tossed - self._before < self._places
        across: list[NDArray[Any]] = [~taken, *([-ahead] if self._goal.in_pots else [])]
        for name, metric, games in zip(self._rank_by, figures, self._divisors, strict=True):
            if not (self._are_groups and name == "head_to_head"):
                across += [in_steps(part / games) for part in metric]
        across.append(-np.array([self._goal.seeds.get(player, 0) for player in self.players]))
        behind, level = _standing(across, shape)
        by_rank = (ahead < self._places) | (behind < self._left)
        return by_rank, np.where(taken, 1, np.clip((self._left - behind) / level, 0, 1))


def _standing(columns: Sequence[NDArray[Any]], shape: tuple[int, ...]) -> tuple[Ints, Ints]:
    """How many are ahead of each player, and how many are level, themselves included."""
    varying = [np.broadcast_to(each, shape) for each in columns if each.min() != each.max()]
    order = np.lexsort([*reversed(varying), np.zeros(shape, dtype=bool)])[:, ::-1]
    is_first = np.zeros(shape, dtype=bool)
    is_first[:, 0] = True
    for each in varying:
        in_order = np.take_along_axis(each, order, axis=1)
        is_first[:, 1:] |= in_order[:, 1:] != in_order[:, :-1]
    tiers = np.cumsum(is_first).reshape(shape) - 1
    firsts = np.flatnonzero(is_first)
    ahead, level = np.empty((2, *shape), dtype=np.int64)
    np.put_along_axis(ahead, order, (firsts % shape[1])[tiers], axis=1)
    np.put_along_axis(level, order, np.diff(firsts, append=is_first.size)[tiers], axis=1)
    return ahead, level
