"""From a spreadsheet and its columns' roles to a log of plays."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile

from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import excerpt, name_key, plain_number
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.grid import Row
from tournaments.files.headings import heading_of
from tournaments.files.plays.cells import Cells
from tournaments.files.plays.layouts.cross_tables import read_cross_table
from tournaments.files.plays.layouts.play_rows import names_have_scores, read_play_rows
from tournaments.files.plays.layouts.score_grids import read_play_columns, read_player_columns
from tournaments.files.plays.layouts.seat_rows import read_seat_rows
from tournaments.files.plays.places import (
    check_seat_count,
    games_won_low,
    low_scores_note,
    with_places,
)
from tournaments.files.plays.records import LoggedPlay, LoggedPlays, Source, check_play_count
from tournaments.files.plays.roles import (
    FIGURE_ROLES,
    MAY_REPEAT,
    NAME_ROLES,
    ROLES,
    ColumnMap,
    PlayOptions,
    Role,
    Shape,
)
from tournaments.files.plays.rows import data_rows
from tournaments.files.plays.sheet import Sheet
from tournaments.files.plays.unranked import contested_games, everyone_won, is_unscored, unranked
from tournaments.files.workbook_sample import ONE_IN, ROWS_KEPT

# Six standard errors of the count of plays, at the very worst.
_SAMPLING_MARGIN = 10_000
_READERS = {
    Shape.ROW_PER_SEAT: read_seat_rows,
    Shape.ROW_PER_PLAY: read_play_rows,
    Shape.COLUMN_PER_PLAYER: read_player_columns,
    Shape.COLUMN_PER_PLAY: read_play_columns,
    Shape.CROSS_TABLE: read_cross_table,
}
_ONE_SIDE = (Role.PLAYER, Role.FINISHER, Role.PARTNERS)
_OUTCOMES = (
    *(*FIGURE_ROLES, Role.WINNER, Role.LOSER, Role.FINISHER, Role.FINISHERS),
    *(Role.RESULT, Role.PLACES, Role.OPPONENT, Role.AGAINST),
)


def read_spreadsheet(sheet: Sheet, columns: ColumnMap, options: PlayOptions) -> LoggedPlays:
    _check_has_rows(sheet)
    check_columns(sheet, columns)
    log = LoggedPlays(Source.SPREADSHEET, notes=list(sheet.notes))
    rows = data_rows(sheet, columns, log)
    cells = Cells(sheet, rows, columns, options, log.notes)
    if columns.shape == Shape.PLAYERS:
        _list_people(cells, rows, log)
    else:
        _finish(list(_READERS[columns.shape](cells, rows, log)), options, log)
    return log


def check_sample(sheet: Sheet, columns: ColumnMap) -> None:
    """Refuses a thinned sheet that is empty, or that stands for far too many plays."""
    _check_has_rows(sheet)
    check_columns(sheet, columns)
    if columns.shape in (Shape.ROW_PER_PLAY, Shape.COLUMN_PER_PLAYER):
        rows = data_rows(sheet, columns, LoggedPlays(Source.SPREADSHEET))
        check_play_count(ONE_IN * sum(row.number > ROWS_KEPT for row in rows) - _SAMPLING_MARGIN)


def _check_has_rows(sheet: Sheet) -> None:
    if not sheet.rows:
        raise Refused(_("The file has headings, but no results."), code="empty_file")


def check_columns(sheet: Sheet, columns: ColumnMap) -> None:
    for role, count in Counter(columns.roles).items():
        if count > 1 and role not in {Role.UNUSED, *MAY_REPEAT[columns.shape]}:
            message = _("Only one column can be “%(role)s”.")
            fields = {"role": _(ROLES[columns.shape][role])}
            raise Refused(message % fields, code="repeated_column")
    if columns.shape == Shape.COLUMN_PER_PLAYER:
        too_few = len(columns.all(*FIGURE_ROLES, Role.PLAYED)) < 2
    elif names := [c for c in columns.all(*NAME_ROLES) if columns.roles[c] != Role.PARTNER]:
        too_few = columns.shape == Shape.ROW_PER_PLAY and names == columns.all(*_ONE_SIDE)[:1]
    else:
        raise Refused(_("Choose the column that has the players' names."), code="missing_column")
    if too_few:
        raise Refused(_("Choose the players' columns: at least two."), code="missing_column")
    ranked = (heading_of(sheet.headings[column]).finish for column in columns.all(Role.PARTNERS))
    has_outcome = columns.all(*_OUTCOMES) or any(ranked) or names_have_scores(sheet, columns)
    if not has_outcome and columns.shape != Shape.PLAYERS:
        raise Refused(_("Choose a column of scores, places or winners."), code="missing_column")


def _list_people(cells: Cells, rows: Sequence[Row], log: LoggedPlays) -> None:
    times: Counter[str] = Counter()
    for row in rows:
        try:
            cells.check_row(row)
            person = cells.person_of(row)
        except Refused as why:
            log.skip(row.number, why)
            continue
        times[person.key] += 1
        if (copy := times[person.key]) > 1:
            message = _("%(name)s is listed %(count)s times.")
            log.notes.append(message % {"name": person.name, "count": copy})
            person = person._replace(key=f"{person.key}\n{copy}")
        log.meet(person)


def _finish(plays: list[LoggedPlay], options: PlayOptions, log: LoggedPlays) -> None:
    low = set() if options.lowest_wins else games_won_low((p.game, p.seats) for p in plays)
    if low:
        log.notes.append(low_scores_note(game or "…" for game in low))
    copies: Counter[str] = Counter()
    unplayed = list(takewhile(_is_all_zeros, reversed(plays)))
    to_come = {id(play) for play in unplayed if unplayed[1:]}
    cooperative = {play.game for play in plays if play.seats[1:] and _told_outcome(play)}
    cooperative -= contested_games(plays) if cooperative else set()
    for play in plays:
        try:
            _check_people(play, log)
            if outcome := _told_outcome(play) or _likely_outcome(play, cooperative):
                check_seat_count(len(play.seats))
                read = unranked(play, outcome)
            else:
                _check_played(play, is_to_come=id(play) in to_come)
                seats = with_places(play.seats, lowest_wins=options.lowest_wins or play.game in low)
                read = play._replace(seats=seats, as_written=play.seats)
        except Refused as why:
            log.skip(play.position, why, play.game, play.played_on)
            continue
        copies[content := _content(read if outcome else play)] += 1
        keys = (f"sheet:{copies[content]}:{content}",)
        log.add(read._replace(keys=keys))
    # A slip in one row's date or game leaves it alone too.
    if solos := [str(play.position) for play in log.plays if len(play.seats) == 1]:
        message = _("These have one player, so were read as solo plays: rows %(rows)s.")
        log.notes.append(message % {"rows": excerpt(", ".join(solos[:50]))})
    if upsets := [str(play.position) for play in log.plays if _is_an_upset(play)]:
        message = _("The winner or the places were followed, and not the scores: rows %(rows)s.")
        log.notes.append(message % {"rows": excerpt(", ".join(upsets[:50]))})


def _told_outcome(play: LoggedPlay) -> str:
    all_won = len(play.seats) > 1 and everyone_won(play.seats) and is_unscored(play.seats)
    return play.outcome or (Outcome.WON if all_won else "")


def _likely_outcome(play: LoggedPlay, cooperative: Collection[str]) -> str:
    """In a game that the sheet's other plays show to be co-operative. A blank is not a loss."""
    if not play.game or play.game not in cooperative or not play.seats or _is_all_zeros(play):
        return ""
    return Outcome.WON if everyone_won(play.seats) else Outcome.PLAYED


