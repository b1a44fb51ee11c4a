"""Spreadsheets with a whole play in each row, and its players' names in the cells."""

import datetime
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tournaments.common.text import excerpt, within_limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import is_blank, read_place
from tournaments.files.columns import Column
from tournaments.files.grid import Cell, Row, as_text
from tournaments.files.headings import Heading, heading_of
from tournaments.files.listing import cell_at
from tournaments.files.plays.cells import Cells
from tournaments.files.plays.names import carry_scores, names_in, sides_in, with_score
from tournaments.files.plays.outcomes import (
    duel_places,
    own_verdict,
    places_for,
    scores_in,
    sets_in,
    sets_won,
    share_of_win,
    shared_verdict,
)
from tournaments.files.plays.places import sides_of
from tournaments.files.plays.records import LoggedPlay, LoggedPlays, check_play_count
from tournaments.files.plays.roles import NAME_ROLES, ColumnMap, Role, Shape
from tournaments.files.plays.sheet import Sheet
from tournaments.files.plays.sides import Side, declare, give_places, outcome_of, seats_of

_LEADS = (Role.PLAYER, Role.FINISHER, Role.PARTNERS)


@dataclass
class _SideColumns:
    heading: Heading
    names: list[int]
    figures: list[int]
    finish: int | None = None


def read_play_rows(cells: Cells, rows: Sequence[Row], log: LoggedPlays) -> Iterator[LoggedPlay]:
    check_play_count(len(rows))
    plays = list(read_rows(cells, rows, log, _Reader(cells).sides))
    headings = [heading_of(cells.sheet.headings[c]) for c in cells.columns.all(*_LEADS)]
    if [each.side for each in headings] == ["", "opponent"] and (once := _told_once(plays)):
        log.notes.append(_("Each play is listed from both sides, and is counted once."))
        return iter(once)
    return iter(plays)


def read_rows(
    cells: Cells, rows: Sequence[Row], log: LoggedPlays, sides_in: Callable[[Row], list[Side]]
) -> Iterator[LoggedPlay]:
    """For any layout that has a play in each row."""
    declared = {role: own for role in (Role.LOSER, Role.WINNER) if (own := cells.columns.all(role))}
    may_add = bool(cells.columns.all(Role.PLAYERS))
    first_is = {role: _first_side(cells.sheet.columns[own[0]]) for role, own in declared.items()}
    winner_first = _gives_the_most_first(cells)
    for row in rows:
        try:
            cells.check_row(row)
            day, game, sides = cells.date(row), cells.game(row), sides_in(row)
            for role, own in declared.items():
                named = (as_text(cell) for c in own if not is_blank(cell := cell_at(row, c)))
                if text := ";".join(named):
                    declare(sides, text, role, first_is=first_is[role], may_add=may_add)
            if winner_first and len(sides) == 2 and sides[1].winner:
                _give_the_winner_the_most(*sides)
            seats, outcome = seats_of(sides, log), outcome_of(sides)
        except Refused as why:
            log.skip(row.number, why)
        else:
            yield LoggedPlay(row.number, game, day, seats, note=cells.note(row), outcome=outcome)


def _gives_the_most_first(cells: Cells) -> bool:
    """Beside a winner's name, 11-7 is written that way round whoever won."""
    if (column := cells.columns.first(Role.RESULT)) is None or cells.options.lowest_wins:
        return False
    lines = [line for cell in cells.sheet.columns[column].filled if (line := scores_in(cell))]
    return (
        bool(lines) and not cells.columns.all(Role.RESULT)[1:] and all(s[0] >= s[1] for s in lines)
    )


def _give_the_winner_the_most(loser: Side, winner: Side) -> None:
    if loser.score is not None and winner.score is not None:
        loser.score, winner.score = sorted((loser.score, winner.score))


def _first_side(column: Column) -> int:
    """Scripts count sides from 0."""
    return int(set(column.numbers) - {None} != {0, 1})


