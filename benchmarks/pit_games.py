"""Play 1,000 games and a range of switching events to the end: `python benchmarks/pit_games.py`.

Exits with 1 if any hand stalls, which is to run ten minutes with no corner.
"""

import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.chance import Chance
from games.engine import BOT_LEVELS, BotLevel, Json
from games.pit.cards import DECKS
from games.pit.simulation import simulate

GAMES = 1000
EVENT_SIZES = (9, 17, 24, 30, 60, 100, 200)
ENDINGS: tuple[Json, ...] = ({}, {"target": 250}, {"hands": 5})
EVENT_OPTIONS: tuple[Json, ...] = (
    {},
    {"target": 250, "bull_and_bear": True, "interrupt": True},
    {"target": 250, "deck": "classic", "silent": True, "switch_gap_minutes": 5},
)


def tables() -> Iterator[tuple[int, Json]]:
    """Every player count with every deck, variant and ending, on default and chosen commodities."""
    switches = (False, True)
    for name, deck in DECKS.items():
        for seats, bull, silent, cheap, ending in product(
            range(3, len(deck) + 1), switches, switches, switches, ENDINGS
        ):
            chosen = [commodity.name for commodity in deck[-seats:]] if cheap else None
            variants = {"bull_and_bear": bull, "silent": silent, "commodities": chosen}
            yield seats, {"deck": name} | variants | ending


def levels_for(players: int, seed: int) -> list[BotLevel]:
    """All of one level, since like minds stall most easily, or else a mixture."""
    chance = Chance(seed, "levels")
    choices = chance.choice([BOT_LEVELS, *((level,) for level in BOT_LEVELS)])
    return [chance.choice(choices) for _ in range(players)]


def play(players: int, options: Json, seed: int) -> list[Json]:
    return [*simulate(options, levels_for(players, seed), seed, time.perf_counter)]


def report(title: str, lines: list[Json]) -> int:
    hands, switches, ends = (
        [line for line in lines if line["type"] == kind] for kind in ("hand", "switch", "end")
    )
    trades = [hand["trades"] for hand in hands]
    stalls: int = sum(end["timed_out"] for end in ends)
    print(
        f"{title}: {len(ends)} finished, {len(hands)} hands, {len(switches)} switches, "
        f"{stalls} stalls, {fmean(trades):.0f} trades a hand (at most {max(trades)})",
        flush=True,
    )
    return stalls


def main() -> int:
    games = enumerate(islice(cycle(tables()), GAMES))
    stalls = report("One table", [line for seed, game in games for line in play(*game, seed)])
    for players in EVENT_SIZES:
        events = [options | {"switching": True} for options in EVENT_OPTIONS]
        lines = [line for n, each in enumerate(events) for line in play(players, each, players + n)]
        stalls += report(f"{players} players", lines)
    print(f"{time.process_time():.0f} s of processor time")
    return int(stalls > 0)


if __name__ == "__main__":
    sys.exit(main())
