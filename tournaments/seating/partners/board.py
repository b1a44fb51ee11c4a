"""Rounds that are being searched, with the counts that price a swap.

A place is an index into a round's line of players. Place p is at table p // 4, its partner is at
p ^ 2, and its opponents at p ^ 1 and p ^ 3. Those past the last table sit out.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.partners.tally import SEATS, Pair, Tally
from tournaments.seating.records import Seating

# Sharing a table with someone who is to be kept apart is worse than any repeated partner.
_TOGETHER = 10_000
_SURCHARGE = 2
Counts = dict[int, defaultdict[int, int]]


class Board:
    """`clashes` is what partners cost, with broken keep-apart rules, and `rematches` opponents.

    A meeting costs the times that its pair has met in that way before, so even counts cost least.
    Opponents cost more still once they would be two over their `even` share.
    """

    def __init__(
        self, plan: Sequence[Seating], layouts: Sequence[TableLayout], past: Tally, even: int
    ) -> None:
        self._prices = range(len(past.rounds) + len(plan) + 1)
        self._steep = [times + _SURCHARGE * max(times - even, 0) for times in self._prices]
        self.layouts, self.seats = layouts, sum(layouts[0].split)
        self.partners = _both_ways(past.partners, past.players)
        self.opponents = _both_ways(past.opponents, past.players)
        self.groups = layouts[0].constraints.groups_of
        self.clashes = self.rematches = 0
        self.lines = [each.players for each in plan]
        self.places = [{player: at for at, player in enumerate(line)} for line in self.lines]
        for line in self.lines:
            self._count(line, range(0, self.seats, SEATS), 1)

    def plan(self) -> list[Seating]:
        return [
            Seating(
                tuple(map(tuple, cut(line, layout.split))),
                tuple(line[self.seats :]),
                layout.numbers,
            )
            for line, layout in zip(self.lines, self.layouts, strict=True)
        ]

    def swap(self, round_: int, p: int, q: int) -> None:
        line, places = self.lines[round_], self.places[round_]
        tables = {at - at % SEATS for at in (p, q) if at < self.seats}
        self._count(line, tables, -1)
        line[p], line[q] = line[q], line[p]
        places[line[p]], places[line[q]] = p, q
        self._count(line, tables, 1)

    def _count(self, line: list[int], tables: Iterable[int], step: int) -> None:
        for first in tables:
            a, b, c, d = line[first : first + SEATS]
            self.clashes += _add(self.partners, ((a, c), (b, d)), step, self._prices)
            self.rematches += _add(
                self.opponents, ((a, b), (a, d), (c, b), (c, d)), step, self._steep
            )
            if self.groups:
                together = self.barred(a, b, c, d) + self.barred(b, c, d) + self.barred(c, d)
                self.clashes += step * together

    def barred(self, player: int, *others: int) -> int:
        """What it costs to have `player` at a table with these."""
        if not (own := self.groups.get(player)):
            return 0
        return _TOGETHER * sum(not own.isdisjoint(self.groups.get(each, ())) for each in others)

    def may_swap(self, round_: int, p: int, q: int) -> bool:
        rules, line = self.layouts[round_].constraints, self.lines[round_]
        pinned = rules.locked_seats if p // SEATS == q // SEATS else rules.held_to
        return line[p] not in pinned and line[q] not in pinned

    def clashes_of_swap(self, line: list[int], p: int, q: int) -> int:
        """The change, if two who are seated and are not partners swap."""
        a, b, with_a, with_b = line[p], line[q], line[p ^ 2], line[q ^ 2]
        of_a, of_b = self.partners[a], self.partners[b]
        change = of_a[with_b] + of_b[with_a] - of_a[with_a] - of_b[with_b] + 2
        if self.groups and p // SEATS != q // SEATS:
            here, there = (with_a, line[p ^ 1], line[p ^ 3]), (with_b, line[q ^ 1], line[q ^ 3])
            change += self.barred(a, *there) + self.barred(b, *here)
            change -= self.barred(a, *here) + self.barred(b, *there)
        return change

    def rematches_of_swap(self, line: list[int], p: int, q: int) -> int:
        of_a, of_b, price = self.opponents[line[p]], self.opponents[line[q]], self._steep
        if p // SEATS == q // SEATS:
            with_a, with_b = line[p ^ 2], line[q ^ 2]
            gained = price[of_a[with_a]] + price[of_b[with_b]]
            return gained - price[of_a[with_b] - 1] - price[of_b[with_a] - 1]
        w, x, y, z = line[p ^ 1], line[p ^ 3], line[q ^ 1], line[q ^ 3]
        lost = price[of_a[w] - 1] + price[of_a[x] - 1] + price[of_b[y] - 1] + price[of_b[z] - 1]
        return price[of_a[y]] + price[of_a[z]] + price[of_b[w]] + price[of_b[x]] - lost


def _both_ways(counts: Mapping[Pair, int], players: Sequence[int]) -> Counts:
    """Sparse, since thousands of players meet few of each other."""
    rows: Counts = {player: defaultdict(int) for player in players}
    for (a, b), times in counts.items():
        rows[a][b] = rows[b][a] = times
    return rows


def _add(counts: Counts, pairs: Iterable[Pair], step: int, price: Sequence[int]) -> int:
    """Returns the change in cost."""
    change = 0
    for a, b in pairs:
        before = counts[a][b]
        counts[a][b] = counts[b][a] = before + step
        change += price[before] if step > 0 else -price[before - 1]
    return change


def fitted(draft: Seating, layout: TableLayout) -> Seating:
    """Like `TableLayout.fit`, but whoever can keeps their partner, and locked seats are taken."""
    fit, locks = layout.fit(draft), layout.constraints.locked_seats
    seat_of = {player: seat for table in draft.tables for seat, player in enumerate(table)}
    tables = []
    for players in fit.tables:
        table = sorted(players, key=lambda player: seat_of.get(player, SEATS))
        for index, player in enumerate(sorted(locks.keys() & table)):
            now, wanted = table.index(player), locks[player][1] - 1
            if index:
                table[now], table[wanted] = table[wanted], table[now]
            else:
                table = [table[seat ^ now ^ wanted] for seat in range(SEATS)]
        tables.append(tuple(table))
    return Seating(tuple(tables), tuple(fit.byes), fit.numbers)
