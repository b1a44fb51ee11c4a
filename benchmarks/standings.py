"""Standings from the database to finished rows, for 1,000 and 10,000 players over ten rounds.

Run: python -m benchmarks.standings. `benchmarks/scoring.py` times the arithmetic alone.
"""

import gc
import os
import random
import statistics
import sys
import tempfile
import time

import django

ROUNDS, REPEATS = 10, 7
LIMIT_SECONDS, GROWTH_LIMIT = 0.5, 12


def results_file(players: int, rounds: int = ROUNDS) -> bytes:
    dice, order, rows = random.Random(1), list(range(players)), ["round,table,player,score"]
    for number in range(1, rounds + 1):
        dice.shuffle(order)
        rows += [
            f"{number},{seat // 4 + 1},Player {player},{dice.randrange(150)}"
            for seat, player in enumerate(order)
        ]
    return "\n".join(rows).encode()


def seconds_for(sizes: tuple[int, ...]) -> list[float]:
    from tournaments.accounts.actor import COMMAND_LINE
    from tournaments.accounts.clubs import only_club
    from tournaments.events.standings.current import compute
    from tournaments.exchange.imports import EventImport, import_results
    from tournaments.files import read_results
    from tournaments.management.base import prepare_database
    from tournaments.scoring import preset

    prepare_database()
    stages = []
    for size in sizes:
        source = EventImport(read_results(results_file(size)), preset("club"), {"name": str(size)})
        stages.append(import_results(only_club(), COMMAND_LINE, source).standings.stage)
    del source
    gc.collect()
    times: list[list[float]] = [[] for _ in sizes]
    # In turn, so that a busy moment on the machine weighs on both sizes alike.
    for _ in range(REPEATS):
        for stage, taken in zip(stages, times, strict=True):
            start = time.perf_counter()
            compute(stage)
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(ROUNDHOUSE_DATA=folder, DJANGO_SETTINGS_MODULE="config.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        small, large = seconds_for((1000, 10_000))
    print(f"1,000 players: {small:.2f} s (limit {LIMIT_SECONDS} s)")
    print(
        f"10,000 players: {large:.2f} s, {large / small:.1f} times as long (limit {GROWTH_LIMIT})"
    )
    sys.exit(small > LIMIT_SECONDS or large / small > GROWTH_LIMIT)


if __name__ == "__main__":
    main()
