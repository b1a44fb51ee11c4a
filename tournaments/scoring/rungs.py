"""A challenge ladder's order, replayed from all that has happened on it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple


class Joins(NamedTuple):
    player: int


class Leaves(NamedTuple):
    player: int


class Placed(NamedTuple):
    """By hand. The others make room, and keep their order."""

    player: int
    rung: int


class Wins(NamedTuple):
    """`player` made the challenge. With `swaps` the two change rungs, and nobody else moves."""

    player: int
    defender: int
    swaps: bool = False


Happening = Joins | Leaves | Placed | Wins


class Move(NamedTuple):
    """One player's rung before and after. The top one is 1."""

    before: int
    after: int


class Replay(NamedTuple):
    """`moves` are by the position in the history of what was placed or won, if it moved anyone."""

    order: list[int]
    moves: dict[int, Move]


def replay(history: Iterable[Happening]) -> Replay:
    """What concerns someone who is not on the ladder at that point changes nothing."""
    order: list[int] = []
    present: set[int] = set()
    moves: dict[int, Move] = {}
    for position, happening in enumerate(history):
        move = None
        match happening:
            case Joins(player) if player not in present:
                order.append(player)
                present.add(player)
            case Leaves(player) if player in present:
                order.remove(player)
                present.remove(player)
            case Placed(player, rung) if player in present:
                move = _shift(order, order.index(player), min(max(rung, 1), len(order)) - 1)
            case Wins(player, defender, swaps) if {player, defender} <= present:
                start, end = order.index(player), order.index(defender)
                # After a correction, the winner may be the higher already.
                if end < start:
                    move = (_swap if swaps else _shift)(order, start, end)
        if move and move.before != move.after:
            moves[position] = move
    return Replay(order, moves)


def _shift(order: list[int], start: int, end: int) -> Move:
    order.insert(end, order.pop(start))
    return Move(start + 1, end + 1)


def _swap(order: list[int], start: int, end: int) -> Move:
    order[start], order[end] = order[end], order[start]
    return Move(start + 1, end + 1)


def in_reach(order: Sequence[int], rung: int, reach: int, away: Collection[int]) -> list[int]:
    """Those above `rung` who can be challenged from it, highest first.

    Players who are away take up none of the reach, or a few of them would bar the way up.
    """
    above = (order[index] for index in range(rung - 2, -1, -1))
    return list(islice((player for player in above if player not in away), reach))[::-1]