def names_have_scores(sheet: Sheet, columns: ColumnMap) -> bool:
    if columns.shape != Shape.ROW_PER_PLAY or columns.all(Role.SCORE, Role.RESULT):
        return False
    named = (sheet.columns[column] for column in columns.all(*NAME_ROLES))
    return carry_scores(
        n for each in named for cell in each.filled for n in names_in(as_text(cell))
    )


class _Reader:
    def __init__(self, cells: Cells) -> None:
        self._cells, columns = cells, cells.columns
        self._paired = _pair_columns(cells)
        self._lists = columns.all(Role.PLAYERS, Role.FINISHERS)
        self._results, self._places = columns.all(Role.RESULT), columns.first(Role.PLACES)
        self._has_scores = names_have_scores(cells.sheet, columns)

    def sides(self, row: Row) -> list[Side]:
        sides = [side for own in self._paired if (side := self._side(row, own))]
        for column in self._lists:
            listed = [self._named(names) for names in sides_in(as_text(cell_at(row, column)))]
            if self._cells.columns.roles[column] == Role.FINISHERS:
                give_places(listed, range(len(sides) + 1, len(sides) + len(listed) + 1))
            sides += listed
        if self._places is not None and not is_blank(cell := cell_at(row, self._places)):
            places = _one_each(sides, scores_in(cell) or _listed_places(cell), cell)
            give_places(sides, [float(place) + (0 in places) for place in places])
        if results := [c for c in self._results if not is_blank(cell_at(row, c))]:
            self._apply_result(sides, row, results)
        return sides

    def _named(self, names: Iterable[str]) -> Side:
        split = [with_score(name) if self._has_scores else (name, None) for name in names]
        score = next((within_limits(score) for _name, score in split if score is not None), None)
        return Side([self._cells.person(name) for name, _score in split], score=score)

    def _side(self, row: Row, own: _SideColumns) -> Side | None:
        names = []
        for column in own.names:
            if not is_blank(text := as_text(cell_at(row, column))):
                joined = self._cells.columns.roles[column] == Role.PARTNERS
                names += names_in(text) if joined else [text]
        side = self._named(names)
        for column in own.figures:
            self._cells.give(side, row, column)
        if not names:
            # A formula leaves 0 under a seat that nobody took.
            if side.score or (side.place and not own.finish):
                self._cells.person("")
            return None
        side.heading, side.place = own.heading.text, side.place or own.finish
        return side

    def _apply_result(self, sides: list[Side], row: Row, columns: list[int]) -> None:
        """Several columns are sets. A win or a loss is the first side's, unless it says whose."""
        cell, sets = cell_at(row, columns[0]), [sets_in(cell_at(row, column)) for column in columns]
        if columns[1:] and not all(sets):
            raise _not_a_result(cell_at(row, columns[sets.index([])]))
        for side in sides:
            side.shared = shared_verdict(cell)
            side.verdict = own_verdict(cell) if len(sides) == 1 else ""
        if len(sides) < 2 or shared_verdict(cell):
            return
        if all(heading_of(side.heading).side.isdecimal() for side in sides):
            sides = sorted(sides, key=lambda side: int(heading_of(side.heading).side))
        share = share_of_win(cell)
        if share is not None or duel_places(cell) == (1, 1):
            whose = heading_of(self._cells.sheet.headings[columns[0]]).side
            own = next(
                (s for s in sides if whose and heading_of(s.heading).side == whose), sides[0]
            )
            mine, theirs = places_for(0.5 if share is None else share)
            if len(sides) > 2 and mine > 1:
                raise Refused(_("No score, place or winner is recorded."), code="no_result")
            give_places(sides, [mine if side is own else theirs for side in sides])
            return
        if all(sets) and len(sides) == 2:
            scores = sets_won([each for some in sets for each in some])
        else:
            scores = _one_each(sides, scores_in(cell) if len(sets[0]) < 2 else _flat(sets), cell)
        # Beside a winner and a loser, 7-11 is only written from the home side.
        if [side.place for side in sides] == [1, 2] and not self._cells.options.lowest_wins:
            scores.sort(reverse=True)
        for side, score in zip(sides, scores, strict=True):
            side.score = within_limits(score)


