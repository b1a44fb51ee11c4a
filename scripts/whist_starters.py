"""Search for the first round of a whist schedule for up to 41 players, or of the next best.

Run: python -m scripts.whist_starters, which rewrites the file that the planner reads.

The players are the elements of a group, with one more who stays put if they number 4n. Adding each
element in turn gives the other rounds. That is a whist schedule if the differences between partners
cover the group once, and those between opponents twice. So the search takes a set of partnerships
with the first property, and looks for a way to seat them two by two that has the second.

With two or three sitting out, partners have each difference once at most, and opponents once or
twice. No such round exists for 8n + 6 players, whose differences add up to the wrong parity.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import combinations
from random import Random

from tournaments.seating.partners.tally import oppositions
from tournaments.seating.partners.whist import FILE, MOST_PLAYERS, Starter

Pair = tuple[int, int]
# A table: a bit for each of its two partnerships, the gaps that it uses, and its players.
Option = tuple[int, int, tuple[int, ...]]


def find(players: int) -> Starter:
    # Nine players have no cyclic schedule.
    group = (3, 3) if players == 9 else (players if players % 4 else players - 1,)
    empty = Starter(players, group, ())
    elements = range(empty.rounds)
    minus = [[0] * empty.rounds for _ in elements]
    for a in elements:
        for b in elements:
            minus[empty.add(a, b)][b] = a
    # A difference and its negative are one.
    gaps = [[min(minus[a][b], minus[b][a]) for b in elements] for a in elements]
    for pairs in _partnerships(minus[0], gaps, len(empty.resting) or 1, Random(players)):
        if players % 4 == 0:
            pairs = [(players - 1, 0), *pairs]
        for tables in _seatings(pairs, gaps):
            opposed = Counter(
                gaps[a][b] for table in tables for a, b in oppositions(table) if b < empty.rounds
            )
            # Each meeting at half the modulus comes round twice.
            if len(opposed) == len(set(gaps[0])) - 1 and (
                empty.rounds % 2 or opposed[players // 2] < 2
            ):
                return Starter(players, group, tables)
    raise AssertionError("There is no end to the partnerships.")


def _partnerships(
    negatives: list[int], gaps: list[list[int]], first: int, rng: Random
) -> Iterator[list[Pair]]:
    """Of those from `first` up, with no gap twice. Pairing each with its negative often works."""
    if first == 1:
        yield [(a, b) for a, b in enumerate(negatives) if a < b]
    others = range(first, len(gaps))
    while True:
        by_gap: dict[int, Pair] = {}
        for _step in range(20 * len(gaps)):
            free = sorted(set(others).difference(*by_gap.values()))
            if not free:
                yield list(by_gap.values())
                break
            a, b = rng.choice(free), rng.choice(others)
            if 2 * gaps[a][b] not in (0, len(gaps)) and (b in free or gaps[a][b] not in by_gap):
                by_gap = {gap: pair for gap, pair in by_gap.items() if b not in pair}
                by_gap[gaps[a][b]] = a, b


def _seatings(pairs: list[Pair], gaps: list[list[int]]) -> Iterator[list[tuple[int, ...]]]:
    """Each gap has three bits in a sum. It starts at 1, so a third use sets its highest bit."""
    ones = sum(1 << 3 * gap for gap in range(len(gaps)))
    options: list[Option] = []
    for (i, one), (j, other) in combinations(enumerate(pairs), 2):
        used = Counter(gaps[a][b] for a in one for b in other if a < len(gaps))
        if max(used.values()) <= 2:
            cost = sum(times << 3 * gap for gap, times in used.items())
            options.append((1 << i | 1 << j, cost, (one[0], other[0], one[1], other[1])))

    def extend(waiting: int, spent: int, left: list[Option]) -> Iterator[list[tuple[int, ...]]]:
        if not waiting:
            yield []
        for both, cost, table in left:
            if both & waiting & -waiting:
                total = spent + cost
                rest = [x for x in left if not (x[0] & both or (total + x[1]) & 4 * ones)]
                yield from ([table, *tables] for tables in extend(waiting ^ both, total, rest))

    return extend((1 << len(pairs)) - 1, ones, options)


def main() -> None:
    lines = []
    for players in range(4, MOST_PLAYERS + 1):
        # Seven are too few to have one, and the planner's own search does as well.
        if players % 8 != 6 and players != 7:
            lines.append(json.dumps(asdict(find(players))))
            print(lines[-1], flush=True)
    FILE.write_text("\n".join(lines) + "\n", "ascii")


if __name__ == "__main__":
    main()
