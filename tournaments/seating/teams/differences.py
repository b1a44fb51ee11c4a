"""A schedule for whole teams, from a difference family over the teams.

Member m of team t sits at table t + offsets[round][m], modulo the number of teams, in seat
m + round, modulo four. So a team fills the four seats in each round, and a player has each seat
once in four rounds. Two teams meet as often as their distance is a difference of one round's
offsets. That leaves sixteen numbers to find, however many teams there are.
"""

from collections import Counter
from itertools import combinations
from math import exp
from random import Random

TEAM_SIZE = 4

# A team's index, and a member's.
Member = tuple[int, int]
# By round, table and seat.
Schedule = list[list[list[Member]]]

_MOVES = 120_000
_MATES, _REMATCH, _TEMPERATURE = 8, 3, 0.3


def cyclic_schedule(teams: int, rounds: int, rng: Random) -> Schedule:
    """It keeps every rule if a bounded search finds offsets that do, and else is the best found."""
    return [
        [
            [((table - own[member]) % teams, member) for member in _by_seat(number)]
            for table in range(teams)
        ]
        for number, own in enumerate(_find_offsets(teams, rounds, rng))
    ]


def _by_seat(round_: int) -> list[int]:
    return [(seat - round_) % TEAM_SIZE for seat in range(TEAM_SIZE)]


def _find_offsets(teams: int, rounds: int, rng: Random) -> list[list[int]]:
    if teams < TEAM_SIZE:
        # Team-mates must meet, so this is only a start for the repair.
        return [[member % teams for member in rng.sample(range(4), 4)] for _round in range(rounds)]
    family = _Family(teams, [rng.sample(range(teams), TEAM_SIZE) for _round in range(rounds)])
    least, best = family.faults, [own.copy() for own in family.offsets]
    for _move in range(_MOVES):
        if not least:
            break
        own, member = rng.choice(family.offsets), rng.randrange(TEAM_SIZE)
        old, before = own[member], family.faults
        family.move(own, member, rng.randrange(teams))
        if family.faults > before and rng.random() > exp((before - family.faults) / _TEMPERATURE):
            family.move(own, member, old)
        elif family.faults < least:
            least, best = family.faults, [each.copy() for each in family.offsets]
    return best


class _Family:
    """`faults` is 0 when no team-mates meet, no players meet twice, and teams meet evenly."""

    def __init__(self, teams: int, offsets: list[list[int]]) -> None:
        self.offsets, self._teams = offsets, teams
        meetings = len(offsets) * TEAM_SIZE * (TEAM_SIZE - 1)
        self._fewest, self._most = meetings // (teams - 1), -(-meetings // (teams - 1))
        self._at_distance = [0] * teams
        self._pairs: Counter[tuple[int, int, int]] = Counter()
        self.faults = self._fewest * (teams // 2)
        for own in offsets:
            for one, other in combinations(range(TEAM_SIZE), 2):
                self._count(own, one, other, 1)

    def move(self, own: list[int], member: int, offset: int) -> None:
        others = [other for other in range(TEAM_SIZE) if other != member]
        for other in others:
            self._count(own, min(member, other), max(member, other), -1)
        own[member] = offset
        for other in others:
            self._count(own, min(member, other), max(member, other), 1)

    def _count(self, own: list[int], one: int, other: int, step: int) -> None:
        if not (difference := (own[one] - own[other]) % self._teams):
            self.faults += step * _MATES
            return
        pair = one, other, difference
        self.faults += step * _REMATCH * (self._pairs[pair] - (step < 0))
        self._pairs[pair] += step
        distance = min(difference, self._teams - difference)
        before = self._at_distance[distance]
        # Teams that are opposite each other meet twice for one difference.
        after = before + step * (2 if 2 * distance == self._teams else 1)
        self._at_distance[distance] = after
        self.faults += self._unevenness(after) - self._unevenness(before)

    def _unevenness(self, meetings: int) -> int:
        return max(self._fewest - meetings, meetings - self._most, 0)
