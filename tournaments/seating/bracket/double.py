"""Double elimination, at two seats."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from tournaments.seating.bracket.graph import FINAL, Graph, Node, Source
from tournaments.seating.bracket.single import single_elimination
from tournaments.seating.sizes import TableSizes

_PAIRS = TableSizes(2, 2)
# None stands for the loser of a bye.
Arrivals = Sequence[Source | None]


@lru_cache(maxsize=64)
def double_elimination(players: int, *, replay_final: bool = True) -> Graph:
    if players < 2:
        return Graph(players, ())
    upper = single_elimination(players, _PAIRS)
    steps = (players - 1).bit_length()
    # The lower bracket is laid out for a full field, and then loses the tables that byes empty.
    full = single_elimination(2**steps, _PAIRS).nodes
    first, *later = (
        [_loser(upper, node) for node in full if node.step == step] for step in range(1, steps + 1)
    )
    lower = _LowerBracket(2 * len(later))
    left: Arrivals = first
    for drop, losers in enumerate(later, 1):
        left = lower.play(zip(left[::2], left[1::2], strict=True))
        left = lower.play(zip(_crossed(losers, drop), left, strict=True))
    finalists = Source(table=FINAL, place=1), *filter(None, left)
    finals = [Node("final", "final", 1, 0, finalists)]
    if replay_final:
        again = Source(table="final", place=1), Source(table="final", place=2)
        finals.append(Node("replay", "replay", 1, 0, again))
    before = (replace(node, to_final=node.to_final + 1) for node in upper.nodes)
    return Graph(players, (*before, *lower.nodes, *finals))


def _loser(upper: Graph, node: Node) -> Source | None:
    return Source(table=node.key, place=2) if node.key in upper.by_key else None


def _crossed(losers: Arrivals, drop: int) -> Arrivals:
    """Each drop lands as far as it can from all those before it, which puts off rematches.

    The first changes halves, the second quarters, the third both, and so on: the bits of `drop`,
    read backwards, say which.
    """
    bits = (len(losers) - 1).bit_length()
    swaps = sum(1 << (bits - 1 - bit) for bit in range(bits) if drop >> bit & 1)
    return [losers[index ^ swaps] for index in range(len(losers))]


class _LowerBracket:
    def __init__(self, steps: int) -> None:
        self.nodes: list[Node] = []
        self._to_final = steps

    def play(self, pairs: Iterable[tuple[Source | None, Source | None]]) -> Arrivals:
        """Add a step, and return who comes out of it."""
        step, winners = self.nodes[-1].step + 1 if self.nodes else 1, []
        for index, (one, other) in enumerate(pairs, 1):
            if one and other:
                key = f"lower-{self._to_final}-{index}"
                self.nodes.append(Node(key, "lower", step, self._to_final, (one, other)))
            winners.append(Source(table=key, place=1) if one and other else one or other)
        self._to_final -= 1
        return winners
