"""How often one bot beats five of a lower level: `python benchmarks/pit_bots.py [GAMES]`.

Six-player games to 500, with every bot at the same pace. Exits with 1 if a hard bot among easy
ones wins under 60%. That row plays GAMES games, and the others half as many.
"""

import sys
import time
from math import sqrt
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.engine import BotLevel
from games.pit.simulation import simulate

SEATS = 6
GAMES = 600
LEAST_SHARE = 0.6


def share_of_wins(level: BotLevel, rivals: BotLevel, games: int) -> float:
    wins = 0
    for seed in range(games):
        levels, seat = [rivals] * SEATS, seed % SEATS
        levels[seat] = level
        *_, end = simulate({}, levels, seed, time.perf_counter)
        wins += end["winner"] == seat
    share = wins / games
    margin = 1.96 * sqrt(share * (1 - share) / games)
    print(f"{level} among {rivals}: {wins} of {games}, {share:.0%} ± {margin:.0%}", flush=True)
    return share


def main() -> int:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    share = share_of_wins("hard", "easy", games)
    share_of_wins("normal", "easy", max(games // 2, 1))
    share_of_wins("hard", "normal", max(games // 2, 1))
    return int(share < LEAST_SHARE)


if __name__ == "__main__":
    sys.exit(main())
