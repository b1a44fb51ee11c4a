"""Who has which seat at tables that are drawn already, so that the fewest have a seat again.

One round is an assignment problem at each table, and is solved exactly. Several rounds are an edge
colouring of players and tables, which trading two seats along chains of tables evens out.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, permutations
from math import comb
from random import Random

from tournaments.seating.records import PastRound, Seating
from tournaments.seating.search.effort import Effort

# The side of each seat, by the size of the table.
Sides = Mapping[int, Sequence[int | None]]
Costs = Sequence[Sequence[float]]

# In strict order: any repeat, then going first more often than others, then any other seat.
_REPEAT, _FIRST = 2**32, 2**19
_FORBIDDEN = 2.0**45
# Too little to outweigh any price even at the largest table, and enough to outweigh them all.
_TIE, _KICK = 2.0**-7, 8.0 * _REPEAT
_WORK = 1_500_000
_PATIENCE, _PATIENCE_PER_TABLE, _MOST_PATIENCE, _STEPS_AFTER_A_KICK = 300, 25, 2000, 10


def share_seats(
    plan: Sequence[Seating],
    history: Sequence[PastRound | Seating],
    locked: Container[int] = (),
    sides: Sides | None = None,
) -> list[Seating]:
    """The same tables and partners. Nobody moves for nothing, nor if `locked` in round one."""
    rounds = [
        [_Table.of(table, () if index else locked, sides or {}) for table in seating.tables]
        for index, seating in enumerate(plan)
    ]
    tables = list(chain(*rounds))
    width = max((len(table.players) for table in tables), default=0)
    seats = _SeatsHad(width, history)
    if len(plan) == 1:
        seats.take(tables)
        for table in tables:
            seats.settle(table)
    elif tables:
        _share_in_cycles(seats, _cycles(rounds, len(history), width))
    return [
        replace(seating, tables=[table.players for table in own])
        for seating, own in zip(plan, rounds, strict=True)
    ]


@dataclass(eq=False)
class _Table:
    """Each of `sides` lists the seats of partners. If there are none, it has all seats as one."""

    players: list[int]
    sides: list[list[int]]
    locked: set[int]

    @classmethod
    def of(cls, players: Sequence[int], locked: Container[int], sides: Sides) -> "_Table":
        seats = defaultdict(list)
        for seat, side in enumerate(sides.get(len(players)) or [None] * len(players)):
            seats[side].append(seat)
        held = {seat for seat, player in enumerate(players) if player in locked}
        return cls(list(players), list(seats.values()), held)

    def may_trade(self, one: int, other: int) -> bool:
        is_free = one not in self.locked and other not in self.locked
        return is_free and any(one in side and other in side for side in self.sides)

    def cheapest_order(self, costs: Costs) -> list[int]:
        """`costs[a][b]` is that of moving from seat a to b. Sides move as a whole."""
        moves = [[_side_move(costs, old, new) for new in self.sides] for old in self.sides]
        order = list(self.players)
        for old, new in enumerate(_assignment([[cost for cost, _to in row] for row in moves])):
            for seat, to in zip(self.sides[old], moves[old][new][1], strict=True):
                order[to] = self.players[seat]
        return order


def _side_move(costs: Costs, old: list[int], new: list[int]) -> tuple[float, list[int]]:
    if len(old) != len(new):
        return _FORBIDDEN, []
    own = [[costs[a][b] for b in new] for a in old]
    chosen = _assignment(own)
    return _total(own, chosen), [new[index] for index in chosen]


def _total(costs: Costs, columns: Iterable[int]) -> float:
    return sum([row[column] for row, column in zip(costs, columns, strict=True)])


def _assignment(costs: Costs) -> Sequence[int]:
    """The column for each row, with the least total."""
    if len(costs) <= 4:
        return min(permutations(range(len(costs))), key=partial(_total, costs))
    # Imported late, so that a server with only small tables does not carry it.
    from scipy.optimize import linear_sum_assignment

    return [int(column) for column in linear_sum_assignment(costs)[1]]


def _price(seat: int, times: int) -> int:
    """Of a seat, to someone who has had it so many times."""
    return times and _REPEAT + times * (1 if seat else _FIRST)


class _SeatsHad:
    """How often each player has each seat, in the history and at the tables taken since."""

    def __init__(self, width: int, history: Sequence[PastRound | Seating]) -> None:
        self.width = width
        self._had: dict[int, list[int]] = defaultdict(lambda: [0] * width)
        for past in history:
            for table in past.tables:
                self._count(table[:width], 1)
        self._rng = Random(0)

    def _count(self, players: Sequence[int], step: int) -> None:
        for seat, player in enumerate(players):
            self._had[player][seat] += step

    def take(self, tables: Iterable[_Table], step: int = 1) -> None:
        for table in tables:
            self._count(table.players, step)

    def reseat(self, table: _Table, order: list[int]) -> None:
        self._count(table.players, -1)
        self._count(order, 1)
        table.players = order

    def cost(self) -> int:
        return sum(
            _REPEAT * (times - 1) + comb(times, 2) * (1 if seat else _FIRST)
            for had in self._had.values()
            for seat, times in enumerate(had)
            if times > 1
        )

    def is_uneven(self, table: _Table) -> bool:
        """Whether anyone there has their seat two times more than some other."""
        had = (self._had[player] for player in table.players)
        return any(own[seat] - min(own) > 1 for seat, own in enumerate(had))

    def settle(self, table: _Table, shake: float = 0) -> int:
        """Give it its best order, at prices that `shake` blurs. Returns the change in cost."""
        players, seats = table.players, range(len(table.players))
        if not shake and all(self._had[p][seat] == 1 for seat, p in enumerate(players)):
            return 0
        prices = [
            [_price(to, self._had[player][to] - (to == seat)) for to in seats]
            for seat, player in enumerate(players)
        ]

        def blur(seat: int, to: int) -> float:
            if seat in table.locked and to != seat:
                return _FORBIDDEN
            return shake * self._rng.random() if shake else _TIE * (to != seat)

        order = table.cheapest_order(
            [[prices[seat][to] + blur(seat, to) for to in seats] for seat in seats]
        )
        now = sum(prices[players.index(player)][to] for to, player in enumerate(order))
        self.reseat(table, order)
        return now - sum(row[seat] for seat, row in enumerate(prices))

    def even_out(self, tables: Sequence[_Table], effort: Effort) -> None:
        while effort.left and (uneven := list(filter(self.is_uneven, tables))):
            effort.spend(len(tables) * self.width)
            gains = [
                self._trade_along_chains(tables, old, new, effort)
                for old, new in permutations(range(self.width), 2)
                if effort.left
            ]
            if not any(gains) and not self._wander(tables, uneven, effort):
                return

    def _change(self, player: int, old: int, new: int) -> int:
        had = self._had[player]
        return _price(new, had[new]) - _price(old, had[old] - 1) if had[old] else 0

    def _trade_along_chains(
        self, tables: Sequence[_Table], old: int, new: int, effort: Effort
    ) -> bool:
        """Whoever is handed the seat hands it on at another table, until someone gains by it."""
        holding: dict[int, list[_Table]] = defaultdict(list)
        for table in tables:
            if table.may_trade(old, new):
                holding[table.players[old]].append(table)
        effort.spend(2 * len(tables))
        gained, dead_ends = False, set[int]()
        for change, giver in sorted((self._change(p, old, new), p) for p in holding):
            if change >= 0 or not effort.left:
                break
            for table in self._chain(giver, old, new, holding, dead_ends, effort):
                order, gained = table.players.copy(), True
                order[old], order[new] = order[new], order[old]
                holding[order[new]].remove(table)
                holding[order[old]].append(table)
                self.reseat(table, order)
        return gained

    def _chain(
        self,
        giver: int,
        old: int,
        new: int,
        holding: Mapping[int, list[_Table]],
        dead_ends: set[int],
        effort: Effort,
    ) -> list[_Table]:
        change, queue = self._change(giver, old, new), [giver]
        reached_at: dict[int, _Table | None] = {giver: None}
        for player in queue:
            for table in holding[player]:
                if (taker := table.players[new]) in reached_at or taker in dead_ends:
                    continue
                reached_at[taker] = table
                queue.append(taker)
                if change + self._change(taker, new, old) < 0:
                    path = [table]
                    while before := reached_at[path[-1].players[old]]:
                        path.append(before)
                    effort.spend(2 * len(queue))
                    return path
        effort.spend(2 * len(queue))
        dead_ends.update(queue)
        return []

    def _wander(self, tables: Sequence[_Table], uneven: list[_Table], effort: Effort) -> bool:
        """Among orders as good as these, and then from worse ones. What gains nothing is undone."""
        tables_of = defaultdict(list)
        for table in tables:
            for player in table.players:
                tables_of[player].append(table)
        patience = min(_PATIENCE + _PATIENCE_PER_TABLE * len(tables), _MOST_PATIENCE)
        before: dict[_Table, list[int]] = {}
        gained, idle, loss, table = False, 0, 0, uneven[0]
        while effort.left and uneven and idle < patience:
            effort.spend(4 * self.width**2)
            idle += 1
            is_kick = 2 * idle > patience and not idle % _STEPS_AFTER_A_KICK
            if is_kick and loss:
                self._put_back(before)
                loss = 0
            before.setdefault(table, table.players)
            loss += self.settle(table, _KICK if is_kick else _TIE)
            if loss < 0:
                before, gained, idle, loss = {}, True, 0, 0
                uneven = [each for each in uneven if self.is_uneven(each)]
            if uneven and self._rng.random() < 0.3:
                table = self._rng.choice(uneven)
            else:
                table = self._rng.choice(tables_of[self._rng.choice(table.players)])
        self._put_back(before)
        return gained

    def _put_back(self, orders: dict[_Table, list[int]]) -> None:
        while orders:
            self.reseat(*orders.popitem())


def _cycles(rounds: Sequence[list[_Table]], played: int, width: int) -> list[list[_Table]]:
    """At tables of k, each can have every seat in k rounds. At two, return games have that part."""
    cycles = defaultdict(list)
    for number, tables in enumerate(rounds, played):
        cycles[number // width if width > 2 else 0].extend(tables)
    return list(cycles.values())


def _share_in_cycles(seats: _SeatsHad, cycles: Sequence[list[_Table]]) -> None:
    """Cycle by cycle, since an event may end early, and then as a whole."""
    tables, effort = list(chain(*cycles)), Effort(_WORK)
    drawn = [table.players for table in tables]
    seats.take(tables)
    cost = seats.cost()
    if len(cycles) > 1:
        seats.take(tables, -1)
        for index, cycle in enumerate(cycles):
            seats.take(cycle)
            seats.even_out(cycle, effort.part(1 / (len(cycles) - index + 1)))
    seats.even_out(tables, effort)
    if seats.cost() > cost:
        for table, order in zip(tables, drawn, strict=True):
            table.players = order
