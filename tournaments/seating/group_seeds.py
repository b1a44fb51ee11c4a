"""Seeds for those who come out of groups, so that two from one group meet as late as possible."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil, comb
from random import Random
from typing import NamedTuple

from tournaments.seating.bracket import Graph

# The tables that a seed plays at if they keep winning, down to the final. Each is known by its
# position among the tables of its step, from the top of the draw.
Path = tuple[int, ...]
# In all the further starts together, so that a large field has few or none.
_SEEDS_TO_TRY = 400


class Qualifier(NamedTuple):
    """Those of one `pot`, such as the runners-up, have equal claims to their pot's seeds."""

    player: int
    group: int
    pot: int


def paths_in(graph: Graph) -> list[Path]:
    """By seed. In double elimination they end at the upper final."""
    onward: dict[str, Path] = {}
    paths: dict[int, Path] = {}
    main = [node for node in graph.nodes if node.section == "main"]
    for _step, nodes in groupby(reversed(main), lambda node: node.step):
        for position, node in enumerate(reversed([*nodes])):
            fed = graph.destination(node.key, 1)
            onward[node.key] = (position, *(onward.get(fed.key, ()) if fed else ()))
            paths |= {source.seed: onward[node.key] for source in node.sources if source.seed}
    return [paths[seed] for seed in sorted(paths)]


@lru_cache(maxsize=64)
def seeds_from_groups(
    qualifiers: tuple[Qualifier, ...], paths: tuple[Path, ...]
) -> tuple[int, ...]:
    """`qualifiers` come best first, pot by pot. `paths` has one for each seed, or none at all."""
    if len(set(paths)) < 2:
        return tuple(each.player for each in qualifiers)
    return tuple(each.player for each in crossed(qualifiers, paths) or _apart(qualifiers, paths))


def crossed(qualifiers: Sequence[Qualifier], paths: Sequence[Path]) -> list[Qualifier]:
    """A1–B2, C1–D2 | B1–A2, D1–C2, where two from each group fill a two-seat bracket exactly."""
    at = {(each.group, each.pot): each for each in qualifiers}
    groups = sorted({each.group for each in qualifiers})
    winners_tables = [path[0] for path in paths[: len(groups)]]
    if (
        at.keys() != {(group, pot) for group in groups for pot in (1, 2)}
        or {2 ** len(path) for path in paths} != {len(at), len(qualifiers)}
        or sorted(path[0] for path in paths) != sorted([*set(winners_tables)] * 2)
    ):
        return []
    from_the_top = [*range(0, len(groups), 2), *range(1, len(groups), 2)]
    winner_at = dict(zip(sorted(winners_tables), from_the_top, strict=True))
    return [at[groups[winner_at[table]], 1] for table in winners_tables] + [
        at[groups[winner_at[path[0]] ^ 1], 2] for path in paths[len(groups) :]
    ]


def _apart(qualifiers: Sequence[Qualifier], paths: Sequence[Path]) -> list[Qualifier]:
    """The first pot keeps its order, so that any byes go to the best of the winners.

    The others start in order of merit too. Only if that ends with two of a group meeting sooner
    than their number forces are some other starts tried, always the same ones.
    """
    pots = [[*pot] for _pot, pot in groupby(qualifiers, lambda each: each.pot)]
    best, dice = _Draw(qualifiers, paths).improved(), Random(0)
    for _start in range(_SEEDS_TO_TRY // len(qualifiers)):
        if best.is_even():
            break
        start = [*pots[0], *(each for pot in pots[1:] for each in dice.sample(pot, len(pot)))]
        best = min(best, _Draw(start, paths).improved(), key=_Draw.cost)
    return best.seeded


class _Draw:
    def __init__(self, seeded: Sequence[Qualifier], paths: Sequence[Path]) -> None:
        self.seeded = list(seeded)
        # Each table with its step, counted back from the final.
        self._tables = [set(enumerate(reversed(path))) for path in paths]
        # One meeting at an earlier step is worse than any number at later ones.
        self._weight = [len(seeded) ** (2 * step) for step in range(max(map(len, paths)))]
        self._present = Counter(at for seed in range(len(seeded)) for at in self._way(seed, seed))

    def _way(self, holder: int, seed: int) -> list[tuple[int, int, int]]:
        return [(self.seeded[holder].group, *table) for table in self._tables[seed]]

    def cost(self) -> int:
        return sum(self._weight[at[1]] * comb(count, 2) for at, count in self._present.items())

    def is_even(self) -> bool:
        """Whether no table has more of a group than an even share."""
        sizes = Counter(each.group for each in self.seeded)
        width = Counter(step for step, _table in set().union(*self._tables))
        return all(
            count <= ceil(sizes[group] / width[step])
            for (group, step, _table), count in self._present.items()
        )

    def improved(self) -> "_Draw":
        """Swap within a pot, as near in seed as will do, for as long as that puts a meeting off."""
        seeded = self.seeded
        by_pot = groupby(range(len(seeded)), lambda seed: seeded[seed].pot)
        pots = [[*seeds] for _pot, seeds in by_pot][1:]
        while sum(self._swap_best(seed, pot) for pot in pots for seed in pot):
            pass
        return self

    def _swap_best(self, one: int, pot: Sequence[int]) -> bool:
        seeded = self.seeded
        rivals = (other for other in pot if seeded[other].group != seeded[one].group)
        options = ((self._gain(one, o) + self._gain(o, one), -abs(one - o), o) for o in rivals)
        gain, _nearness, other = max(options, default=(0, 0, one))
        if gain > 0:
            self._present.subtract([*self._way(one, one), *self._way(other, other)])
            self._present.update([*self._way(one, other), *self._way(other, one)])
            seeded[one], seeded[other] = seeded[other], seeded[one]
        return gain > 0

    def _gain(self, old: int, new: int) -> int:
        """From moving the qualifier at one seed to another, as far as their own group goes."""
        group, saved = self.seeded[old].group, 0
        for step, table in self._tables[old] - self._tables[new]:
            saved += self._weight[step] * (self._present[group, step, table] - 1)
        for step, table in self._tables[new] - self._tables[old]:
            saved -= self._weight[step] * self._present[group, step, table]
        return saved
