"""Mending the rounds to come by swapping players, with the rounds that were played frozen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import ceil, comb, exp
from random import Random

from tournaments.seating.constraints import Constraints
from tournaments.seating.records import PastRound, Progress, Seating
from tournaments.seating.teams.differences import TEAM_SIZE

# What each broken rule costs, where one meeting of two teams too many or too few costs 1.
_MATES, _KEPT_APART, _TEAMS_SEAT, _OWN_SEAT, _REMATCH = 400, 200, 36, 30, 6
_MOVES_PER_SEAT, _MOST_MOVES = 600, 90_000
# A cool pass keeps what is sound in the draft. A warm one gets out of its corners.
_PASSES = ((0.5, 0.12), (2.0, 0.12))

# A round's index, and two of its players.
Swap = tuple[int, int, int]


class Board:
    """A plan with a running count of its `faults`, which is 0 if it keeps every rule."""

    def __init__(
        self,
        plan: Sequence[Seating],
        history: Sequence[PastRound],
        team_of: Mapping[int, int],
        rules: Constraints,
    ) -> None:
        """`team_of` has those who have left too, since their games still count for their teams."""
        self._drafted, self._team_of, self._rules = plan, team_of, rules
        self._tables = [[list(table) for table in seating.tables] for seating in plan]
        self._places = [
            {player: (table, seat) for table in tables for seat, player in enumerate(table)}
            for tables in self._tables
        ]
        self._turns = ceil((len(history) + len(plan)) / TEAM_SIZE)
        self._met: Counter[tuple[int, int]] = Counter()
        self._teams_met: Counter[tuple[int, int]] = Counter()
        self._had: Counter[tuple[int, int]] = Counter()
        self._filled: Counter[tuple[int, int, int]] = Counter()
        self._count_history(history)
        for index, tables in enumerate(self._tables):
            for table in tables:
                for seat, player in enumerate(table):
                    self._sit(index, seat, player, table[:seat], 1)

    def _count_history(self, history: Sequence[PastRound]) -> None:
        teams = {self._team_of[player] for places in self._places for player in places}
        for table in (table for past in history for table in past.tables):
            self._had.update((player, seat) for seat, player in enumerate(table))
            self._met.update(combinations(sorted(table), 2))
            here = sorted(team for player in table if (team := self._team_of.get(player)) in teams)
            self._teams_met.update((a, b) for a, b in combinations(here, 2) if a != b)
        to_come = sum(comb(len(table), 2) for tables in self._tables for table in tables)
        meetings, pairs = self._teams_met.total() + to_come, max(comb(len(teams), 2), 1)
        self._fewest, self._most = meetings // pairs, -(-meetings // pairs)
        owed = [max(self._fewest - times, 0) for times in self._teams_met.values()]
        strangers = pairs - len(owed)
        self.faults = sum(comb(n + 1, 2) for n in owed) + strangers * comb(self._fewest + 1, 2)

    def _sit(self, index: int, seat: int, player: int, others: Sequence[int], step: int) -> None:
        """Count a player in or, with a `step` of -1, out."""
        team, out, groups = self._team_of[player], step < 0, self._rules.groups_of
        cost = _TEAMS_SEAT * (self._filled[index, team, seat] - out)
        cost += _OWN_SEAT * max(self._had[player, seat] - out - self._turns + 1, 0)
        self._filled[index, team, seat] += step
        self._had[player, seat] += step
        for other in others:
            pair = (player, other) if player < other else (other, player)
            cost += _REMATCH * (self._met[pair] - out)
            self._met[pair] += step
            if (theirs := self._team_of[other]) == team:
                cost += _MATES
                continue
            if player in groups and not groups[player].isdisjoint(groups.get(other, ())):
                cost += _KEPT_APART
            pair = (team, theirs) if team < theirs else (theirs, team)
            times = self._teams_met[pair] - out
            self._teams_met[pair] += step
            if times < self._fewest:
                cost += times - self._fewest
            elif times >= self._most:
                cost += times - self._most + 1
        self.faults += step * cost

    def _swap(self, index: int, one: int, other: int) -> None:
        places = self._places[index]
        (here, near), (there, far) = places[one], places[other]
        beside_one = [each for each in here if each not in (one, other)]
        beside_other = [each for each in there if each not in (one, other)]
        self._sit(index, near, one, beside_one, -1)
        self._sit(index, far, other, beside_other, -1)
        self._sit(index, near, other, beside_one, 1)
        self._sit(index, far, one, beside_other, 1)
        here[near], there[far] = other, one
        places[one], places[other] = places[other], places[one]

    def _is_allowed(self, swap: Swap) -> bool:
        index, one, other = swap
        places, rules = self._places[index], self._rules
        if one == other or one not in places or other not in places:
            return False
        if not index and (one in rules.locked_seats or other in rules.locked_seats):
            return False
        is_fixed = one in rules.fixed_tables or other in rules.fixed_tables
        return not is_fixed or places[one][0] is places[other][0]

    def _propose(self, members: Mapping[int, list[int]], rng: Random) -> list[Swap]:
        index = rng.randrange(len(self._tables))
        tables, kind = self._tables[index], rng.random()
        here, there = rng.choice(tables), rng.choice(tables)
        one = here[seat := rng.randrange(len(here))]
        if kind < 0.7 and seat < len(there):
            # Nobody's seat changes, only their company.
            return [(index, one, there[seat])]
        if kind < 0.9:
            # The teams' tables stay. A second swap may give the two their missing seats back.
            mate = rng.choice(members[self._team_of[one]])
            return [(each, one, mate) for each in {index, rng.randrange(len(self._tables))}]
        return [(index, one, rng.choice(here if kind < 0.95 else there))]

    @property
    def plan(self) -> list[Seating]:
        return [
            replace(seating, tables=tuple(map(tuple, tables)))
            for seating, tables in zip(self._drafted, self._tables, strict=True)
        ]

    def repaired(self, rng: Random, progress: Progress | None = None) -> list[Seating]:
        """The best plan that a fixed number of moves finds, which is this one if none is better."""
        members: dict[int, list[int]] = {}
        for player, team in self._team_of.items():
            if any(player in places for places in self._places):
                members.setdefault(team, []).append(player)
        moves = min(_MOVES_PER_SEAT * sum(map(len, self._places)), _MOST_MOVES) // len(_PASSES)
        least, best = self.faults, self.plan
        for done, (warm, cool) in enumerate(_PASSES):
            for move in range(moves):
                if not least:
                    return best
                if progress and not move % 2000:
                    progress((done + move / moves) / len(_PASSES))
                self._try(self._propose(members, rng), warm * (cool / warm) ** (move / moves), rng)
                if self.faults < least:
                    least, best = self.faults, self.plan
        return best

    def _try(self, swaps: Sequence[Swap], temperature: float, rng: Random) -> None:
        if not all(map(self._is_allowed, swaps)):
            return
        before = self.faults
        for swap in swaps:
            self._swap(*swap)
        if self.faults > before and rng.random() > exp((before - self.faults) / temperature):
            for swap in swaps:
                self._swap(*swap)
