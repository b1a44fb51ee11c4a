"""Planned seating beside the best seating for each round in turn.

Run: python -m benchmarks.seating [peer] [club] [known] [short] [large] [limits], for those parts or
all. The club and best-known cases are read from ROUNDHOUSE_SHARED_DATA. Times are CPU seconds.
"""

import argparse
import csv
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
from math import comb
from pathlib import Path
from random import Random
from typing import NamedTuple

from tournaments.seating import (
    PastRound,
    Seating,
    TableSizes,
    most_planned_rounds,
    plan_rounds,
    seat_round,
)

PROJECT = Path(__file__).resolve().parents[1]
PEER_SECONDS, CLUB_SECONDS, SWISS_SECONDS = 0.5, 1, 2
CLUB_CASES_NEEDED, KNOWN_RESULTS_NEEDED, KNOWN_UP_TO = 646, 41, 64
ALL_KNOWN_RESULTS_NEEDED, COMMAND_SECONDS = 130, 30
EVEN_TIGHT_CASES_NEEDED, TIGHT_REPEATS = 88, 103
LARGE_SECONDS = {1000: 0.2, 10_000: 2}


@dataclass(frozen=True)
class Case:
    players: int
    sizes: TableSizes
    rounds: int

    def __str__(self) -> str:
        sizes = "-".join(map(str, sorted({self.sizes.smallest, self.sizes.largest})))
        return f"{self.players} x {sizes} x {self.rounds}"


def case(players: int, size: int, rounds: int) -> Case:
    return Case(players, TableSizes(size - bool(players % size), size), rounds)


# The median repeats of Good-Enough Golfers at its defaults. It did not finish the last in 55 s.
PEER = {
    case(16, 4, 5): 8,
    case(20, 4, 5): 4,
    case(24, 4, 6): 5,
    case(25, 5, 6): 20,
    case(28, 4, 7): 8,
    case(32, 4, 8): 8,
    case(32, 4, 10): 32,
    case(15, 3, 7): 6,
    case(42, 6, 4): 1,
    case(49, 7, 6): 61,
    case(64, 8, 6): 76,
    case(23, 5, 4): 3,
    case(37, 6, 4): 2,
    case(200, 5, 8): None,
}
PEER_EXEMPT = case(32, 4, 10)
# For the `seat` command: the most rounds allowed for these players, at tables of these sizes.
AT_THE_LIMITS = [
    Case(players, sizes, most_planned_rounds(players, sizes))
    for players, sizes in [
        (400, TableSizes(4, 4)),
        (398, TableSizes(3, 4)),
        (397, TableSizes(10, 11)),
        (128, TableSizes(64, 64)),
        (10_000, TableSizes(4, 4)),
        (10_000, TableSizes(63, 64)),
    ]
]


def recount(each: Case, plan: Sequence[Seating | PastRound]) -> int:
    """Repeats, counted without the package's help. A plan of the wrong shape ends the run."""
    allowed = range(each.sizes.smallest, each.sizes.largest + 1)
    tables = [table for seating in plan for table in seating.tables]
    if (
        len(plan) != each.rounds
        or any(sorted(chain(*seating.tables)) != list(range(each.players)) for seating in plan)
        or any(len(table) not in allowed for table in tables)
        or each.sizes.max_tables not in (None, len(tables) / each.rounds)
    ):
        sys.exit(f"{each}: the plan does not seat everyone as asked")
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return met.total() - len(met)


class Outcome(NamedTuple):
    """`spread` is the most short tables that any player has, less the fewest."""

    repeats: int
    seconds: float
    spread: int


def planned(each: Case) -> Outcome:
    start = time.process_time()
    plan = plan_rounds(range(each.players), each.sizes, each.rounds)
    seconds = time.process_time() - start
    tables = [table for seating in plan for table in seating.tables]
    full = max(map(len, tables))
    short = Counter(player for table in tables if len(table) < full for player in table)
    turns = [short[player] for player in range(each.players)]
    return Outcome(recount(each, plan), seconds, max(turns) - min(turns))


def round_by_round(each: Case) -> int:
    history: list[PastRound] = []
    for _round in range(each.rounds):
        seating = seat_round(range(each.players), each.sizes, history, 0)
        history.append(PastRound(seating.tables, seating.byes))
    return recount(each, history)


def repeat_free_round_by_round(each: Case) -> bool:
    history: list[PastRound] = []
    while len(history) < each.rounds:
        seating = seat_round(range(each.players), each.sizes, history, 0)
        history.append(PastRound(seating.tables, seating.byes))
        if recount(Case(each.players, each.sizes, len(history)), history):
            return False
    return True


def shared_rows(name: str) -> list[dict[str, str]]:
    default = PROJECT.parent / "shared/data"
    path = Path(os.environ.get("ROUNDHOUSE_SHARED_DATA", default)) / "seating" / name
    if not path.exists():
        sys.exit(f"ROUNDHOUSE_SHARED_DATA does not lead to seating/{name}")
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def peer() -> bool:
    print(f"{'Repeats':<16}{'peer':>6}{'round by round':>16}{'planned':>9}{'seconds':>9}")
    met = True
    for each, theirs in PEER.items():
        repeats, seconds, _spread = planned(each)
        print(
            f"{each!s:<16}{theirs or '-':>6}{round_by_round(each):>16}{repeats:>9}{seconds:>9.2f}"
        )
        met &= each == PEER_EXEMPT or (not repeats and seconds <= PEER_SECONDS)
    return met


