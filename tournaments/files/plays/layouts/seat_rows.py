"""Spreadsheets with a row for each player in each play."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

from tournaments.common.text import name_key
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import (
    counted,
    is_blank,
    is_error,
    is_tick,
    says_bye,
)
from tournaments.files.columns import is_word
from tournaments.files.grid import Cell, Row, as_text
from tournaments.files.headings import is_session
from tournaments.files.listing import cell_at
from tournaments.files.options import Ambiguous
from tournaments.files.plays.cells import Cells
from tournaments.files.plays.layouts.tables import ONE, Nights
from tournaments.files.plays.names import names_in
from tournaments.files.plays.outcomes import (
    is_draw,
    is_verdict,
    is_win,
    own_verdict,
    shared_verdict,
)
from tournaments.files.plays.records import LoggedPlay, LoggedPlays, Person
from tournaments.files.plays.roles import Role
from tournaments.files.plays.sides import Side, outcome_of, seats_of, side_score

_UNREADABLE = object()
_Label = tuple[Hashable, ...]


@dataclass
class _SeatRow:
    """`label` is what the rows of one play have in common: date, game and numbers."""

    row: Row
    label: _Label
    side: Side | None = None
    problem: tuple[int, Refused] | None = None

    @property
    def who(self) -> str:
        return self.side.people[0].key if self.side else ""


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
        _doubt_mistyped_numbers(read, groups)
    else:
        log.notes.append(
            _(
                "No column numbers the plays, so a new one starts where the date or game changes, "
                "a player comes up again, or after an empty row."
            )
        )
    split = _repeats if numbered else _runs
    nights = [night for group in filter(None, groups.values()) for night in split(group)]
    nights.sort(key=lambda night: night[0].row.number)
    sizes = [(cells.text(night[0].row, Role.GAME), len(night)) for night in nights]
    answer = ONE if reader.numbers_each_table else cells.options.tables
    parting = Nights(sizes, answer, are_rounds=numbered)
    for night, (game, _size) in zip(nights, sizes, strict=True):
        if problem := next((each.problem for each in night if each.problem), None):
            log.skip(*problem)
            continue
        try:
            by_side = _by_side(night, cells)
            sides = [_together([each.side for each in own if each.side]) for own in by_side]
            for table in parting.tables(sides, game, night[0].row.number):
                own = [each.row for index in table for each in by_side[index]]
                seated = [sides[index] for index in table]
                seats, outcome = seats_of(seated, log), outcome_of(seated)
                note = next(filter(None, map(cells.note, own)), "")
                yield LoggedPlay(
                    own[0].number,
                    cells.game(own[0]),
                    cells.date(own[0]),
                    seats,
                    note=note,
                    outcome=outcome,
                )
        except Refused as why:
            log.skip(night[0].row.number, why)


def _by_side(rows: Sequence[_SeatRow], cells: Cells) -> list[list[_SeatRow]]:
    sides: dict[str | int, list[_SeatRow]] = defaultdict(list)
    for each in rows:
        label = cells.text(each.row, Role.SIDE)
        sides[each.row.number if is_blank(label) else name_key(label)].append(each)
    return list(sides.values())


def _together(partners: Sequence[Side]) -> Side:
    if len(partners) == 1:
        return partners[0]
    return Side(
        [person for each in partners for person in each.people],
        score=side_score([each.score for each in partners]),
        place=min((each.place for each in partners if each.place), default=None),
        winner=any(each.winner for each in partners),
        verdict=max(each.verdict for each in partners),
        shared=max(each.shared for each in partners),
    )


class _Reader:
    def __init__(self, cells: Cells, log: LoggedPlays) -> None:
        self._cells, self._log, columns = cells, log, cells.columns
        self.numbers = columns.all(Role.NUMBER)
        self.numbers_each_table = not all(is_session(cells.sheet.headings[c]) for c in self.numbers)
        self._figures, self._winner = (
            columns.all(Role.SCORE, Role.PLACE),
            columns.first(Role.WINNER),
        )
        self._has_pairs = bool(columns.all(Role.PARTNERS))
        self._label = cache(_label)

    def is_bye(self, row: Row) -> bool:
        if bye := any(says_bye(cell_at(row, column)) for column in self.numbers + self._figures):
            self._log.skip(row.number, Refused(_("A bye is not a play."), code="bye"))
        return bye

    def read(self, row: Row) -> _SeatRow:
        cells = self._cells
        labels = [cells.text(row, Role.GAME), *(cell_at(row, column) for column in self.numbers)]
        read = _SeatRow(row, (self._date_label(row), *map(self._label, labels)))
        try:
            cells.check_row(row)
            cells.date(row)
            cells.game(row)
            side = Side(self._people(row))
            for column in self._figures:
                cells.give(side, row, column)
            if self._winner is not None:
                self._declare(side, row, self._winner)
            read.side = side
        except Refused as why:
            read.problem = row.number, why
        return read

    def _people(self, row: Row) -> list[Person]:
        cells = self._cells
        if self._has_pairs:
            return list(map(cells.person, names_in(cells.text(row, Role.PARTNERS)) or [""]))
        partner = cells.text(row, Role.PARTNER)
        return [cells.person_of(row), *([] if is_blank(partner) else [cells.person(partner)])]

    def _declare(self, side: Side, row: Row, column: int) -> None:
        """The cell is a verdict or a tick, or else every row of the play names its winner."""
        if is_verdict(cell := cell_at(row, column)):
            side.winner = is_win(cell)
            side.verdict, side.shared = own_verdict(cell), shared_verdict(cell)
            if is_draw(cell) and side.score is None and side.place is None:
                side.place = 1
        elif is_blank(cell) or self._has_ticks:
            side.winner = self._cells.tick(row, column)
        else:
            winners = {self._cells.person(name).name.casefold() for name in names_in(as_text(cell))}
            own = {person.name.casefold() for person in side.people}
            side.winner = bool(own & {*winners, as_text(cell).casefold()})

    @cached_property
    def _has_ticks(self) -> bool:
        column = self._cells.sheet.columns[self._winner or 0]
        return not column.mostly(
            lambda cell: is_word(cell) and not (is_tick(cell) or is_verdict(cell))
        )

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


def _doubt_mistyped_numbers(
    rows: Sequence[_SeatRow], groups: Mapping[_Label, list[_SeatRow]]
) -> None:
    """A lone row numbered `3?` or `3 a` may be of play 3 beside it, which would be a seat short."""
    for index, lone in enumerate(rows):
        if len(groups[lone.label]) != 1:
            continue
        meant = (*lone.label[:2], *map(_number_in, lone.label[2:]))
        beside = rows[max(index - 1, 0) : index + 2]
        if meant != lone.label and (home := [each for each in beside if each.label == meant]):
            message = _("It is not clear which play this row is part of, so both are left out.")
            problem = lone.row.number, Refused(message, code="which_play")
            home[0].problem = home[0].problem or problem
            groups[meant].append(groups[lone.label].pop())


def _number_in(label: Hashable) -> Hashable:
    found = re.findall(r"\d{1,9}", label) if isinstance(label, str) else []
    return int(found[0]) if len(found) == 1 else label


def _runs(rows: list[_SeatRow]) -> list[list[_SeatRow]]:
    plays: list[list[_SeatRow]] = []
    people: set[str] = set()
    for each in rows:
        if not plays or each.row.number > plays[-1][-1].row.number + 1 or each.who in people:
            plays.append([])
            people = set()
        plays[-1].append(each)
        people |= {each.who} - {""}
    # Nobody plays alone: such rows are scattered because the file is sorted by something else.
    return _repeats(rows) if any(len(play) == 1 for play in plays) and _apart(rows) else plays


def _apart(rows: Sequence[_SeatRow]) -> bool:
    return rows[-1].row.number - rows[0].row.number >= len(rows)


def _repeats(rows: list[_SeatRow]) -> list[list[_SeatRow]]:
    """One play, unless the same people are listed over again under one number."""
    people = [each.who for each in rows]
    size = len(set(people))
    parts = [slice(start, start + size) for start in range(0, len(rows), size)]
    if size > 1 and all(len(set(people[part])) == size for part in parts):
        return [rows[part] for part in parts]
    return [rows]