def _check_played(play: LoggedPlay, *, is_to_come: bool) -> None:
    _check_first(play)
    # Formulas fill the rows of games to come with zeros. Two players can also draw 0-0.
    if is_to_come or (len(play.seats) > 2 and _is_all_zeros(play)):
        raise Refused(_("Every score is 0, so it has not been played."), code="unplayed")


def _is_an_upset(play: LoggedPlay) -> bool:
    """Its winner has neither the most nor the least."""
    scores = {seat.score for seat in play.seats if seat.score is not None}
    winning = {seat.score for seat in play.seats if seat.place == 1 and seat.score is not None}
    return bool(winning) and not winning & {min(scores), max(scores)}


def _check_first(play: LoggedPlay) -> None:
    """Whoever has no place may be the winner, whose win must not go to the runner-up."""
    places = [seat.place or (1 if seat.winner else None) for seat in play.seats]
    if None in places and any(places) and 1 not in places:
        raise Refused(_("Nobody is placed first, and someone has no place."), code="no_result")


def _is_all_zeros(play: LoggedPlay) -> bool:
    return bool(play.seats) and all(s.score == 0 and not (s.place or s.winner) for s in play.seats)


def _check_people(play: LoggedPlay, log: LoggedPlays) -> None:
    people = [seat.person for seat in play.seats]
    if len(set(people)) < len(people):
        name = log.people[Counter(people).most_common(1)[0][0]].name
        raise Refused(_("%(name)s is in this play twice.") % {"name": name}, code="player_twice")


def _content(play: LoggedPlay) -> str:
    """What a play is known by in any copy of the file: not its row, its layout or its spelling.

    Clubs store keys made from this, so a change would import their old plays again.
    """
    scored = any(seat.score is not None for seat in play.seats)
    outcomes = sorted(
        (
            seat.person.partition("\n")[0],
            ("" if seat.score is None else plain_number(seat.score))
            if scored
            else str(seat.place or int(seat.winner)),
        )
        for seat in play.seats
    )
    known_by = [str(play.played_on or ""), name_key(play.game), outcomes]
    return json.dumps([*known_by, play.outcome] if play.outcome else known_by)
