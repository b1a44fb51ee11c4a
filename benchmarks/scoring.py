"""Time standings for 1,000 and 10,000 players over 10 rounds: `python benchmarks/scoring.py`.

Exits with 1 if a preset misses either target.
"""

import gc
import sys
import time
from decimal import Decimal
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tournaments.scoring import (
    METRIC_NAMES,
    PRESET_NAMES,
    Bye,
    Competitor,
    Line,
    PlayedTable,
    Scoring,
    compute_standings,
    parse_scoring,
    preset,
)

ROUNDS = 10
RUNS = 5
TABLE_SIZE = 4
MOST_SECONDS = 0.5
MOST_GROWTH = 12

Event = tuple[list[Competitor], list[PlayedTable], list[Bye]]


def make_event(players: int, scores: range) -> Event:
    """Random tables of four, with four byes a round."""
    rng = Random(players)
    tables, byes = [], []
    for number in range(1, ROUNDS + 1):
        order = rng.sample(range(players), players)
        byes += [Bye(number, entrant) for entrant in order[:TABLE_SIZE]]
        for start in range(TABLE_SIZE, players, TABLE_SIZE):
            seated = order[start : start + TABLE_SIZE]
            lines = [Line(entrant, Decimal(rng.choice(scores))) for entrant in seated]
            tables.append(PlayedTable(number, lines))
    return [Competitor(each, f"Player {each}", toss=each) for each in range(players)], tables, byes


def seconds(event: Event, scoring: Scoring) -> float:
    gc.collect()
    start = time.process_time()
    compute_standings(*event, scoring)
    return time.process_time() - start


def best_times(scores: range, scoring: Scoring) -> tuple[float, float]:
    """The sizes take turns and the least time counts, since other work only ever adds to it."""
    small, large = make_event(1_000, scores), make_event(10_000, scores)
    runs = [(seconds(small, scoring), seconds(large, scoring)) for _run in range(RUNS)]
    return min(run[0] for run in runs), min(run[1] for run in runs)


def main() -> int:
    cases = {name: preset(name) for name in PRESET_NAMES}
    cases["every metric"] = parse_scoring({**preset("club").to_data(), "rank_by": METRIC_NAMES})
    missed = False
    print(f"{'scoring':<20}{'1,000':>9}{'10,000':>9}{'growth':>8}")
    for name, scoring in cases.items():
        scores = range(0, 60_000, 100) if name == "riichi" else range(2, 120)
        small, large = best_times(scores, scoring)
        print(f"{name:<20}{small:>8.3f}s{large:>8.3f}s{large / small:>7.1f}x")
        missed |= name in PRESET_NAMES and (small > MOST_SECONDS or large > MOST_GROWTH * small)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
