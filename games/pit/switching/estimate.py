"""How long an event will take, for the organiser who is setting it up.

A rough model with no ledger, so that a form can ask for it at every keystroke: equal players,
hands of varying length, and movers who go to the next table.
"""

from heapq import heappop, heappush
from statistics import fmean
from typing import Final

from games.chance import Chance
from games.pit.scoring import PENALTY
from games.pit.switching.options import EventOptions
from games.pit.switching.tables import commodities_for, table_sizes

_GAP_MINUTES: Final = 10
_GAP_FROM_TABLES: Final = 4
_HANDS_MODELLED: Final = 6000
_MINUTES_A_HAND: Final = 3
_HANDS_PER_RUN: Final = 3000


def suggested_gap_minutes(options: EventOptions, players: int) -> int:
    return _GAP_MINUTES if len(table_sizes(options, players)) >= _GAP_FROM_TABLES else 0


def estimate_minutes(options: EventOptions, players: int) -> int:
    sizes = table_sizes(options, players)
    lengths: list[float] = []
    hands = 0
    while hands < _HANDS_MODELLED:
        run = _Run(options, sizes, Chance(len(lengths), "estimate"))
        lengths.append(run.minutes())
        hands += run.hands
    return max(round(fmean(lengths)), 1)


class _Run:
    def __init__(self, options: EventOptions, sizes: list[int], chance: Chance) -> None:
        self.options, self.chance = options, chance
        self.cards = [commodities_for(options, size, sizes[0]) for size in sizes]
        self.totals = [[0] * size for size in sizes]
        self.wins = [[0] * size for size in sizes]
        self.earned: dict[int, int] = {}
        self.endings: list[tuple[float, int]] = []
        self.now = self.switched_at = 0.0
        self.hands = self.best = 0

    def minutes(self) -> float:
        """The length of one event. A very long one is played in part, and scaled up."""
        self._deal_all()
        while self._progress() < 1 and self.hands < _HANDS_PER_RUN:
            self.now, table = heappop(self.endings)
            self._score(table)
            if not self.earned or self.now < self.switched_at + self.options.switch_gap_minutes:
                self._deal(table)
            elif self.options.interrupt or not self.endings:
                self._switch()
        return self.now / min(self._progress(), 1)

    def _progress(self) -> float:
        options = self.options
        if options.winning_total is not None:
            return self.best / options.winning_total
        by_hands = self.hands / options.hands if options.hands else 0
        return max(by_hands, self.now / options.minutes if options.minutes else 0)

    def _deal(self, table: int) -> None:
        # From a third to five thirds of the mean.
        length = _MINUTES_A_HAND * (100 + self.chance.below(401)) / 300
        heappush(self.endings, (self.now + length, table))

    def _deal_all(self) -> None:
        self.endings.clear()
        for table in range(len(self.totals)):
            self._deal(table)

    def _score(self, table: int) -> None:
        totals, wins = self.totals[table], self.wins[table]
        seat = self.chance.below(len(totals))
        totals[seat] += self.chance.choice(self.cards[table]).value
        if self.options.bull_and_bear:
            # The winner mostly has the Bull, so it is the Bear that costs.
            totals[(seat + 1 + self.chance.below(len(totals) - 1)) % len(totals)] -= PENALTY
        wins[seat] += 1
        if wins[seat] >= self.options.wins_to_switch and len(self.totals) > 1:
            self.earned.setdefault(table, seat)
        self.hands += 1
        self.best = max(self.best, totals[seat])

    def _switch(self) -> None:
        seats = [self.earned.get(n, row.index(max(row))) for n, row in enumerate(self.totals)]
        moving = [row[seat] for row, seat in zip(self.totals, seats, strict=True)]
        for table, seat in enumerate(seats):
            self.totals[table][seat], self.wins[table][seat] = moving[table - 1], 0
        self.earned.clear()
        self.switched_at = self.now
        self._deal_all()
