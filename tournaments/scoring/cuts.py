"""Who goes on from one stage to the next. A tie on the line is reported, never broken here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

Tiers = Sequence[Sequence[int]]
"""Players, best first. Those in one tier are level."""


@dataclass(frozen=True)
class Tie:
    """`players` are level, and only `places` of them can go on. Their order says nothing.

    With `for_order` they all go on, but where each is drawn depends on who is ahead.
    """

    players: tuple[int, ...]
    places: int
    table: int | None = None
    group: str | None = None
    for_order: bool = False


@dataclass
class Cut:
    """`through` is in seed order. `passed_over` would be in it too, but are absent."""

    through: list[int] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    passed_over: list[int] = field(default_factory=list)
    alternates: list[int] = field(default_factory=list)


def make_cut(
    ranking: Tiers,
    *,
    top: int | None = None,
    per_table: int | None = None,
    tables: Mapping[int, Tiers] | None = None,
    byes: Collection[int] = (),
    absent: Collection[int] = (),
    settled: Sequence[Tiers] = (),
) -> Cut:
    """`per_table` from each of `tables` and all `byes`, then the best of the rest up to `top`.

    `settled` holds earlier rulings on ties, oldest first.
    """
    cut, order = Cut(), [player for tier in ranking for player in tier]
    if per_table:
        finish = dict.fromkeys((player for player in byes if player not in absent), 0)
        cut.passed_over += [player for player in byes if player in absent]
        for number, tiers in (tables or {}).items():
            taken = _take(cut, settle(tiers, settled, absent), per_table, absent, number)
            finish |= {player: place for place, player in enumerate(taken, 1)}
        cut.through = sorted(
            (player for player in order if player in finish), key=finish.__getitem__
        )
    if top and not cut.ties:
        gone = {*cut.through, *cut.passed_over}
        rest = [[player for player in tier if player not in gone] for tier in ranking]
        cut.through += _take(cut, settle(rest, settled, absent), top - len(cut.through), absent)
    placed = {*cut.through, *absent}
    rest = [[player for player in tier if player not in placed] for tier in ranking]
    cut.alternates = [player for tier in settle(rest, settled, ()) for player in sorted(tier)]
    return cut


def _take(
    cut: Cut, tiers: Tiers, places: int, absent: Collection[int], table: int | None = None
) -> list[int]:
    taken: list[int] = []
    for tier in tiers:
        if (left := places - len(taken)) <= 0:
            break
        present = [player for player in tier if player not in absent]
        cut.passed_over += [player for player in tier if player in absent]
        if len(present) > left:
            cut.ties.append(Tie(tuple(sorted(present)), left, table))
            break
        taken += present
    return taken


def settle(tiers: Tiers, settled: Sequence[Tiers], absent: Collection[int]) -> Tiers:
    """A ruling splits a tier only if it named everyone present there."""
    for ruling in settled:
        rank = {player: index for index, tier in enumerate(ruling) for player in tier}
        rank = dict.fromkeys(absent, 0) | rank
        tiers = [part for tier in tiers for part in _split(tier, rank)]
    return tiers


def _split(tier: Sequence[int], rank: Mapping[int, int]) -> Tiers:
    if any(player not in rank for player in tier):
        return [tier]
    ordered = sorted(tier, key=rank.__getitem__)
    return [list(level) for _rank, level in groupby(ordered, key=rank.__getitem__)]
