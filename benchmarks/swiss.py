"""Two-player Swiss: every round of an event, with random results and one game in ten drawn.

Run: python -m benchmarks.swiss [PLAYERS]... Times are CPU seconds, and include loading the library.
"""

import argparse
import sys
import time
from collections import Counter
from decimal import Decimal
from random import Random

from tournaments.seating import PastRound, TableSizes, seat_round

SECONDS = {1000: 2, 1001: 2, 10_000: 30}


def event(count: int) -> bool:
    dice, slowest, widest = Random(1), 0.0, Decimal()
    points, history = dict.fromkeys(range(count), Decimal()), list[PastRound]()
    rounds = (count - 1).bit_length() + 2
    for _round in range(rounds):
        ranking = sorted(points, key=points.__getitem__, reverse=True)
        start = time.process_time()
        seating = seat_round(ranking, TableSizes(2, 2), history, 0, ranking, points=points)
        slowest = max(slowest, time.process_time() - start)
        history.append(PastRound(seating.tables, seating.byes))
        for a, b in seating.tables:
            widest = max(widest, abs(points[a] - points[b]))
            [(first, second)] = dice.choices([(3, 0), (0, 3), (1, 1)], [9, 9, 2])
            points[a] += first
            points[b] += second
        for player in seating.byes:
            points[player] += 3
    tables = [table for past in history for table in past.tables]
    rematches = len(tables) - len({*map(frozenset, tables)})
    byes = [player for past in history for player in past.byes]
    second_byes = len(byes) - len({*byes})
    starts = Counter(first for first, _second in tables)
    starts.subtract(second for _first, second in tables)
    even = sum(abs(lead) <= 1 for lead in starts.values())
    limit = SECONDS.get(count, max(SECONDS.values()))
    print(
        f"{count} players, {rounds} rounds: slowest {slowest:.2f} s (limit {limit} s), "
        f"{rematches} rematches, {second_byes} second byes, widest gap {widest} points, "
        f"{even / count:.1%} started half their games to within one"
    )
    return slowest <= limit and not (rematches or second_byes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", type=int, default=[*SECONDS])
    met = [event(count) for count in parser.parse_args().players]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
