"""What counting alone shows to be unavoidable, whoever gets the byes."""

from collections import Counter
from collections.abc import Sequence
from heapq import heapify, heapreplace
from math import comb

from tournaments.seating.history import History

Split = tuple[int, ...]


def unavoidable_repeats(history: History, splits: Sequence[Sequence[int]]) -> int:
    """A lower bound on the repeats added by rounds with these table sizes."""
    shapes = Counter(tuple(sorted(split, reverse=True)) for split in splits if split)
    if not shapes:
        return 0
    players, strangers = len(history.players), history.strangers
    against_history = {
        shape: max(
            [
                _from_too_few_strangers(strangers, shape),
                *(_from_one_round(division, players, shape) for division in history.divisions),
            ]
        )
        for shape in shapes
    }
    return max(
        sum(against_history[shape] * rounds for shape, rounds in shapes.items()),
        _from_too_few_pairs(strangers, shapes),
        _from_the_first_round(players, shapes),
    )


def unavoidable_most_meetings(history: History, split: Sequence[int], rounds: int) -> int:
    """A lower bound on the most times that any pair will have met."""
    meetings = rounds * sum(comb(size, 2) for size in split)
    return max(history.most_meetings, -(-meetings // comb(len(history.players), 2)))


def _from_too_few_strangers(strangers: list[int], split: Split) -> int:
    """Whoever has more opponents than players left to meet must meet some again."""
    opponents = [size - 1 for size in split for _seat in range(size)]
    # The kindest case: most strangers at the largest tables, and byes for those with fewest.
    kindest = zip(opponents, sorted(strangers, reverse=True), strict=False)
    return (sum(max(need - have, 0) for need, have in kindest) + 1) // 2


def _from_too_few_pairs(strangers: list[int], shapes: Counter[Split]) -> int:
    """Nobody can meet more new people than they have strangers, or seats beside them."""
    meetings = sum(comb(size, 2) * rounds for shape, rounds in shapes.items() for size in shape)
    opponents = sum((shape[0] - 1) * rounds for shape, rounds in shapes.items())
    return max(meetings - sum(min(have, opponents) for have in strangers) // 2, 0)


def _from_the_first_round(players: int, shapes: Counter[Split]) -> int:
    """Any one round of the plan is history to the others: their order does not alter the total."""
    first = next(iter(shapes))
    return sum(
        _from_one_round(first, players, shape) * (rounds - (shape == first))
        for shape, rounds in shapes.items()
    )


def _from_one_round(groups: Split, players: int, split: Split) -> int:
    """Pigeonholes, both ways: an old table over the new tables, and a new one over the old."""
    # Someone who missed that round is a group of one.
    origins = max(len(groups) + players - sum(groups), 1)
    gathered = sum(_fewest_pairs(size, origins) * tables for size, tables in Counter(split).items())
    if max(groups, default=0) <= len(split):
        return gathered
    seated = _without_byes(groups, players - sum(split))
    return max(gathered, sum(_fewest_pairs(group, len(split)) for group in seated))


def _without_byes(groups: Sequence[int], byes: int) -> list[int]:
    """The groups after each bye has gone to the largest, where it saves the most."""
    heap = [-group for group in groups]
    heapify(heap)
    for _bye in range(min(byes, sum(groups))):
        heapreplace(heap, heap[0] + 1)
    return [-group for group in heap]


def _fewest_pairs(items: int, holes: int) -> int:
    each, fuller = divmod(items, holes)
    return holes * comb(each, 2) + fuller * each
