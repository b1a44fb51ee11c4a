"""Spreadsheets with a whole play in each row: names in its cells, or a column for each player."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tournaments.common.text import excerpt
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import is_blank, read_place
from tournaments.files.grid import Row, as_text
from tournaments.files.headers import heading_key
from tournaments.files.listing import cell_at
from tournaments.files.plays.cells import NAME_SEPARATOR, Cells
from tournaments.files.plays.headings import owned_headings, seat_heading
from tournaments.files.plays.outcomes import duel_places, is_draw, is_mark, is_win, names_a_draw
from tournaments.files.plays.records import LoggedPlay, LoggedPlays, LoggedSeat
from tournaments.files.plays.roles import Role, Shape

# Each seat, under the heading of its column.
_Seats = list[tuple[str, LoggedSeat]]


class _SeatColumns(NamedTuple):
    name: int
    score: int | None
    place: int | None
    finish: int | None


def read_play_rows(cells: Cells, rows: Sequence[Row], log: LoggedPlays) -> Iterator[LoggedPlay]:
    named = cells.columns.shape == Shape.ROW_PER_PLAY
    seats_in = (_named_seats if named else _player_columns)(cells, log)
    for row in rows:
        try:
            cells.check(row)
            day, game = cells.date(row), cells.game(row)
            seats = _with_winners(cells, row, seats_in(row), log)
        except Refused as why:
            log.skip(row.number, why)
        else:
            yield LoggedPlay(row.number, game, day, seats, note=cells.note(row))


def _player_columns(cells: Cells, log: LoggedPlays) -> Callable[[Row], _Seats]:
    roles, headings = cells.columns.roles, cells.sheet.headings
    players = cells.columns.all(Role.SCORE, Role.PLACE)
    owned = owned_headings(headings, players)

    def seats_in(row: Row) -> _Seats:
        seats: dict[str | int, LoggedSeat] = {}
        for column in players:
            if is_blank(cell := cell_at(row, column)):
                continue
            person = log.meet(cells.person(owned[column][0] if owned else headings[column]))
            seat = seats.get(key := person if owned else column, LoggedSeat(person))
            if roles[column] == Role.SCORE:
                seats[key] = seat._replace(score=cells.score(row, column))
            elif isinstance(cell, str) and is_mark(cell):
                seats[key] = seat._replace(place=1 if is_draw(cell) else None, winner=is_win(cell))
            else:
                seats[key] = seat._replace(place=read_place(cell))
        return [("", seat) for seat in seats.values()]

    return seats_in


def _named_seats(cells: Cells, log: LoggedPlays) -> Callable[[Row], _Seats]:
    paired, lists = _pair_columns(cells), cells.columns.all(Role.PLAYERS)

    def seats_in(row: Row) -> _Seats:
        seats = []
        for own in paired:
            score = cells.score(row, own.score)
            place = own.finish if own.place is None else read_place(cell_at(row, own.place))
            name = as_text(cell_at(row, own.name))
            # A formula leaves 0 under a seat that nobody took.
            if is_blank(name) and not score and (own.finish or not place):
                continue
            seat = LoggedSeat(log.meet(cells.person(name)), score, place)
            seats.append((cells.sheet.headings[own.name], seat))
        for column in lists:
            names = _names(as_text(cell_at(row, column)))
            seats += [("", LoggedSeat(log.meet(cells.person(name)))) for name in names]
        return seats

    return seats_in


def _pair_columns(cells: Cells) -> list[_SeatColumns]:
    """A score goes with the player that its heading names, or else they pair off from the left."""
    columns, headings = cells.columns, cells.sheet.headings
    names = columns.all(Role.PLAYER, Role.FINISHER)

    def seat(column: int) -> str | None:
        return found.seat if (found := seat_heading(headings[column])) else None

    def partners(role: Role) -> list[int | None]:
        own = columns.all(role)
        by_seat = {seat(column): column for column in own}
        if None not in by_seat and len(by_seat) == len(own) and set(by_seat) <= {*map(seat, names)}:
            return [by_seat.get(seat(name)) for name in names]
        if len(own) != len(names):
            raise Refused(
                _("There are %(players)s columns of players, but %(others)s of scores or places.")
                % {"players": len(names), "others": len(own)},
                code="unpaired_columns",
            )
        return list(own)

    finishers = columns.all(Role.FINISHER)
    stated = {c: found.finish for c in finishers if (found := seat_heading(headings[c]))}
    if not all(stated.get(column) for column in finishers):
        stated = {column: finish for finish, column in enumerate(finishers, 1)}
    return [
        _SeatColumns(name, score, place, stated.get(name))
        for name, score, place in zip(
            names, partners(Role.SCORE), partners(Role.PLACE), strict=True
        )
    ]


def _names(text: str) -> list[str]:
    return [name.strip() for name in NAME_SEPARATOR.split(text) if not is_blank(name.strip())]


def _with_winners(
    cells: Cells, row: Row, seats: _Seats, log: LoggedPlays
) -> tuple[LoggedSeat, ...]:
    """The winner's cell holds one name or several, a column's heading, or the word for a draw."""
    if is_blank(text := cells.text(row, Role.WINNER)):
        return tuple(seat for _heading, seat in seats)
    if len(seats) == 2 and (places := duel_places(text)):
        return tuple(s._replace(place=p) for (_heading, s), p in zip(seats, places, strict=True))
    if names_a_draw(text):
        unscored = all(seat.score is None and seat.place is None for _heading, seat in seats)
        return tuple(seat._replace(place=1) if unscored else seat for _heading, seat in seats)
    people = {seat.person for _heading, seat in seats}
    winners = {
        s.person for heading, s in seats if heading and heading_key(heading) == heading_key(text)
    }
    winners = winners or {cells.person(text).key} & people
    absent = []
    for name in [] if winners else _names(text):
        winners.add((person := cells.person(name)).key)
        if person.key not in people:
            absent.append(person)
    # Beside a list of opponents, the winner is not among them.
    if absent and not cells.columns.all(Role.PLAYERS):
        message = _("The winner, %(name)s, is not among the players.")
        raise Refused(message % {"name": excerpt(absent[0].name)}, code="winner_absent")
    everyone = [*(LoggedSeat(log.meet(person)) for person in absent), *(s for _h, s in seats)]
    return tuple(seat._replace(winner=seat.person in winners) for seat in everyone)