def club() -> bool:
    cases = []
    for row in shared_rows("club-cases.csv"):
        players, tables = int(row["players"]), int(row["tables"])
        smallest = players // tables
        sizes = TableSizes(smallest, int(row["largest_table"]), smallest, max_tables=tables)
        cases.append(Case(players, sizes, int(row["rounds"])))
    repeats, seconds, spreads = zip(*map(planned, cases), strict=True)
    baseline = list(map(round_by_round, cases))
    print(
        f"Club cases without repeats, of {len(cases)}: {repeats.count(0)} "
        f"(needed {CLUB_CASES_NEEDED}), round by round {baseline.count(0)}. "
        f"Repeats in all: {sum(repeats)}, round by round {sum(baseline)}. "
        f"Short tables uneven in {sum(spread > 1 for spread in spreads)}. "
        f"Slowest {max(seconds):.2f} s (limit {CLUB_SECONDS} s)"
    )
    return repeats.count(0) >= CLUB_CASES_NEEDED and max(seconds) <= CLUB_SECONDS


def known() -> bool:
    cases = [
        case(int(row["players"]), int(row["table_size"]), int(row["rounds"]))
        for row in shared_rows("best-known.csv")
    ]
    matched = {each for each in cases if not planned(each).repeats}
    baseline = set(filter(repeat_free_round_by_round, cases))
    small = {each for each in cases if each.players <= KNOWN_UP_TO}
    print(
        f"Best-known results matched up to {KNOWN_UP_TO} players, of {len(small)}: "
        f"{len(matched & small)} (needed {KNOWN_RESULTS_NEEDED}), "
        f"round by round {len(baseline & small)}. "
        f"Of all {len(cases)}: {len(matched)} (needed {ALL_KNOWN_RESULTS_NEEDED}), "
        f"round by round {len(baseline)}"
    )
    print("Missed:", ", ".join(str(each) for each in cases if each not in matched))
    return len(matched & small) >= KNOWN_RESULTS_NEEDED and len(matched) >= ALL_KNOWN_RESULTS_NEEDED


def tight_cases() -> list[Case]:
    """Mixed tables, no fewer than their size, with meetings for 50% to 90% of all pairs."""
    cases = []
    for size, players, rounds in product((4, 5, 6), range(7, 45), range(3, 9)):
        tables = -(-players // size)
        empty = tables * size - players
        meetings = rounds * (tables * comb(size, 2) - empty * (size - 1))
        if empty and tables >= size and 0.5 < meetings / comb(players, 2) <= 0.9:
            cases.append(case(players, size, rounds))
    return cases


def short() -> bool:
    outcomes = {each: planned(each) for each in tight_cases()}
    repeats, seconds, spreads = zip(*outcomes.values(), strict=True)
    even = sum(spread <= 1 for spread in spreads)
    print(
        f"Tight plans with short tables shared evenly, of {len(outcomes)}: {even} "
        f"(needed {EVEN_TIGHT_CASES_NEEDED}). Repeats in all: {sum(repeats)} "
        f"(limit {TIGHT_REPEATS}). Slowest {max(seconds):.2f} s (limit {CLUB_SECONDS} s)"
    )
    return (
        even >= EVEN_TIGHT_CASES_NEEDED
        and sum(repeats) <= TIGHT_REPEATS
        and max(seconds) <= CLUB_SECONDS
    )


def limits() -> bool:
    slowest = 0.0
    for each in AT_THE_LIMITS:
        sizes = f"{each.sizes.smallest}-{each.sizes.largest}"
        options = [f"--players={each.players}", f"--table-size={sizes}", f"--rounds={each.rounds}"]
        start = seconds_of_commands()
        done = subprocess.run(
            [sys.executable, PROJECT / "manage.py", "seat", *options],
            capture_output=True,
            text=True,
            check=True,
        )
        seconds = seconds_of_commands() - start
        if len(done.stdout.splitlines()) != 1 + each.players * each.rounds:
            sys.exit(f"{each}: the command does not seat everyone as asked")
        print(f"seat {each}: {seconds:.1f} s (limit {COMMAND_SECONDS} s). {done.stderr.strip()}")
        slowest = max(slowest, seconds)
    return slowest <= COMMAND_SECONDS


def seconds_of_commands() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def large() -> bool:
    met = True
    for players, limit in LARGE_SECONDS.items():
        each = case(players, 4, 10)
        repeats, seconds, _spread = planned(each)
        print(
            f"{each}: {repeats} repeats in {seconds:.2f} s (limit {limit} s), "
            f"round by round {round_by_round(each)}"
        )
        met &= not repeats and seconds <= limit
    return swiss(case(1000, 4, 10)) and met


def swiss(each: Case) -> bool:
    """The slowest round of an event in which every table finishes in a random order."""
    dice, points, slowest = Random(1), Counter[int](), 0.0
    players, history = range(each.players), list[PastRound]()
    for _round in range(each.rounds):
        ranking = sorted(players, key=points.__getitem__, reverse=True)
        start = time.process_time()
        seating = seat_round(players, each.sizes, history, 0, ranking)
        slowest = max(slowest, time.process_time() - start)
        history.append(PastRound(seating.tables, seating.byes))
        for table in seating.tables:
            points.update(dict(zip(dice.sample(table, len(table)), range(len(table)), strict=True)))
    repeats = recount(each, history)
    print(
        f"Swiss {each}: {repeats} repeats, slowest round {slowest:.2f} s (limit {SWISS_SECONDS} s)"
    )
    return not repeats and slowest <= SWISS_SECONDS


def main() -> None:
    parts = {part.__name__: part for part in (peer, club, known, short, large, limits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    missed = [name for name in chosen if not parts[name]()]
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