def _flat(sets: list[list[tuple[Decimal, Decimal]]]) -> list[Decimal]:
    return [score for pair in sets[0] for score in pair]


def _listed_places(cell: Cell) -> list[Decimal]:
    return [Decimal(read_place(part) or 0) for part in names_in(as_text(cell))]


def _one_each(sides: Sequence[Side], figures: list[Decimal], cell: Cell) -> list[Decimal]:
    if not figures:
        raise _not_a_result(cell)
    if len(figures) != len(sides):
        message = _("“%(text)s” does not have one number for each of the %(count)s sides.")
        fields = {"text": excerpt(as_text(cell)), "count": len(sides)}
        raise Refused(message % fields, code="not_a_result")
    return figures


def _not_a_result(cell: Cell) -> Refused:
    fields = {"text": excerpt(as_text(cell))}
    if isinstance(cell, datetime.date):
        message = _("The spreadsheet turned this result into the date %(text)s. Type it as text.")
        return Refused(message % fields, code="made_a_date")
    return Refused(
        _("“%(text)s” is not a result. Write it like 11-7.") % fields, code="not_a_result"
    )


def _pair_columns(cells: Cells) -> list[_SideColumns]:
    """A score or a partner goes with the side that its heading names, or else by position."""
    columns, headings = cells.columns, [heading_of(text) for text in cells.sheet.headings]
    sides = [_SideColumns(headings[column], [column], []) for column in columns.all(*_LEADS)]
    for column in columns.all(Role.PARTNER) if sides else ():
        named = [side for side in sides if side.heading.side == headings[column].side]
        before = [side for side in sides if side.names[0] < column]
        (named if len(named) == 1 else before or sides[:1])[-1].names.append(column)
    for role in (Role.SCORE, Role.PLACE):
        figures = columns.all(role)
        owners = owning_sides([side.heading for side in sides], [headings[c] for c in figures])
        if owners is None:
            raise Refused(
                _("There are %(players)s columns of players, but %(others)s of scores or places.")
                % {"players": len(sides), "others": len(figures)},
                code="unpaired_columns",
            )
        for owner, column in zip(owners, figures, strict=True):
            sides[owner].figures.append(column)
    finishers = [side for side in sides if columns.roles[side.names[0]] == Role.FINISHER]
    for order, side in enumerate(finishers, 1):
        is_stated = all(each.heading.finish for each in finishers)
        side.finish = side.heading.finish if is_stated else order
    for side in sides:
        if columns.roles[side.names[0]] == Role.PARTNERS:
            side.finish = side.heading.finish
    return sides


def owning_sides(sides: Sequence[Heading], figures: Sequence[Heading]) -> list[int] | None:
    """For each column of figures, the index of its side. None if they cannot be paired."""
    labellings: list[Callable[[Heading], Hashable]] = [lambda h: h.seats, lambda h: h.side]
    for label in labellings:
        labels, wanted = list(map(label, sides)), list(map(label, figures))
        if len(set(wanted)) == len(wanted) and all(labels.count(each) == 1 for each in wanted):
            return [labels.index(each) for each in wanted]
    if len(figures) != len(sides):
        return None
    # A word of any language that a figure's heading shares with one side's alone.
    common = frozenset.intersection(*(side.words for side in sides))
    sharing = [
        [n for n, side in enumerate(sides) if side.words & each.words - common] for each in figures
    ]
    owners = [found[0] for found in sharing if len(found) == 1]
    return owners if len(set(owners)) == len(sides) else list(range(len(sides)))


def _told_once(plays: Sequence[LoggedPlay]) -> list[LoggedPlay]:
    """Empty unless nearly every play has a twin with the same sides the other way round."""
    waiting: Counter[Hashable] = Counter()
    kept = []
    for play in plays:
        sides = tuple(frozenset(x._replace(side=None) for x in own) for own in sides_of(play.seats))
        if waiting[twin := (play.played_on, play.game, sides[::-1])]:
            waiting[twin] -= 1
        else:
            waiting[play.played_on, play.game, sides] += 1
            kept.append(play)
    return kept if 10 * waiting.total() <= len(kept) else []
