"""Seeds for those who come out of groups, so that two from one group meet as late as possible."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# The tables that a seed plays at if they keep winning, down to the final. Each is known by its
# position among the tables of its step, from the top of the draw.
Path = tuple[int, ...]


class Qualifier(NamedTuple):
    """Those of one `pot`, such as the runners-up, have equal claims to their pot's seeds."""

    player: int
    group: int
    pot: int


@lru_cache(maxsize=64)
def seeds_from_groups(
    qualifiers: tuple[Qualifier, ...], paths: tuple[Path, ...]
) -> tuple[int, ...]:
    """`qualifiers` come best first, pot by pot. `paths` has one for each seed, or none at all."""
    if len(set(paths)) < 2:
        return tuple(each.player for each in qualifiers)
    return tuple(each.player for each in _crossed(qualifiers, paths) or _apart(qualifiers, paths))


def _crossed(qualifiers: Sequence[Qualifier], paths: Sequence[Path]) -> list[Qualifier]:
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
    """Swap within a pot, as near in seed as will do, for as long as that puts a meeting off.

    The first pot keeps its order, so that any byes go to the best of the winners.
    """
    seeded = list(qualifiers)
    tables = [list(enumerate(reversed(path))) for path in paths]
    # One meeting at an earlier step is worse than any number at later ones.
    weight = [len(seeded) ** (2 * step) for step in range(max(map(len, paths)))]
    present = Counter(
        (each.group, *table) for each, on in zip(seeded, tables, strict=True) for table in on
    )

    def gain(one: int, other: int) -> int:
        """From moving the qualifier at seed `one` to seed `other`, as far as their group goes."""
        group, saved = seeded[one].group, 0
        for step, table in {*tables[one]} - {*tables[other]}:
            saved += weight[step] * (present[group, step, table] - 1)
        for step, table in {*tables[other]} - {*tables[one]}:
            saved -= weight[step] * present[group, step, table]
        return saved

    pots: dict[int, list[int]] = {}
    for seed, each in enumerate(seeded):
        pots.setdefault(each.pot, []).append(seed)
    movable = [(seed, seeds) for seeds in [*pots.values()][1:] for seed in seeds]
    swapped = True
    while swapped:
        swapped = False
        for one, pot in movable:
            rivals = (other for other in pot if seeded[other].group != seeded[one].group)
            options = ((gain(one, o) + gain(o, one), -abs(one - o), o) for o in rivals)
            best, _nearness, other = max(options, default=(0, 0, one))
            if best > 0:
                for old, new in ((one, other), (other, one)):
                    present.subtract((seeded[old].group, *table) for table in tables[old])
                    present.update((seeded[old].group, *table) for table in tables[new])
                seeded[one], seeded[other], swapped = seeded[other], seeded[one], True
    return seeded
