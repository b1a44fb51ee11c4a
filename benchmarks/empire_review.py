"""Review games of Empire Builder: `python -m benchmarks.empire_review [--games N]`.

Each is a standard game between one bot of each level. Prints what their reviews take and find.
"""

import argparse
import time
from collections import defaultdict
from statistics import median

from games.empire_builder import ENGINE
from games.empire_builder.review.report import review
from games.empire_builder.simulation import play_out
from games.engine import BOT_LEVELS, BotLevel
from tournaments.common.limits import REVIEWED_TURNS

FIRST_SEED = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4)
    seconds, losses = list[float](), defaultdict[BotLevel, list[list[int]]](list)
    for seed in range(FIRST_SEED, FIRST_SEED + parser.parse_args().games):
        steps = play_out(ENGINE.setup({}, len(BOT_LEVELS), seed), BOT_LEVELS)
        log = [(step.seat, step.action) for step in steps]
        for seat, level in enumerate(BOT_LEVELS):
            started = time.process_time()
            found = review({}, len(BOT_LEVELS), seed, log, seat=seat, most_turns=REVIEWED_TURNS)
            seconds.append(time.process_time() - started)
            losses[level].append([turn["estimated_loss"] for turn in found["costliest"]])
    print(f"a review: median {median(seconds):.1f} s, worst {max(seconds):.1f} s of CPU time")
    for level, by_game in losses.items():
        print(f"{level}: estimated losses by game {by_game}")


if __name__ == "__main__":
    main()
