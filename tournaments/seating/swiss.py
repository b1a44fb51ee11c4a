"""Swiss rounds for any table size: neighbours in the standings sit together."""

from collections.abc import Sequence
from itertools import accumulate, combinations, islice, pairwise
from math import comb
from random import Random

from tournaments.seating.bounds import unavoidable_most_meetings
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.records import Seating
from tournaments.seating.score import score
from tournaments.seating.search.aims import Swiss
from tournaments.seating.search.effort import Effort
from tournaments.seating.search.windows import improve_round
from tournaments.seating.seeded import numbered_to_suit, with_held_players

_CUTS_TRIED = 40
_PAIRS_SCORED = 100_000
_MOST_SCORED = 300


def swiss_round(
    layout: TableLayout,
    past: History,
    line: list[int],
    closeness_first: bool,
    rng: Random,
    effort: Effort,
) -> Seating:
    """`line` is everyone, best first."""
    locks = layout.constraints.locked_seats
    queue = [player for player in past.bye_queue(reversed(line)) if player not in locks]
    turns = {player: turn for turn, player in enumerate([*queue, *locks])}
    floor = unavoidable_most_meetings(past, layout.split, 1)

    def improved(seating: Seating, share: float) -> Seating:
        standing = _standing(line, seating.byes)
        aims = Swiss(past, layout.constraints, floor, standing, turns, closeness_first)
        return improve_round(seating, layout, aims, rng, effort.part(share))

    cuts = _cuts(layout, rng)
    if closeness_first:
        ideal = _freshest_cut(line, queue, cuts, layout, past)
    else:
        ideal = _fairest_cut(line, queue[: layout.byes], cuts, past)
    standing = _standing(line, ideal.byes)
    start = with_held_players(numbered_to_suit(ideal, standing, layout), standing, layout)
    seating = improved(start, 0.8)
    if set(seating.byes) != set(start.byes):
        seating = improved(seating, 1)
    leaders_first = sorted(seating.tables, key=lambda table: min(map(standing.__getitem__, table)))
    return layout.fit(Seating(leaders_first, seating.byes))


def _standing(line: Sequence[int], byes: Sequence[int]) -> dict[int, int]:
    """How many seated players stand above each player."""
    benched = set(byes)
    above = accumulate((player not in benched for player in line), initial=0)
    return dict(zip(line, above, strict=False))


def _cuts(layout: TableLayout, rng: Random) -> list[list[int]]:
    """Orders for the table sizes, all as close as each other. The first has the short ones last."""
    split, tables = layout.split, range(len(layout.split))
    full = split.count(layout.full)
    if comb(len(split), full) > _CUTS_TRIED:
        return [split, *(rng.sample(split, len(split)) for _try in range(_CUTS_TRIED))]
    choices = map(set, combinations(tables, full))
    return [[layout.full - (table not in chosen) for table in tables] for chosen in choices]


def _fairest_cut(line: list[int], byes: list[int], cuts: list[list[int]], past: History) -> Seating:
    benched, full = set(byes), max(cuts[0])
    seated = [player for player in line if player not in benched]
    had = [0, *accumulate(past.short_tables[player] for player in seated)]

    def short_tables_had(sizes: list[int]) -> int:
        spans = pairwise([0, *accumulate(sizes)])
        return sum(had[end] - had[start] for start, end in spans if end - start < full)

    return Seating(cut(seated, min(cuts, key=short_tables_had)), byes)


def _freshest_cut(
    line: list[int], queue: list[int], cuts: list[list[int]], layout: TableLayout, past: History
) -> Seating:
    """With closeness first, only the choice of byes and of short tables can avoid a rematch."""
    affordable = min(_PAIRS_SCORED // (len(line) * (layout.full + len(past.rounds))), _MOST_SCORED)
    options = (
        _fairest_cut(line, list(byes), [sizes], past)
        for byes in combinations(queue, layout.byes)
        for sizes in cuts
    )
    return min(
        [_fairest_cut(line, queue[: layout.byes], cuts, past), *islice(options, affordable)],
        key=lambda seating: score([seating], past, layout.constraints),
    )
