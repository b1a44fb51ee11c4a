"""Players trade whole schedules: a plan keeps its pattern, but meets the history differently."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from tournaments.seating.constraints import Constraints
from tournaments.seating.history import History, Ints
from tournaments.seating.records import Seating
from tournaments.seating.search.effort import Effort

_SHORT_TABLE, _BYE, _REPEAT, _TOGETHER, _HARD = (1 << bits for bits in (0, 10, 20, 32, 44))
_BARRED = 1 << 62
_PATIENCE = 150
_TABU_STEPS = (3, 12)
_WORK_PER_STEP = 40


class Exchanges:
    """A quadratic assignment of players to schedules. Its weights only guide; `Score` judges."""

    def __init__(self, plan: Sequence[Seating], past: History, constraints: Constraints) -> None:
        self._plan, self._players = plan, past.players
        self.schedule_of = np.arange(len(past.players))
        planned = History(past.players, plan)
        meets = planned.meetings_among(past.players)
        fixed = self._clashes(constraints.unlocked(), _TOGETHER, 0)
        known = _REPEAT * (past.meetings_among(past.players) > 0)
        # Each pairs what two players would pay for meeting with whether two schedules do meet.
        self._terms = [(known, np.sign(meets))] if known.any() else []
        if (parted := fixed + _TOGETHER * constraints.apart_among(past.players)).any():
            self._terms.append((parted, meets))
        if constraints.locked_seats:
            first = History(past.players, plan[:1]).meetings_among(past.players)
            self._terms.append((self._clashes(constraints, _HARD, -_HARD), first))
        self._prices = sum(
            (weights @ pattern for weights, pattern in self._terms),
            start=_BYE * np.outer(self._row(past.byes), self._row(planned.byes))
            + _SHORT_TABLE
            * np.outer(self._row(past.short_tables), self._row(planned.short_tables)),
        )

    @property
    def matter(self) -> bool:
        return bool(self._prices.any())

    def _row(self, values: dict[int, int]) -> Ints:
        return np.array([values.get(player, 0) for player in self._players])

    def _clashes(self, constraints: Constraints, different: int, same: int) -> Ints:
        """The price of a meeting between two players who are each held to a table."""
        order = {table: index for index, table in enumerate(constraints.held_at, 1)}
        tables = self._row({player: order[at] for player, at in constraints.held_to.items()})
        prices = np.where(tables[:, None] == tables, same, different) * np.outer(
            tables > 0, tables > 0
        )
        np.fill_diagonal(prices, 0)
        return prices

    def changes(self) -> Ints:
        """What it would add to the cost if each two players traded."""
        gain = self._prices - self._prices.diagonal()[:, None]
        changes: Ints = gain + gain.T
        for weights, pattern in self._terms:
            changes += 2 * weights * pattern
        return changes

    def trade(self, a: int, b: int) -> None:
        pair, crossed = [a, b], [b, a]
        for weights, pattern in self._terms:
            self._prices += np.outer(weights[a] - weights[b], pattern[b] - pattern[a])
            pattern[pair] = pattern[crossed]
            pattern[:, pair] = pattern[:, crossed]
        self._prices[:, pair] = self._prices[:, crossed]
        self.schedule_of[pair] = self.schedule_of[crossed]

    def plan(self, schedule_of: Ints) -> list[Seating]:
        players = self._players
        heirs = {players[at]: player for player, at in zip(players, schedule_of, strict=True)}
        return handed_over(self._plan, heirs)


def handed_over(plan: Sequence[Seating], heirs: Mapping[int, int]) -> list[Seating]:
    """The plan with each player's schedule given to their heir."""
    return [
        Seating(
            [[heirs[player] for player in table] for table in seating.tables],
            [heirs[player] for player in seating.byes],
            seating.numbers,
        )
        for seating in plan
    ]


def best_assignment(
    plan: Sequence[Seating], past: History, constraints: Constraints, rng: Random, effort: Effort
) -> list[Seating]:
    """By tabu search. The result may break hard constraints, though no more than it has to."""
    if not (past.rounds or constraints.apart or constraints.held_to):
        return list(plan)
    exchanges, count = Exchanges(plan, past, constraints), len(past.players)
    dice = np.random.default_rng(rng.getrandbits(64))
    barred_until = np.zeros((count, count), np.int64)
    best, cost, lowest, step, gained_at = exchanges.schedule_of.copy(), 0, 0, 0, 0
    while exchanges.matter and step - gained_at < _PATIENCE and effort.left:
        step += 1
        effort.spend(_WORK_PER_STEP + count * count // 40)
        changes = exchanges.changes()
        barred = barred_until[:, exchanges.schedule_of] >= step
        # A trade that changes nothing would let the search idle where it is.
        open_ = np.where(barred | barred.T | (changes == 0), _BARRED, changes)
        if open_.min() == _BARRED:
            break
        a, b = divmod(int(dice.choice(np.flatnonzero(open_ == open_.min()))), count)
        for player in (a, b):
            barred_until[player, exchanges.schedule_of[player]] = step + rng.randint(*_TABU_STEPS)
        cost += int(changes[a, b])
        exchanges.trade(a, b)
        if cost < lowest:
            best, lowest, gained_at = exchanges.schedule_of.copy(), cost, step
    return exchanges.plan(best)


def best_trade(
    plan: Sequence[Seating], past: History, constraints: Constraints
) -> list[Seating] | None:
    """The plan after the most promising trade between two players who are not held to tables."""
    exchanges = Exchanges(plan, past, constraints)
    free = np.array([player not in constraints.held_to for player in past.players])
    changes = exchanges.changes() * np.outer(free, free)
    if changes.min() >= 0:
        return None
    exchanges.trade(*divmod(int(changes.argmin()), len(free)))
    return exchanges.plan(exchanges.schedule_of)
