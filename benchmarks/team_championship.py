"""Team championships of four rounds, with every rule counted again here from the tables alone.

Run: python -m benchmarks.team_championship [TEAMS]... [--seeds N] [--changes]. Times are CPU
seconds. It fails if any of 8 to 40 teams breaks a rule or takes more than 10 seconds.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tournaments.seating import PastRound, Seating, TableSizes
from tournaments.seating.draws import Draw
from tournaments.seating.teams.planner import plan_teams

PROMISED, SECONDS, SIZES = range(8, 41), 10, TableSizes(3, 4)


class Count(NamedTuple):
    mates_meet: int
    seats_doubled_in_a_team: int
    seats_repeated: int
    rematches: int
    fewest_meetings: int
    most_meetings: int

    def keeps_the_rules(self, teams: int) -> bool:
        share = 48 / (teams - 1)
        return not any(self[:4]) and share - 1 < self[4] <= self[5] < share + 1


def recount(rounds: Sequence[Seating | PastRound]) -> Count:
    """A player's team is their number over ten. Meetings are those of the last round's teams."""
    seats = [
        (number, seat, player)
        for number, each in enumerate(rounds)
        for table in each.tables
        for seat, player in enumerate(table)
    ]
    pairs = [pair for each in rounds for at in each.tables for pair in combinations(sorted(at), 2)]
    met = Counter((a // 10, b // 10) for a, b in pairs)
    teams = sorted({player // 10 for table in rounds[-1].tables for player in table})
    times = [met[pair] for pair in combinations(teams, 2)]
    return Count(
        sum(a // 10 == b // 10 for a, b in pairs),
        len(seats) - len({(number, seat, player // 10) for number, seat, player in seats}),
        len(seats) - len({(seat, player) for _number, seat, player in seats}),
        len(pairs) - len(set(pairs)),
        min(times),
        max(times),
    )


def field(teams: int) -> list[int]:
    return [10 * team + member for team in range(teams) for member in range(4)]


def timed(draw: Draw, everyone: Sequence[int]) -> tuple[Sequence[Seating], float]:
    start = time.process_time()
    drawn = plan_teams(draw, {player: player // 10 for player in everyone}, draw.seed)
    return drawn.plan, time.process_time() - start


def whole(teams: int, seeds: int) -> bool:
    players = field(teams)
    runs = [timed(Draw(players, SIZES, seed, rounds_left=4), players) for seed in range(seeds)]
    counts, slowest = [recount(plan) for plan, _took in runs], max(took for _plan, took in runs)
    kept = sum(count.keeps_the_rules(teams) for count in counts)
    print(f"{teams} teams: {kept} of {seeds} keep every rule, in {slowest:.2f} s. {max(counts)}")
    return teams not in PROMISED or (kept == seeds and slowest <= SECONDS)


def after_changes(teams: int) -> None:
    """Each happens after the first round."""
    players = field(teams)
    first, *rest = timed(Draw(players, SIZES, 0, rounds_left=4), players)[0]
    changes = {"substitute": [4, *players[1:]], "drop": players[1:], "withdrawal": players[4:]}
    for name, left in changes.items():
        draw = Draw(left, SIZES, 0, [PastRound(first.tables)], rounds_left=3, planned=rest)
        plan, took = timed(draw, [*players, 4])
        print(f"{teams} teams, after a {name}: {took:.2f} s. {recount([first, *plan])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teams", type=int, nargs="*", default=PROMISED)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--changes", action="store_true", help="plan again mid-way instead")
    asked = parser.parse_args()
    if asked.changes:
        for count in asked.teams:
            after_changes(count)
    else:
        met = [whole(count, asked.seeds) for count in asked.teams]
        sys.exit(not all(met))
