"""Whist schedules, in which each player partners every other once and opposes them twice.

Those need 4n or 4n + 1 players. For most other numbers there is the next best thing, in which
nobody has a partner twice, and each two are opponents once or twice.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, permutations, product
from math import gcd, prod
from pathlib import Path
from random import Random

from tournaments.seating.partners.tally import SEATS, pair, partnerships
from tournaments.seating.records import PastRound, Seating

FILE = Path(__file__).with_name("whist.jsonl")
MOST_PLAYERS = 41
_MOST_LINES_TRIED = 64


@dataclass(frozen=True)
class Starter:
    """A first round, as `scripts/whist_starters.py` found it. Adding to it gives the others.

    `group` has the moduli of the digits in which players are added. Of 4n players the last is
    outside the group and stays put. Of any other number, those from 0 up sit out.
    """

    players: int
    group: Sequence[int]
    tables: Sequence[Sequence[int]]

    @property
    def rounds(self) -> int:
        return prod(self.group)

    @property
    def resting(self) -> range:
        return range(self.players % SEATS)

    @property
    def steps(self) -> list[int]:
        """What is added for each round, in an order that has everyone sit out by turn."""
        count, stride = self.rounds, len(self.resting) or 1
        lap = count // gcd(count, stride)
        return [(index * stride + index // lap) % count for index in range(count)]

    def add(self, player: int, step: int) -> int:
        if player == self.rounds:
            return player
        total, unit = 0, 1
        for modulus in self.group:
            total += (player // unit + step // unit) % modulus * unit
            unit *= modulus
        return total

    def schedule(self, line: Sequence[int]) -> list[Seating]:
        """`line` has the players as they sit in the first round, then whoever sits it out."""
        order = [*(player for table in self.tables for player in table), *self.resting]
        name = dict(zip(order, line, strict=True))
        return [
            Seating(
                tuple(tuple(name[self.add(each, step)] for each in at) for at in self.tables),
                tuple(name[self.add(each, step)] for each in self.resting),
            )
            for step in self.steps
        ]


@cache
def starters() -> dict[int, Starter]:
    found = (Starter(**json.loads(line)) for line in FILE.read_text("ascii").splitlines())
    return {each.players: each for each in found}


def rest_of_whist(
    players: Sequence[int], history: Sequence[PastRound | Seating], rng: Random
) -> list[Seating]:
    """The unplayed rounds of a schedule that `history` has kept to, if there is one."""
    if (starter := starters().get(len(players))) is None:
        return []
    played = history[len(history) - len(history) % starter.rounds :]

    def shuffled(rounds: list[Seating]) -> list[Seating]:
        return rounds if len(starter.resting) > 1 else rng.sample(rounds, len(rounds))

    if not played:
        first, *later = starter.schedule(rng.sample(players, len(players)))
        return [first, *shuffled(later)]
    if any(sorted(chain(*each.tables, each.byes)) != sorted(players) for each in played):
        return []
    done = {_games(each) for each in played}
    for line in _first_lines(starter, played):
        left = [each for each in starter.schedule(line) if _games(each) not in done]
        if len(left) + len(played) == starter.rounds:
            return shuffled(left)
    return []


def _first_lines(starter: Starter, played: Sequence[PastRound | Seating]) -> Iterator[list[int]]:
    """The first round's tables may have been turned, to share out the seats. These turn them back.

    A way is given up once two partnerships of one round would belong to different ones.
    """
    first, *later = played
    if [len(table) for table in first.tables] != [SEATS] * len(starter.tables):
        return
    round_of = {
        each: index
        for index, seating in enumerate(starter.schedule(range(starter.players)))
        for table in seating.tables
        for each in partnerships(table)
    }
    paired = [[each for table in past.tables for each in partnerships(table)] for past in later]

    def extend(line: list[int]) -> Iterator[list[int]]:
        at = {player: index for index, player in enumerate(line)}
        for pairs in paired:
            if len({round_of[pair(at[a], at[b])] for a, b in pairs if a in at and b in at}) > 1:
                return
        if len(line) == SEATS * len(first.tables):
            yield from ([*line, *byes] for byes in permutations(first.byes))
            return
        table = first.tables[len(line) // SEATS]
        for start, way in product(range(SEATS), (1, -1)):
            yield from extend(line + [table[(start + way * n) % SEATS] for n in range(SEATS)])

    yield from islice(extend([]), _MOST_LINES_TRIED)


def _games(round_: PastRound | Seating) -> frozenset[object]:
    return frozenset(frozenset(partnerships(table)) for table in round_.tables)
