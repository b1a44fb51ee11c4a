"""Let bots play Empire Builder: `python benchmarks/empire_builder.py [PART]... [--games N]`.

sweep   200 games of 2 to 6 players, all levels and all options; each needs a winner by the rules
pace    tables of hard bots under the standard rules: rounds and time
levels  one hard or normal bot against two easy ones
advice  the time of each call that a table makes, late in a six-player game

Exits with 1 if a target is missed. An illegal move by a bot ends the run with its refusal.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from scipy.stats import binom

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.chance import Chance
from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.options import PRESETS
from games.empire_builder.rules.ending import has_cities
from games.empire_builder.simulation import play_out
from games.empire_builder.state import GameState
from games.engine import BOT_LEVELS, BotLevel, Json, Refusal

PACE_GAMES = {2: 150, 3: 150, 4: 20, 6: 10}
"""By the number of players. It takes some 150 games to know a median to within a round."""
ALTERNATIVES: dict[str, list[object]] = {
    "rich_start": [True],
    "deal": [4, 5],
    "events": [False],
    "discarding": [False],
    "fast_trains": [True],
    "loans": [True],
    "late_rent": [True],
    "reverse_anywhere": [True],
    "rent": [0, 10, 40],
    "city_limits": [
        {"small": 1, "medium": 1},
        {"small": 3, "medium": 2},
        {"small": 6, "medium": 6},
    ],
    "lake_cost": [0, 8],
    "start_cash": [40, 100],
    "goal_cash": [100, 150, 300],
    "goal_cities": [3, 5, 7],
    "ending": ["equal_turns"],
    "card_errata": [True],
}


class Played(NamedTuple):
    game: GameState
    wall: float
    cpu: float
    slowest_turn_wall: float
    slowest_turn_cpu: float


def play(options: Json, levels: list[BotLevel], seed: int) -> Played:
    state = ENGINE.setup(options, len(levels), seed)
    walls, cpus = (defaultdict[tuple[int, int], float](float) for _ in range(2))
    wall, cpu = time.perf_counter(), time.process_time()
    for step in play_out(state, levels):
        state, turn = step.after, (step.before.game.round, step.seat)
        walls[turn] += time.perf_counter() - wall
        cpus[turn] += time.process_time() - cpu
        wall, cpu = time.perf_counter(), time.process_time()
    totals = sum(walls.values()), sum(cpus.values())
    return Played(state.game, *totals, max(walls.values()), max(cpus.values()))


def sweep_case(seed: int) -> tuple[Json, list[BotLevel]]:
    """Each preset, then each alternative alone, then mixtures of about a quarter of them."""
    chance = Chance(seed, "sweep")
    levels = [chance.choice(BOT_LEVELS) for _ in range(2 + seed % 5)]
    alone: list[Json] = [{"preset": name} for name in PRESETS]
    alone += [{key: value} for key, values in ALTERNATIVES.items() for value in values]
    if seed < len(alone):
        return alone[seed], levels
    return {k: chance.choice(v) for k, v in ALTERNATIVES.items() if not chance.below(4)}, levels


def won_by_the_rules(game: GameState) -> bool:
    if game.ended_by == "time":
        contenders = [seat for seat in game.seats if has_cities(game, seat)] or list(game.seats)
    else:
        contenders = list(game.met_goal if game.options.ending == "equal_turns" else game.seats)
    most = max(game.players[seat].worth for seat in contenders)
    winners = [seat for seat in game.seats if game.places[seat] == 1]
    return winners == [seat for seat in sorted(contenders) if game.players[seat].worth == most]


def sweep(games: int = 200) -> bool:
    results = []
    for seed in range(games):
        options, levels = sweep_case(seed)
        results.append(played := play(options, levels, seed))
        if played.game.ended_by != "goal":
            print(f"  seed {seed} fell idle in round {played.game.round}: {levels} {options}")
    sound = sum(won_by_the_rules(played.game) for played in results)
    endings = Counter(played.game.ended_by for played in results)
    print(f"sweep: {sound} of {games} won by the rules; endings {dict(endings)}")
    report_times(results)
    return sound == games


def pace(games: int | None = None) -> bool:
    met = [pace_of(seats, games or usual) for seats, usual in PACE_GAMES.items()]
    return all(met)


def pace_of(seats: int, games: int) -> bool:
    results = [play({}, ["hard"] * seats, seed) for seed in range(games)]
    rounds = sorted(played.game.round for played in results)
    # The number of games that end before the true median is binomial.
    outside = max(int(binom.ppf(0.025, games, 0.5)) - 1, 0)
    print(
        f"pace: {games} games of {seats}, median {median(rounds)} rounds"
        f" (95% interval {rounds[outside]} to {rounds[-1 - outside]};"
        f" all {rounds[0]} to {rounds[-1]})"
    )
    report_times(results)
    quick = all(played.cpu < 10 * seats / 3 and played.slowest_turn_cpu < 1 for played in results)
    return median(rounds) <= 50 and quick


def report_times(results: list[Played]) -> None:
    for field in Played._fields[1:]:
        seconds = [getattr(played, field) for played in results]
        name = field.replace("_", " ")
        print(f"  {name}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")


def win_rate(level: BotLevel, games: int) -> float:
    wins, rounds = 0, []
    for seed in range(games):
        levels: list[BotLevel] = ["easy"] * 3
        levels[seed % 3] = level
        game = play({}, levels, seed).game
        wins += game.places[seed % 3] == 1
        rounds.append(game.round)
    print(f"levels: {level} beat two easy in {wins} of {games}, median {median(rounds)} rounds")
    return wins / games


def levels(games: int = 100) -> bool:
    hard = win_rate("hard", games)
    win_rate("normal", max(games // 3, 1))
    return hard >= 0.9


def advice(games: int = 1) -> bool:
    seconds: dict[str, list[float]] = defaultdict(list)
    for seed in range(games):
        late = list(play_out(ENGINE.setup({}, 6, seed), ["hard"] * 6))[-120::20]
        for step in late:
            state, view = step.before, ENGINE.view(step.before, step.seat)
            calls: list[tuple[str, Callable[[], object]]] = [
                ("apply", partial(ENGINE.apply, state, step.seat, step.action)),
                ("view", partial(ENGINE.view, state, step.seat)),
                ("dump", partial(ENGINE.dump, state)),
                ("load", partial(ENGINE.load, ENGINE.dump(state))),
            ]
            queries = [{"type": kind} for kind in ("hint", "demands", "cities")]
            queries += [{"type": k, "to": city} for k in ("run", "build") for city in BOARD.cities]
            queries += [{"type": "route", "to": city, "way": "thrifty"} for city in BOARD.cities]
            calls += [(query["type"], partial(ENGINE.advise, view, query)) for query in queries]
            for name, call in calls:
                started = time.process_time()
                with suppress(Refusal):
                    call()
                seconds[name].append(time.process_time() - started)
    print("advice: CPU time of a call")
    for name, times in seconds.items():
        print(f"  {name}: median {median(times) * 1e3:.1f} ms, worst {max(times) * 1e3:.1f} ms")
    return max(seconds["run"] + seconds["build"] + seconds["route"]) < 0.1


PARTS: dict[str, Callable[..., bool]] = {p.__name__: p for p in (sweep, pace, levels, advice)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="all of them, if none is named")
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    games = [arguments.games] if arguments.games else []
    met = [PARTS[part](*games) for part in arguments.parts or PARTS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
