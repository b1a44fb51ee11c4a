"""How well ratings predict a real club's next winner, beside plain Elo and chance.

Run: python -m benchmarks.predictions
"""

import csv
import math
import os
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from tournaments.leagues.ratings.skill import NEWCOMER, Skill, rate, win_chances
from tournaments.scoring import Line, Scoring, decide_places

ELO_K = 32
# The players at a table, and their places.
Table = tuple[list[str], list[int]]


def read_tables(path: Path) -> Iterator[Table]:
    with path.open(encoding="utf-8", newline="") as file:
        for _round, group in groupby(csv.DictReader(file), key=lambda row: row["round"]):
            rows = list(group)
            lines = [
                Line(seat, Decimal(row["score"]), winner=bool(row["winner"]))
                for seat, row in enumerate(rows)
            ]
            places = [place or len(rows) for place in decide_places(lines, Scoring())]
            yield [row["player"] for row in rows], places


def by_ratings(tables: Sequence[Table]) -> Iterator[list[float]]:
    skills: dict[str, Skill] = defaultdict(lambda: NEWCOMER)
    for players, places in tables:
        before = [skills[player] for player in players]
        yield win_chances(before)
        skills.update(zip(players, rate(before, places), strict=True))


def by_elo(tables: Sequence[Table]) -> Iterator[list[float]]:
    """A table counts as every pair in it, with K shared among a player's opponents."""
    elo: dict[str, float] = defaultdict(float)
    for players, places in tables:
        strengths = [10 ** (elo[player] / 400) for player in players]
        yield [strength / sum(strengths) for strength in strengths]
        for player, place, strength in zip(players, places, strengths, strict=True):
            surprise = sum(
                (place < other) + (place == other) / 2 - strength / (strength + theirs)
                for other, theirs in zip(places, strengths, strict=True)
            )
            elo[player] += ELO_K * surprise / (len(players) - 1)


def by_chance(tables: Sequence[Table]) -> Iterator[list[float]]:
    return ([1 / len(players)] * len(players) for players, _places in tables)


def main() -> None:
    shared = os.environ.get("ROUNDHOUSE_SHARED_DATA", "../shared/data")
    path = Path(shared) / "imports/catan-club-plays.csv"
    if not path.exists():
        raise SystemExit("ROUNDHOUSE_SHARED_DATA does not lead to the Catan club's plays.")
    tables = list(read_tables(path))
    print(f"Predicting each of {len(tables)} games from those before it (± a standard error)")
    for name, predict in (("Ratings", by_ratings), ("Elo", by_elo), ("Chance", by_chance)):
        hits, losses = [], []
        for chances, (_players, places) in zip(predict(tables), tables, strict=True):
            seats = list(zip(chances, places, strict=True))
            hits.append(statistics.mean(p == 1 for chance, p in seats if chance == max(chances)))
            losses.append(-math.log(sum(chance for chance, place in seats if place == 1)))
        error = [statistics.stdev(each) / math.sqrt(len(tables)) for each in (hits, losses)]
        print(f"{name:<8} favourite wins {statistics.mean(hits):.1%} ± {error[0]:.1%}", end="")
        print(f"   log loss {statistics.mean(losses):.3f} ± {error[1]:.3f}")


if __name__ == "__main__":
    main()
