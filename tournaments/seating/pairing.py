"""A round at tables of two, as a matching. `docs/reference/seating.md` has its goals in order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from math import gcd
from random import Random

from tournaments.common import limits
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.matching import Pair, cheapest_pairs
from tournaments.seating.records import Seating

# So many pairs are weighed: every one up to 300 players, and above that those near in points.
_PAIRS_WEIGHED = 90_000
_FEWEST_NEIGHBOURS = 12
_WIDENINGS = 2
# Any more byes, which only a shortage of tables causes, go strictly by turn.
_BYES_WEIGHED = 64
_POINT_STEPS = 2**14
_NO_TURN = limits.ENTRANTS


def pair_round(
    layout: TableLayout,
    past: History,
    line: Sequence[int],
    points: Mapping[int, Decimal],
    *,
    closeness_first: bool = False,
) -> Seating:
    """`line` is everyone, best first. The leaders get the first table, and seats are left open."""
    pairing = _Pairing(layout, past, line, points, closeness_first)
    pairs = pairing.near_pairs()
    matched = pairing.best_of(pairs)
    for _widening in range(_WIDENINGS):
        if not (further := pairing.far_pairs(matched) - pairs):
            break
        pairs |= further
        matched = pairing.best_of(pairs)
    return pairing.seating(matched)


class _Pairing:
    """Its vertices are the players in line, and then one for each bye that is still to give."""

    def __init__(
        self,
        layout: TableLayout,
        past: History,
        line: Sequence[int],
        points: Mapping[int, Decimal],
        closeness_first: bool,
    ) -> None:
        self.layout, self.past, self.closeness_first = layout, past, closeness_first
        self.rules = rules = layout.constraints
        queue = [each for each in past.bye_queue(reversed(line)) if each not in rules.locked_seats]
        settled = max(layout.byes - _BYES_WEIGHED, 0)
        self.benched, self.queue = queue[:settled], queue[settled:]
        self.due = queue[settled : layout.byes]
        self.turn = {player: turn for turn, player in enumerate(self.queue)}
        self.line = [each for each in line if each in self.turn or each in rules.locked_seats]
        self.vertex = {player: vertex for vertex, player in enumerate(self.line)}
        self.points = _in_steps([points.get(player, Decimal()) for player in self.line])
        self.met = Counter(
            pair
            for round_ in past.rounds
            for table in round_.tables
            for pair in combinations(sorted(self.vertex[p] for p in table if p in self.vertex), 2)
        )
        self.most_meetings = max(past.most_meetings, 1)

    # Which pairs are weighed

    def near_pairs(self) -> set[Pair]:
        """Neighbours in points, the byes, and one whole seating so that some matching is sure."""
        count = len(self.line)
        reach = max(_PAIRS_WEIGHED // count, _FEWEST_NEIGHBOURS)
        order = sorted(range(count), key=lambda vertex: -self.points[vertex])
        pairs = [(a, b) for at, a in enumerate(order) for b in order[at + 1 : at + 1 + reach]]
        for bye in range(count, count + len(self.due)):
            pairs += [(self.vertex[p], bye) for p in self.queue[: _PAIRS_WEIGHED // len(self.due)]]
        seated = [player for player in self.line if player not in self.due]
        plain = self.layout.fit(Seating(cut(seated, self.layout.split), self.benched + self.due))
        return self._allowed(pairs) | _ordered(
            (self.vertex[a], self.vertex[b]) for a, b in plain.tables
        )

    def far_pairs(self, matched: Sequence[Pair]) -> set[Pair]:
        """Opponents from all over the field, for those whose neighbours did not suit."""
        count, rng = len(self.line), Random(0)
        unhappy = [v for a, b in matched if b < count and self._clashes(a, b) for v in (a, b)]
        each = min(_PAIRS_WEIGHED // max(len(unhappy), 1), count)
        return self._allowed((a, b) for a in unhappy for b in rng.sample(range(count), each))

    def _clashes(self, a: int, b: int) -> bool:
        return self._apart(a, b) or (not self.closeness_first and (a, b) in self.met)

    def _apart(self, a: int, b: int) -> bool:
        return bool(self.rules.apart and self.rules.together((self.line[a], self.line[b])))

    def _allowed(self, pairs: Iterable[Pair]) -> set[Pair]:
        return {(a, b) for a, b in _ordered(pairs) if b >= len(self.line) or self._may_meet(a, b)}

    def _may_meet(self, a: int, b: int) -> bool:
        held_to = self.rules.held_to
        one, other = held_to.get(self.line[a]), held_to.get(self.line[b])
        if one and other:
            return one == other
        if not (table := one or other):
            return True
        # Of two who are held to a table, one may meet an outsider. The other then has a bye.
        held = self.rules.held_at[table]
        return self.line[a if one else b] == max(held, key=lambda p: self.turn.get(p, _NO_TURN))

    # What they cost

    def best_of(self, pairs: set[Pair]) -> list[Pair]:
        count, listed = len(self.line) + len(self.due), sorted(pairs)
        matched = cheapest_pairs(count, dict(self._costs(listed, self.most_meetings)))
        if self.most_meetings > 1 and any(self.met[p] >= self.most_meetings for p in matched):
            # Some pair must meet more than any has yet, and how many do is no goal.
            return cheapest_pairs(count, dict(self._costs(listed, self.most_meetings + 1)))
        return matched

    def _costs(self, pairs: list[Pair], most: int) -> Iterator[tuple[Pair, tuple[int, ...]]]:
        line, points, count = self.line, self.points, len(self.line)
        for a, b in pairs:
            apart = met = gap = other_points = byes = turn = start = distance = 0
            if b < count:
                apart, met = self._apart(a, b), self.met.get((a, b), 0)
                gap, distance = (points[a] - points[b]) ** 2, (a - b) ** 2
                start = self._starts_had(line[a], line[b])
            else:
                byes, turn = self.past.byes[line[a]], self.turn[line[a]]
                # Or closeness would hand the bye to a leader who is far ahead.
                other_points = points[a] != points[self.vertex[self.due[b - count]]]
            fresh_and_fair = met >= most, met > 0, byes, turn
            if self.closeness_first:
                yield (a, b), (apart, other_points, gap, *fresh_and_fair, start, distance)
            else:
                yield (a, b), (apart, *fresh_and_fair, gap, start, distance)

    def _starts_had(self, one: int, other: int) -> int:
        """By whichever of the two would go first."""
        firsts, locks = self.past.firsts, self.rules.locked_seats
        for player, opponent in ((one, other), (other, one)) if locks else ():
            if player in locks:
                return firsts[player if locks[player][1] == 1 else opponent]
        return min(firsts[one], firsts[other])

    def seating(self, matched: Sequence[Pair]) -> Seating:
        line, count = self.line, len(self.line)
        tables = [[line[a], line[b]] for a, b in matched if b < count]
        byes = [line[a] for a, b in matched if b >= count]
        return self.layout.fit(Seating(tables, self.benched + byes))


def _ordered(pairs: Iterable[Pair]) -> set[Pair]:
    return {(a, b) if a < b else (b, a) for a, b in pairs if a != b}


def _in_steps(points: Sequence[Decimal]) -> list[int]:
    """Small whole numbers with the same gaps, which are rounded only if they are very fine."""
    lowest = min(points)
    whole = [int((each - lowest).scaleb(limits.NUMBER_DECIMALS)) for each in points]
    step = max(gcd(*whole), -(-max(whole) // _POINT_STEPS), 1)
    return [each // step for each in whole]
