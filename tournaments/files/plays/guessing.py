"""A first guess at a spreadsheet's shape and columns, for a person to check."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from tournaments.common.text import name_key, number_readings
from tournaments.files.cells import counted, has_no_result, is_place
from tournaments.files.dates import looks_like_date
from tournaments.files.grid import Cell, as_text
from tournaments.files.headers import match_columns, mentions_name
from tournaments.files.listing import cell_at
from tournaments.files.numbers import is_number
from tournaments.files.plays.cells import NAME_SEPARATOR
from tournaments.files.plays.headings import could_be_a_name, field_of, owned_headings, seat_heading
from tournaments.files.plays.outcomes import duel_places, is_mark, is_verdict
from tournaments.files.plays.roles import ROLES, ColumnMap, Role, Shape
from tournaments.files.plays.sheet import Sheet

_Roles = dict[int, Role]
_ROWS_SAMPLED = 200
_FEWEST_ROWS_FOR_A_PATTERN = 5
_MOST_STRAY_COLUMNS = 6


def guess_columns(sheet: Sheet, shape: Shape | None) -> ColumnMap:
    """The fewest blocks of columns that make sense, so that a summary beside them is left out."""
    everything = [column for block in sheet.blocks for column in block]
    for columns in accumulate(sheet.blocks):
        for candidate in [shape] if shape else _GUESSERS:
            beyond = []
            if candidate == Shape.ROW_PER_PLAY:
                # Empty columns may also stand between one seat's columns and the next's.
                beyond = [c for c in everything[len(columns) :] if seat_heading(sheet.headings[c])]
            roles, fits = _GUESSERS[candidate](sheet, columns + beyond)
            if fits:
                return _column_map(sheet, candidate, roles)
    shape = shape or _nearest_shape(sheet, everything)
    return _column_map(sheet, shape, _GUESSERS[shape](sheet, everything)[0])


def _nearest_shape(sheet: Sheet, columns: Sequence[int]) -> Shape:
    """Plays that lack a column are still plays, and must not pass for a list of players."""
    labels = set(_of_the_play(sheet, columns).values()) - {Role.NOTE}
    if _of_a_person(sheet, columns):
        return Shape.ROW_PER_SEAT if Role.DATE in labels and len(labels) > 1 else Shape.PLAYERS
    if any(seat_heading(sheet.headings[column]) for column in columns) and labels:
        return Shape.ROW_PER_PLAY
    if Role.DATE not in labels:
        return Shape.PLAYERS
    return Shape.COLUMN_PER_PLAYER if _run_of(sheet, columns, _is_outcome) else Shape.ROW_PER_SEAT


def _column_map(sheet: Sheet, shape: Shape, roles: _Roles) -> ColumnMap:
    chosen = (roles.get(column, Role.UNUSED) for column in range(sheet.width))
    return ColumnMap(shape, [role if role in ROLES[shape] else Role.UNUSED for role in chosen])


def _headed(sheet: Sheet, columns: Sequence[int], *fields: str) -> list[int]:
    return [column for column in columns if field_of(sheet.headings[column]) in fields]


def _best(sheet: Sheet, columns: Sequence[int], field: str) -> list[int]:
    """The column with the plainest heading for `field`, if there is one."""
    found = match_columns([sheet.headings[column] for column in columns], [field]).get(field)
    return [columns[found[0]]] if found else _headed(sheet, columns, field)[:1]


def _is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and not is_number(cell) and not looks_like_date(cell)


def _is_outcome(cell: Cell) -> bool:
    return is_number(cell) or is_place(cell) or has_no_result(cell)


def _is_written_date(cell: Cell) -> bool:
    """A bare 45000 is a date only under a heading that says so."""
    return not is_number(cell) and looks_like_date(cell)


def _of_the_play(sheet: Sheet, columns: Sequence[int]) -> _Roles:
    roles = dict.fromkeys(_headed(sheet, columns, "round", "table"), Role.NUMBER)
    for column in _headed(sheet, columns, "game"):
        numbered = sheet.mostly(column, lambda cell: counted(cell) is not None)
        roles[column] = Role.NUMBER if numbered or Role.GAME in roles.values() else Role.GAME
    dated = [column for column in columns if sheet.mostly(column, looks_like_date)]
    written = [column for column in dated if sheet.mostly(column, _is_written_date)]
    dates = _best(sheet, dated, "date") or written[:1] or _best(sheet, columns, "date")
    notes = _best(sheet, columns, "reason")
    return roles | dict.fromkeys(dates, Role.DATE) | dict.fromkeys(notes, Role.NOTE)


def _of_a_person(sheet: Sheet, columns: Sequence[int]) -> _Roles:
    names = (Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME)
    words = [column for column in columns if not sheet.mostly(column, is_number)]
    roles = {column: role for role in names for column in _best(sheet, words, role)}
    if not roles:
        unclaimed = [column for column in words if not field_of(sheet.headings[column])]
        hinted = [column for column in unclaimed if mentions_name(sheet.headings[column])]
        roles = dict.fromkeys((hinted or _best(sheet, words, "nickname"))[:1], Role.PLAYER)
    return roles and roles | dict.fromkeys(_best(sheet, columns, "player_id"), Role.PLAYER_ID)


def _row_per_seat(sheet: Sheet, columns: Sequence[int]) -> tuple[_Roles, bool]:
    play, person = _of_the_play(sheet, columns), _of_a_person(sheet, columns)
    kinds = (Role.SCORE, Role.PLACE, Role.WINNER)
    outcome = {column: role for role in kinds for column in _best(sheet, columns, role)}
    for column, role in outcome.items():
        if role == Role.SCORE and sheet.mostly(column, is_verdict):
            outcome[column] = Role.WINNER
    fits = bool(person and outcome and set(play.values()) - {Role.NOTE})
    return play | person | outcome, fits


def _row_per_play(sheet: Sheet, columns: Sequence[int]) -> tuple[_Roles, bool]:
    roles = _of_the_play(sheet, columns)
    headed = {c: found for c in columns if (found := seat_heading(sheet.headings[c]))}
    names = [c for c in headed if headed[c].role == Role.PLAYER and sheet.mostly(c, _is_word)]
    seated = [column for column in names if not headed[column].finish]
    plain = [c for c in _headed(sheet, columns, "player") if sheet.mostly(c, _is_word)]
    if len(plain) + len(seated) > 1:
        seated = sorted({*seated, *plain})
    lists = [
        column
        for column in _headed(sheet, columns, "several")
        if sheet.mostly(column, lambda cell: _is_word(cell) and NAME_SEPARATOR.search(str(cell)))
    ]
    if len(seated) > 1 or lists:
        roles |= dict.fromkeys(seated, Role.PLAYER) | dict.fromkeys(lists, Role.PLAYERS)
        duels = [c for c in columns if len(seated) == 2 and sheet.mostly(c, duel_places)]
        roles |= dict.fromkeys(_best(sheet, columns, "winner") or duels[:1], Role.WINNER)
    else:
        seated = [column for column in names if headed[column].finish]
        roles |= dict.fromkeys(seated, Role.FINISHER)
    seats = {headed[column].seat for column in seated if column in headed}
    for role in (Role.SCORE, Role.PLACE):
        own = [c for c in headed if headed[c].role == role and headed[c].seat in seats]
        bare = _headed(sheet, columns, role)
        if len(own) + len(bare) == len(seated):
            own += bare
        roles |= dict.fromkeys(own, role)
    return roles, len(seated) > 1 or bool(lists)


def _column_per_player(sheet: Sheet, columns: Sequence[int]) -> tuple[_Roles, bool]:
    roles = _of_the_play(sheet, columns)
    is_a_log = bool(set(roles.values()) - {Role.NOTE})
    others = [column for column in columns if column not in roles]
    players = _run_of(sheet, others, _is_outcome)
    if len(players) < 2:
        players = _run_of(sheet, others, is_mark)
    owned = owned_headings(sheet.headings, players)
    players = players if owned else _balanced(sheet, players)
    plain = [column for column in players if "_" not in sheet.headings[column]]
    players = plain if 2 * len(plain) > len(players) else players
    roles |= dict.fromkeys(players, Role.PLACE if _hold_places(sheet, players) else Role.SCORE)
    roles |= {column: role for column, (_name, role) in owned.items()}
    winners = [c for c in _best(sheet, columns, "winner") if sheet.mostly(c, _is_word)]
    lists_people = not is_a_log and bool(_of_a_person(sheet, columns))
    return roles | dict.fromkeys(winners, Role.WINNER), len(players) > 1 and not lists_people


def _run_of(sheet: Sheet, columns: Sequence[int], is_result: Callable[[Cell], bool]) -> list[int]:
    """The longest run of results under names. Words or a name met again start a summary."""
    runs: list[list[int]] = [[]]
    seen = set()
    filled = [column for column in columns if sheet.samples[column]]
    of_results = _of_results(sheet, filled, is_result)
    for column in filled:
        heading = sheet.headings[column]
        if column not in of_results:
            runs.append([])
        elif name_key(heading) in seen:
            break
        elif could_be_a_name(heading):
            seen.add(name_key(heading))
            runs[-1].append(column)
    return max(runs, key=len)


def _of_results(sheet: Sheet, columns: list[int], is_result: Callable[[Cell], bool]) -> set[int]:
    """One mistyped cell can be half of a short column, or all of one that stands among players."""
    clear = {column for column in columns if sheet.mostly(column, is_result)}
    return clear | {
        column
        for column in columns
        if could_be_a_name(sheet.headings[column])
        and not seat_heading(sheet.headings[column])
        and sum(not is_result(cell) for cell in sheet.samples[column]) == 1
        and (len(sheet.samples[column]) > 1 or {column - 1, column + 1} <= clear)
    }


def _numbers(sheet: Sheet, columns: Sequence[int]) -> Iterator[list[Decimal | None]]:
    for row in sheet.rows[:_ROWS_SAMPLED]:
        readings = (number_readings(as_text(cell_at(row, column))) for column in columns)
        yield [next(iter(found.values()), None) for found in readings]


def _balanced(sheet: Sheet, columns: list[int]) -> list[int]:
    """Where scores always add up to one total, as in mahjong, the other columns are not scores."""
    rows = list(_numbers(sheet, columns))
    if len(rows) < _FEWEST_ROWS_FOR_A_PATTERN:
        return columns
    for dropped in range(min(_MOST_STRAY_COLUMNS, (len(columns) - 1) // 2) + 1):
        for start in range(dropped + 1):
            end = len(columns) - dropped + start
            totals = Counter(
                sum(filter(None, row[start:end])) for row in rows if any(row[start:end])
            )
            usual = max(totals.values(), default=0)
            if usual >= 0.8 * len(rows):
                # Someone who seldom plays hardly moves the count, yet the total needs them.
                return _with_rare_players(columns, rows, start, end, totals.most_common(1)[0][0])
    return columns


def _with_rare_players(
    columns: list[int], rows: list[list[Decimal | None]], start: int, end: int, total: object
) -> list[int]:
    def balanced_rows(low: int, high: int) -> int:
        return sum(sum(filter(None, row[low:high])) == total for row in rows)

    end = max(range(end, len(columns) + 1), key=lambda high: balanced_rows(start, high))
    start = max(range(start, -1, -1), key=lambda low: balanced_rows(low, end))
    return columns[start:end]


def _hold_places(sheet: Sheet, columns: Sequence[int]) -> bool:
    """Nearly every row reads 1, 2, 3 in some order, ties allowed."""
    if columns and all(sheet.mostly(column, _is_word) for column in columns):
        return True
    rows = [sorted(n for n in row if n is not None) for row in _numbers(sheet, columns)]
    rows = [row for row in rows if len(row) > 1]
    places = sum(row[0] == 1 and all(n <= rank for rank, n in enumerate(row, 1)) for row in rows)
    return bool(rows) and places >= 0.8 * len(rows)


def _players(sheet: Sheet, columns: Sequence[int]) -> tuple[_Roles, bool]:
    """It never fits before the other shapes have been tried on every block."""
    words = [c for c in columns if sheet.mostly(c, _is_word) and not field_of(sheet.headings[c])]
    return _of_a_person(sheet, columns) or dict.fromkeys(words[:1], Role.PLAYER), False


_GUESSERS: dict[Shape, Callable[[Sheet, Sequence[int]], tuple[_Roles, bool]]] = {
    Shape.ROW_PER_PLAY: _row_per_play,
    Shape.ROW_PER_SEAT: _row_per_seat,
    Shape.COLUMN_PER_PLAYER: _column_per_player,
    Shape.PLAYERS: _players,
}
