"""Search one round. A large field is searched a few tables at a time, where there is trouble."""

from collections.abc import Sequence
from random import Random

from tournaments.seating.bounds import unavoidable_repeats
from tournaments.seating.layout import TableLayout
from tournaments.seating.pairing import pair_round
from tournaments.seating.records import Seating
from tournaments.seating.review import byes_out_of_turn, short_out_of_turn
from tournaments.seating.score import score
from tournaments.seating.search.aims import Aims
from tournaments.seating.search.effort import Effort
from tournaments.seating.search.whole import improve_whole

_WINDOW_PLAYERS = 64
_FEWEST_TABLES = 4
_SWEEPS = 6
_MOST_MATCHED = 300
PATIENCE = 400
_WINDOW_PATIENCE = 32


def improve_round(
    seating: Seating,
    layout: TableLayout,
    aims: Aims,
    rng: Random,
    effort: Effort,
    patience: int = PATIENCE,
) -> Seating:
    if not effort.left:
        return seating
    if not (_troubled(seating, aims) or aims.ranks or byes_out_of_turn(seating, aims.past)):
        return seating
    seating = _searched(seating, layout, aims, rng, effort.part(0.8), patience)
    past, rules = aims.past, layout.constraints
    can_match = layout.full == 2 and len(layout.players) <= _MOST_MATCHED and aims.avoids_rematches
    if can_match and effort.left and past.tables_with_rematches(seating.tables):
        effort.spend(len(layout.players) ** 2)
        matched = pair_round(layout, past, seating.players, {})
        if score([matched], past, rules).clashes < score([seating], past, rules).clashes:
            return _searched(matched, layout, aims, rng, effort, patience)
    return seating


def _searched(
    seating: Seating, layout: TableLayout, aims: Aims, rng: Random, effort: Effort, patience: int
) -> Seating:
    span = max(_WINDOW_PLAYERS // layout.full, _FEWEST_TABLES)
    if len(layout.players) <= 1.5 * span * layout.full:
        unavoidable = unavoidable_repeats(aims.past, [layout.split]) if aims.avoids_rematches else 0
        return improve_whole([seating], [layout], aims, rng, effort, patience, unavoidable)[0]
    for sweep in range(_SWEEPS):
        if not effort.left:
            break
        effort.spend(len(layout.players) * (1 + layout.full // 8))
        unfair_byes = [] if aims.ranks else byes_out_of_turn(seating, aims.past)
        troubled = _troubled(seating, aims)
        if not (troubled or unfair_byes):
            break
        # Trouble that outlasts some sweeps may need tables from further away.
        reach = span * (1 + sweep // 3)
        if aims.ranks:
            windows = _among_neighbours(seating, aims, troubled, reach, sweep)
        else:
            windows = _at_random(len(seating.tables), troubled, len(unfair_byes), reach, rng)
        seating = _sweep(seating, layout, aims, windows, unfair_byes, rng, effort.part(0.6))
    return seating


def _troubled(seating: Seating, aims: Aims) -> list[int]:
    unfair = set() if aims.ranks else set(short_out_of_turn(seating, aims.past))
    troubled = {
        index
        for index, table in enumerate(seating.tables)
        if aims.constraints.together(table) or not unfair.isdisjoint(table)
    }
    if aims.avoids_rematches:
        troubled.update(aims.past.tables_with_rematches(seating.tables))
    return sorted(troubled)


def _among_neighbours(
    seating: Seating, aims: Aims, troubled: list[int], span: int, sweep: int
) -> list[list[int]]:
    tables, ranks, wanted = seating.tables, aims.ranks, set(troubled)
    line = sorted(range(len(tables)), key=lambda index: min(map(ranks.__getitem__, tables[index])))
    starts = range(-(span // 2) * (sweep % 2), len(line), span)
    windows = (line[max(start, 0) : start + span] for start in starts)
    return [window for window in windows if not wanted.isdisjoint(window)]


def _at_random(
    tables: int, troubled: list[int], unfair_byes: int, span: int, rng: Random
) -> list[list[int]]:
    troubled, half = rng.sample(troubled, len(troubled)), span // 2
    return [
        sorted({*troubled[start : start + half], *rng.sample(range(tables), min(half, tables))})
        for start in range(0, max(len(troubled), unfair_byes), half)
    ]


def _sweep(
    seating: Seating,
    layout: TableLayout,
    aims: Aims,
    windows: Sequence[Sequence[int]],
    unfair_byes: list[int],
    rng: Random,
    effort: Effort,
) -> Seating:
    tables, unfair = list(seating.tables), set(unfair_byes)
    bench = [*unfair_byes, *(player for player in seating.byes if player not in unfair)]
    # In a ranked field, whoever has the bye is no neighbour to most windows.
    offered = 0 if aims.ranks and len(seating.tables) > len(windows[0]) else _WINDOW_PLAYERS // 4
    for done, window in enumerate(windows):
        if not effort.left:
            break
        resting, bench = bench[:offered], bench[offered:]
        part = Seating(
            [tables[at] for at in window], resting, [layout.numbers[at] for at in window]
        )
        share = effort.part(1 / (len(windows) - done))
        [part] = improve_whole([part], [layout], aims, rng, share, _WINDOW_PATIENCE)
        bench += part.byes
        for index, table in zip(window, part.tables, strict=True):
            tables[index] = table
    return Seating(tables, bench, layout.numbers)
