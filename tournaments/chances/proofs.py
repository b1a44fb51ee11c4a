"""Who is through and who is out however the open tables end, and what the others need.

Blocks end independently. So the most players who can pass a mark is the sum of the most who can in
each block, and one sorted list answers that for every mark. Likewise the fewest who must.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from tournaments.chances.blocks import Block, Contestant, contestants_by_block
from tournaments.chances.boards import Board, divisors
from tournaments.chances.bounds import LEAST, MOST, NOWHERE, Bounds
from tournaments.chances.finishes import Ints
from tournaments.chances.needs import Conditions, Flags, Prospects, need_of
from tournaments.chances.records import Goal, Race, Verdict

# In a larger part there are too many rivals to look among for one whose result would settle it.
_MOST_SEARCHED = 500
_NO_FIGURES: Ints = np.zeros(0, dtype=np.int64)


def prove(race: Race, boards: Sequence[Board], goal: Goal) -> dict[int, Verdict]:
    """For all who are in a part and can end with a rank."""
    has_games = {
        player
        for board in boards
        for player, each in board.contenders.items()
        if each.competitor.ranked
        and each.games + race.undrawn.get(player, 0) >= race.scoring.min_games
    }
    part_of = {x: at for at, part in enumerate(goal.parts) for x in part.players if x in has_games}
    if goal.in_pots:
        # Those who are level in a group share a pot, so no count of rivals bounds a place.
        return dict.fromkeys(part_of, Verdict("open"))
    per_game = divisors(race, boards) if goal.total else {}
    compare = len(boards) == 1 or _groups_compare(race, boards, per_game)
    bounds = Bounds(race, boards, per_game if compare else {}, needs_a_game=goal.needs_a_game)
    blocks = _blocks(race, part_of, bounds)
    parts = [_Part(blocks[at], part.places) for at, part in enumerate(goal.parts)]
    return dict(_Prover(goal, parts, parts_compare=compare).verdicts())


def _groups_compare(
    race: Race, boards: Sequence[Board], per_game: Mapping[int, tuple[int, ...]]
) -> bool:
    """Whether the order across groups is sure to agree with the order within each."""
    if race.undrawn or "head_to_head" in race.scoring.rank_by:
        return False
    return all(len({*map(per_game.get, each.contenders)} - {None}) <= 1 for each in boards)


def _blocks(race: Race, part_of: Mapping[int, int], bounds: Bounds) -> dict[int, list[Block]]:
    """By part. Each bound becomes its rank among them all, and NOWHERE is 0."""
    listed = list(contestants_by_block(race.open, part_of))
    keys = {
        (each.player, end): [bounds.key(each.player, run, end) for run in each.runs]
        for block in listed
        for each in block
        for end in (LEAST, MOST)
    }
    # Equal bounds are mostly one object, and comparing those is far quicker than hashing fractions.
    distinct = {id(key): key for own in keys.values() for key in own}
    rank_of, rank, last = {}, 0, NOWHERE
    for identity, key in sorted(distinct.items(), key=lambda pair: pair[1]):
        rank, last = rank + (key != last), key
        rank_of[identity] = rank

    def ranked(members: Sequence[Contestant], end: int) -> Ints:
        ranks = (np.array([rank_of[id(key)] for key in keys[x.player, end]]) for x in members)
        return np.stack([own[x.picks] for own, x in zip(ranks, members, strict=True)], axis=1)

    blocks = defaultdict(list)
    for block in listed:
        for part in {part_of[each.player] for each in block}:
            members = [each for each in block if part_of[each.player] == part]
            blocks[part].append(Block(members, ranked(members, LEAST), ranked(members, MOST)))
    return blocks


def _passing(figures: Ints, marks: Ints) -> Ints:
    """How many of the sorted `figures` are above each mark."""
    return len(figures) - np.searchsorted(figures, marks, side="right")


class _Count:
    """How many of a part can, or must, pass a mark; and how many of its places they then fill."""

    def __init__(self, figures: Sequence[Ints], places: int) -> None:
        merged = np.sort(np.concatenate([_NO_FIGURES, *figures]))
        self.figures = merged[merged > 0]
        self.filled = min(places, len(self.figures))
        self.rest = self.figures[: len(self.figures) - self.filled]


class _Part:
    def __init__(self, blocks: Sequence[Block], places: int) -> None:
        self.blocks, self.places = blocks, places
        self.counts = {
            LEAST: _Count([block.at_least for block in blocks], places),
            MOST: _Count([block.at_most for block in blocks], places),
        }

    @cached_property
    def conditions(self) -> Conditions:
        is_small = len(self.counts[MOST].figures) <= _MOST_SEARCHED
        return Conditions(self.blocks if is_small else [])

    def ahead(self, block: Block, column: int, marks: Ints, end: int) -> Ints:
        """For each ending of a player's own block, the most or the fewest who pass its mark."""
        figures, bounds = (block.at_most, block.most) if end else (block.at_least, block.least)
        passes = bounds > marks[:, None]
        beside: Ints = passes.sum(axis=1) - passes[:, column]
        return _passing(self.counts[end].figures, marks) - _passing(figures, marks) + beside


class _Prover:
    def __init__(self, goal: Goal, parts: Sequence[_Part], *, parts_compare: bool) -> None:
        self._goal, self._parts, self._parts_compare = goal, parts, parts_compare
        self._total = goal.total - len(goal.granted)
        counts = {end: [part.counts[end] for part in parts] for end in (LEAST, MOST)}
        self._filled = {end: sum(each.filled for each in counts[end]) for end in counts}
        self._rest = {
            end: np.sort(np.concatenate([_NO_FIGURES, *(each.rest for each in counts[end])]))
            for end in counts
        }

    def verdicts(self) -> Iterator[tuple[int, Verdict]]:
        for part in self._parts:
            for block in part.blocks:
                for column, each in enumerate(block.contestants):
                    yield each.player, self._verdict(part, block, column)

    def _verdict(self, part: _Part, block: Block, column: int) -> Verdict:
        best, worst = block.most[:, column], block.least[:, column]
        lost: Flags = part.ahead(block, column, best, LEAST) >= self._room(part, best, LEAST)
        if lost.all():
            return Verdict("out")
        marks = np.maximum(worst - self._goal.ties_are_broken, 0)
        excess = part.ahead(block, column, marks, MOST) - self._room(part, marks, MOST) + 1
        excess[worst == 0] = np.iinfo(np.int32).max
        if (excess <= 0).all():
            return Verdict("through")
        return Verdict(
            "open", need_of(Prospects(block, column, marks, excess, lost), part.conditions)
        )

    def _room(self, part: _Part, marks: Ints, end: int) -> Ints | int:
        """The goal is reached if fewer than this are ahead in the player's own part."""
        if self._total <= 0:
            return part.places
        own, rest = part.counts[end], self._rest[end]
        passing: Ints | int = len(rest) - len(own.rest) if end == MOST else 0
        if self._parts_compare:
            passing = _passing(rest, marks) - _passing(own.rest, marks)
        taken = self._filled[end] - own.filled + passing
        room: Ints = np.maximum(part.places, self._total - taken)
        return room
