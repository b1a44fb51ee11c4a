"""Choosing among a sheet's readings, by trying each on its first rows."""

from collections.abc import Callable, Hashable, Iterable, Mapping

from tournaments.files.grid import Cell, as_text
from tournaments.files.numbers import is_number
from tournaments.files.options import Ambiguous
from tournaments.files.plays.guessing.cross_tables import cross_table_readings
from tournaments.files.plays.guessing.labels import (
    people_in_rows,
    play_labels,
)
from tournaments.files.plays.guessing.play_rows import play_row_readings
from tournaments.files.plays.guessing.player_lists import player_list_readings
from tournaments.files.plays.guessing.questions import confirmation, which_reading
from tournaments.files.plays.guessing.readings import MARGIN, Reading, likeliest
from tournaments.files.plays.guessing.score_grids import (
    play_column_readings,
    player_column_readings,
)
from tournaments.files.plays.guessing.seat_rows import seat_row_readings
from tournaments.files.plays.guessing.trials import Trial, try_reading, winners_differ
from tournaments.files.plays.roles import (
    EXPORTED_COLUMNS,
    ROLES,
    ColumnMap,
    KnownNames,
    PlayOptions,
    Role,
    Shape,
)
from tournaments.files.plays.sheet import Sheet

# A reading with less than this in its favour is put to the organiser even if it has no rival.
_CONVINCING = 2.5
_MOST_OF_A_LAYOUT = 5
_MOST_OFFERED = 4


_PROPOSERS: Mapping[Shape, Callable[[Sheet, KnownNames], Iterable[Reading]]] = {
    Shape.CROSS_TABLE: cross_table_readings,
    Shape.ROW_PER_PLAY: play_row_readings,
    Shape.ROW_PER_SEAT: seat_row_readings,
    Shape.COLUMN_PER_PLAYER: player_column_readings,
    Shape.COLUMN_PER_PLAY: play_column_readings,
    Shape.PLAYERS: player_list_readings,
}


def guess_columns(
    sheet: Sheet, options: PlayOptions, known: KnownNames
) -> tuple[ColumnMap, Ambiguous | None]:
    """The likeliest reading, and a question if another is as plausible and has other winners."""
    # Its first rows may have no sides or outcomes by which to judge those columns.
    if options.layout in (None, Shape.ROW_PER_SEAT) and [*sheet.headings] == [*EXPORTED_COLUMNS]:
        return ColumnMap(Shape.ROW_PER_SEAT, list(EXPORTED_COLUMNS.values())), None
    trials: list[Trial] = []
    for prior, columns in _proposals(sheet, options.layout, known):
        # A trial can only take weight away.
        if any(trial.winners is not None and trial.weight >= prior + MARGIN for trial in trials):
            break
        trials.append(try_reading(sheet, columns, prior, options))
    if not trials:
        return _unread(sheet, options.layout or Shape.ROW_PER_SEAT, known), None
    best, *others = sorted(trials, key=lambda trial: -trial.weight)
    if best.winners is None:
        return best.columns, None
    rivals = [best]
    for trial in others:
        is_close = trial.winners is not None and trial.weight > best.weight - MARGIN
        if is_close and all(winners_differ(trial, rival) for rival in rivals):
            rivals.append(trial)
    if rivals[1:]:
        return best.columns, which_reading(sheet, rivals[:_MOST_OFFERED])
    # Bare names can only be a list of players, but names with figures may be results.
    may_matter = best.winners or any(c.share(_has_a_number) > 0.25 for c in sheet.columns)
    is_weak = may_matter and best.prior < _CONVINCING
    return best.columns, confirmation(sheet, best) if is_weak else None


def _proposals(
    sheet: Sheet, layout: Shape | None, known: KnownNames
) -> list[tuple[float, ColumnMap]]:
    """Each different one with its weight, the likeliest first."""
    proposed: dict[Hashable, tuple[float, ColumnMap]] = {}
    for shape, propose in _PROPOSERS.items() if sheet.columns[0].cells else ():
        readings = propose(sheet, known) if layout in (None, shape) else ()
        for reading in likeliest(readings, _MOST_OF_A_LAYOUT):
            columns = _column_map(sheet, shape, reading)
            proposed.setdefault((shape, *columns.roles), (reading.weight, columns))
    return sorted(proposed.values(), key=lambda each: -each[0])


def _has_a_number(cell: Cell) -> bool:
    return any(map(is_number, as_text(cell).split()[:10]))


def _column_map(sheet: Sheet, shape: Shape, reading: Reading) -> ColumnMap:
    roles = (reading.roles.get(column, Role.UNUSED) for column in sheet.columns)
    reasons = {column.index: reason for column, reason in reading.reasons.items() if reason}
    return ColumnMap(shape, [r if r in ROLES[shape] else Role.UNUSED for r in roles], reasons)


def _unread(sheet: Sheet, shape: Shape, known: KnownNames) -> ColumnMap:
    """As much as is plain, for the organiser to finish."""
    reading = play_labels(sheet, known)
    if shape != Shape.COLUMN_PER_PLAYER:
        others = [column for column in sheet.columns if column not in reading.roles]
        reading = sum(people_in_rows(others, known)[:1], reading)
    if shape == Shape.COLUMN_PER_PLAY:
        figures = [c for c in sheet.columns if c.holds_numbers and c not in reading.roles]
        reading += Reading(0, dict.fromkeys(figures, Role.SCORE))
    return _column_map(sheet, shape, reading)
