"""Who goes up a division, and who goes down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

Move = Literal["up", "down", ""]


class Finisher(NamedTuple):
    """Two who have the same rank, or none, are tied only if their `figures` are equal too."""

    rank: int | None
    figures: object = None


def moves_between(divisions: Sequence[Sequence[Finisher]], up: int, down: int) -> list[list[Move]]:
    """For each division from the top, and each of its players from the best.

    A tie across a line goes the players' way: all of them go up, or none goes down. If `up` and
    `down` are equal, so are the numbers who move, even where a division has too few.
    """
    moves: list[list[Move]] = [[""] * len(each) for each in divisions]
    for index, (upper, lower) in enumerate(pairwise(divisions)):
        staying = [at for at, move in enumerate(moves[index]) if not move]
        keeps_its_winner = index == 0 and len(staying) > 1
        rising = min(up, sum(each.rank is not None for each in lower))
        falling = min(down, len(staying) - keeps_its_winner)
        if up == down and upper:
            rising = falling = min(rising, falling)
        for at, each in enumerate(lower):
            if each.rank and each.rank <= rising:
                moves[index + 1][at] = "up"
        safe = staying[: len(staying) - falling]
        for at in staying[len(safe) :]:
            if not safe or upper[at] != upper[safe[-1]]:
                moves[index][at] = "down"
    return moves
