"""Spreadsheets with a row for each player in each play."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from tournaments.common.text import name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import counted, is_blank, read_place, read_tick, says_bye
from tournaments.files.grid import Cell, Row, as_text
from tournaments.files.listing import cell_at
from tournaments.files.options import Ambiguous
from tournaments.files.plays.cells import Cells
from tournaments.files.plays.outcomes import is_draw, is_verdict, is_win
from tournaments.files.plays.records import LoggedPlay, LoggedPlays, LoggedSeat
from tournaments.files.plays.roles import Role
from tournaments.files.plays.sheet import is_error

_UNREADABLE = object()
_Label = tuple[Hashable, ...]


@dataclass
class _SeatRow:
    """`label` is what the rows of one play have in common: date, game and numbers."""

    row: Row
    label: _Label
    seat: LoggedSeat | None = None
    problem: tuple[int, Refused] | None = None


def read_seat_rows(cells: Cells, rows: Sequence[Row], log: LoggedPlays) -> Iterator[LoggedPlay]:
    """One bad row costs its whole play, whose places would be wrong without it."""
    reader = _Reader(cells, log)
    read = [reader.read(row) for row in rows if not reader.is_bye(row)]
    _spread_doubt(read)
    groups: dict[_Label, list[_SeatRow]] = {}
    for each in read:
        groups.setdefault(each.label, []).append(each)
    if numbered := bool(reader.numbers):
        _doubt_strays(groups)
    else:
        log.notes.append(
            _(
                "No column numbers the plays, so a new one starts where the date or game changes, "
                "a player comes up again, or after an empty row."
            )
        )
    for group in filter(None, groups.values()):
        for play in _repeats(group) if numbered else _runs(group):
            first = play[0].row
            if problem := next((each.problem for each in play if each.problem), None):
                log.skip(*problem)
                continue
            seats = tuple(each.seat for each in play if each.seat)
            note = next(filter(None, (cells.note(each.row) for each in play)), "")
            yield LoggedPlay(first.number, cells.game(first), cells.date(first), seats, note=note)


class _Reader:
    def __init__(self, cells: Cells, log: LoggedPlays) -> None:
        self._cells, self._log = cells, log
        self.numbers = cells.columns.all(Role.NUMBER)
        self._score, self._winner = map(cells.columns.first, (Role.SCORE, Role.WINNER))
        self._byes = cells.columns.all(Role.NUMBER, Role.SCORE, Role.PLACE)
        self._label, self._place = cache(_label), cache(read_place)

    def is_bye(self, row: Row) -> bool:
        if bye := any(says_bye(cell_at(row, column)) for column in self._byes):
            self._log.skip(row.number, Refused(_("A bye is not a play."), code="bye"))
        return bye

    def read(self, row: Row) -> _SeatRow:
        cells = self._cells
        labels = [cells.text(row, Role.GAME), *(cell_at(row, column) for column in self.numbers)]
        read = _SeatRow(row, (self._date_label(row), *map(self._label, labels)))
        try:
            cells.check(row)
            cells.date(row)
            cells.game(row)
            score, place = cells.score(row, self._score), self._place(cells.text(row, Role.PLACE))
            won = self._won(row)
            if score is None and place is None and is_draw(cells.text(row, Role.WINNER)):
                place = 1
            read.seat = LoggedSeat(self._log.meet(cells.person_of(row)), score, place, won)
        except Refused as why:
            read.problem = row.number, why
        return read

    def _won(self, row: Row) -> bool:
        if self._winner is None:
            return False
        cell, title = cell_at(row, self._winner), self._cells.sheet.title(self._winner)
        return is_win(cell) if is_verdict(cell) else read_tick(cell, title)

    def _date_label(self, row: Row) -> Hashable:
        try:
            return self._cells.date(row)
        except Ambiguous:
            raise
        except Refused:
            return _UNREADABLE


def _label(cell: Cell) -> Hashable:
    if is_error(cell):
        return _UNREADABLE
    if is_blank(cell):
        return None
    number = counted(cell)
    return name_key(as_text(cell)) if number is None else number


def _spread_doubt(rows: Sequence[_SeatRow]) -> None:
    """A lone row with a damaged or missing label belongs to a play beside it."""
    runs = [list(run) for _label, run in groupby(rows, lambda each: each.label)]
    for index, (lone, *others) in enumerate(runs):
        if others or not {None, _UNREADABLE} & set(lone.label):
            continue
        beside = [run[0] for run in runs[max(index - 1, 0) : index + 2] if run[0] is not lone]
        homes = [
            other
            for other in beside
            if all(
                mine in (theirs, None, _UNREADABLE)
                for mine, theirs in zip(lone.label, other.label, strict=True)
            )
        ]
        if len({home.label for home in homes}) > 1:
            message = _("It is not clear which play this row is part of, so both are left out.")
            problem = lone.row.number, Refused(message, code="which_play")
            for each in (lone, *homes):
                each.problem = problem
        if homes:
            lone.label = homes[0].label


def _doubt_strays(groups: Mapping[_Label, list[_SeatRow]]) -> None:
    """A row that has its neighbours' number, but not their date or game, is a slip of the pen."""
    numbered: dict[_Label, list[list[_SeatRow]]] = defaultdict(list)
    for (_date, _game, *numbers), group in groups.items():
        numbered[tuple(numbers)].append(group)
    for parts in numbered.values():
        rows = sorted((each for part in parts for each in part), key=lambda each: each.row.number)
        if len(parts) == 2 and len(stray := min(parts, key=len)) == 1 and not _apart(rows):
            message = _("Its date or game differs from the rest of its play, so that is left out.")
            problem = stray[0].problem or (stray[0].row.number, Refused(message, code="which_play"))
            play = max(reversed(parts), key=len)
            play.append(stray.pop())
            play[-1].problem = problem


def _runs(rows: list[_SeatRow]) -> list[list[_SeatRow]]:
    plays: list[list[_SeatRow]] = []
    people: set[str] = set()
    for each in rows:
        if not plays or _starts_afresh(each, plays[-1], people):
            plays.append([])
            people = set()
        plays[-1].append(each)
        people |= {each.seat.person} if each.seat else set()
    # Nobody plays alone: such rows are scattered because the file is sorted by something else.
    return _repeats(rows) if any(len(play) == 1 for play in plays) and _apart(rows) else plays


def _apart(rows: Sequence[_SeatRow]) -> bool:
    return rows[-1].row.number - rows[0].row.number >= len(rows)


def _starts_afresh(each: _SeatRow, play: Sequence[_SeatRow], people: set[str]) -> bool:
    first, last, seat = play[0].seat, play[-1].seat, each.seat
    if each.row.number > play[-1].row.number + 1 or (seat and seat.person in people):
        return True
    return bool(first and last and seat and first.place == seat.place == 1 != last.place)


def _repeats(rows: list[_SeatRow]) -> list[list[_SeatRow]]:
    """One play, unless the same people are listed over again under one number."""
    people = [each.seat.person if each.seat else "" for each in rows]
    size = len(set(people))
    parts = [slice(start, start + size) for start in range(0, len(rows), size)]
    if size > 1 and all(len(set(people[part])) == size for part in parts):
        return [rows[part] for part in parts]
    return [rows]
