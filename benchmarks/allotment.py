"""Allotting 200 people to open tables, on nights when the tables compete for their fewest.

Run: python -m benchmarks.allotment [SEEDS]. Times are CPU seconds, without loading SciPy.
"""

import sys
import time
from itertools import combinations
from random import Random
from statistics import median
from typing import NamedTuple

from tournaments.seating.allotment import Offer, Problem, allot

PEOPLE, SECONDS = 200, 2


class Kind(NamedTuple):
    tables: int
    games: int
    sizes: tuple[tuple[int, int], ...]
    choices: int
    hosts: int = 0


_USUAL = ((2, 4), (3, 4), (3, 5), (4, 6), (2, 2), (5, 8))
_EXACT = ((3, 3), (4, 4), (5, 5), (6, 6), (7, 7))
NIGHTS = {
    "An ordinary night": Kind(50, 30, _USUAL, 3, hosts=30),
    "Too few chairs": Kind(35, 25, _USUAL, 5, hosts=20),
    "Twice the tables needed": Kind(90, 60, _USUAL, 5),
    "Exact sizes, 3 choices": Kind(60, 60, _EXACT, 3),
    "Exact sizes, 5 choices": Kind(80, 80, _EXACT, 5),
    "Exact sizes, 10 choices": Kind(80, 40, _EXACT, 10),
}


def night(kind: Kind, dice: Random) -> Problem:
    """Some games are far more popular than others, and everyone played twice a week for a month."""
    sizes = [dice.choice(kind.sizes) for _game in range(kind.games)]
    games = [table % kind.games for table in range(kind.tables)]
    tables = [Offer(*sizes[game], (t,) if t < kind.hosts else ()) for t, game in enumerate(games)]
    choices = {}
    for player in range(kind.hosts, PEOPLE):
        liked = sorted(range(kind.games), key=lambda game: dice.expovariate(1 / (game + 8)))
        ranks = {game: rank for rank, game in enumerate(liked[: kind.choices])}
        choices[player] = {t: ranks[game] for t, game in enumerate(games) if game in ranks}
    met: dict[tuple[int, int], int] = {}
    for weight in (1, 1, 2, 2, 3, 3, 4, 4):
        order = dice.sample(range(PEOPLE), PEOPLE)
        for first in range(0, PEOPLE, 4):
            for pair in combinations(sorted(order[first : first + 4]), 2):
                met[pair] = met.get(pair, 0) + weight
    return Problem(tables, choices, met)


def main(seeds: int) -> bool:
    allot(Problem([Offer(1, 1)], {1: {0: 0}}))
    print("Night | median s | slowest s | seated | aims proven | company left")
    met = True
    for name, kind in NIGHTS.items():
        times, costs, proven = [], [], []
        for seed in range(seeds):
            problem, start = night(kind, Random(seed)), time.process_time()
            found = allot(problem)
            times.append(time.process_time() - start)
            costs.append(problem.cost(found.plan))
            proven.append(found.proven)
        seated, company = [-cost[0] for cost in costs], [cost[2] for cost in costs]
        print(f"{name} | {median(times):.2f} | {max(times):.2f} | {seated} | {proven} | {company}")
        met &= max(times) <= SECONDS
    return met


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 5))
