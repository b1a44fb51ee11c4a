"""How many players have a seat twice, over as many rounds as a table has seats.

Run: python -m benchmarks.seat_repeats. Swiss rounds follow random results. Times are CPU seconds.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from statistics import mean

from tournaments.seating import PastRound, Seating, TableSizes, plan_rounds, seat_round

Rounds = Sequence[PastRound | Seating]


def swiss(players: int, sizes: TableSizes, seed: int) -> Rounds:
    dice, points, history = Random(seed), dict.fromkeys(range(players), 0.0), list[PastRound]()
    for _round in range(sizes.largest):
        ranking = sorted(points, key=points.__getitem__, reverse=True) if history else None
        seating = seat_round(range(players), sizes, history, seed, ranking)
        history.append(PastRound(seating.tables, seating.byes))
        points = {player: total + dice.random() for player, total in points.items()}
    return history


def rotation(players: int, sizes: TableSizes, seed: int) -> Rounds:
    return plan_rounds(range(players), sizes, sizes.largest, seed=seed)


def repeaters(rounds: Rounds) -> int:
    had = Counter(pair for each in rounds for table in each.tables for pair in enumerate(table))
    return len({player for (_seat, player), times in had.items() if times > 1})


CASES: list[tuple[Callable[[int, TableSizes, int], Rounds], int, TableSizes, int]] = [
    (swiss, 20, TableSizes(4, 4), 20),
    (swiss, 49, TableSizes(7, 7), 3),
    (rotation, 20, TableSizes(4, 4), 20),
    (rotation, 22, TableSizes(3, 4), 5),
    (rotation, 49, TableSizes(7, 7), 5),
    (rotation, 1000, TableSizes(4, 4), 1),
]

if __name__ == "__main__":
    for play, players, sizes, seeds in CASES:
        start = time.process_time()
        found = mean(repeaters(play(players, sizes, seed)) for seed in range(seeds))
        took = (time.process_time() - start) / seeds
        print(f"{play.__name__}, {players} at {sizes.largest}: {found:.1f} players, {took:.2f} s")
