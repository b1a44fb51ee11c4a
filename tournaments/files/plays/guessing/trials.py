"""Trying a reading on a sheet's first rows, to see how many of them make sense under it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tournaments.errors import Refused
from tournaments.files.options import Ambiguous
from tournaments.files.plays.records import LoggedPlay, LoggedPlays
from tournaments.files.plays.roles import ColumnMap, PlayOptions, Shape
from tournaments.files.plays.sheet import Sheet
from tournaments.files.plays.spreadsheet import read_spreadsheet

# The least that a reading loses if none of the rows make sense under it.
_UNREAD = 6


# What it loses for lacking a column, which the organiser is then asked to choose.
_INCOMPLETE = 1.5


# What it loses if its scores say nothing of who is declared the winner.
_AT_ODDS = 1.5


# A row that is skipped for one of these counts against no reading.
_NO_FAULT = ("not_a_date", "cell_error", "unplayed", "made_a_date")


_NOT_PLAYS = ("summary", "bye", "no_result")


class Trial(NamedTuple):
    """`winners` is by play, in the sheet's order. It is None if nothing could be read."""

    columns: ColumnMap
    prior: float
    penalty: float
    winners: list[tuple[int, str]] | None

    @property
    def weight(self) -> float:
        return self.prior - self.penalty


def try_reading(sheet: Sheet, columns: ColumnMap, prior: float, options: PlayOptions) -> Trial:
    try:
        log = _read_unasked(sheet.start(), columns, replace(options, tables=None))
    except Ambiguous:
        return Trial(columns, prior, 0, None)
    except Refused:
        return Trial(columns, prior, _INCOMPLETE, None)
    if columns.shape == Shape.PLAYERS:
        return Trial(columns, prior, 0, [])
    faults = sum(each.code not in _NO_FAULT + _NOT_PLAYS for each in log.skipped)
    # A wrong reading can make a solo play of every row, so those speak against it.
    solos = sum(len(play.seats) == 1 for play in log.plays)
    faults += solos
    sound = len(log.plays) - solos + sum(each.code in _NO_FAULT for each in log.skipped)
    penalty = max(_UNREAD, prior) * (faults / (faults + sound) if sound else 1)
    winners = [(play.position, _winners(play, log)) for play in log.plays]
    return Trial(columns, prior, penalty + _AT_ODDS * _at_odds(log.plays), winners or None)


def _read_unasked(
    sheet: Sheet, columns: ColumnMap, options: PlayOptions, answered: Collection[str] = ()
) -> LoggedPlays:
    """Any other question gets its first answer here, and is asked once the columns are settled."""
    try:
        return read_spreadsheet(sheet, columns, options)
    except Ambiguous as question:
        answer: dict[str, Any] = {question.option: question.choices[0][0]}
        if question.option in answered:
            raise
        return _read_unasked(
            sheet, columns, replace(options, **answer), {*answered, question.option}
        )


def _winners(play: LoggedPlay, log: LoggedPlays) -> str:
    return " + ".join(sorted(log.people[s.person].name for s in play.seats if s.place == 1))


def _at_odds(plays: Sequence[LoggedPlay]) -> float:
    """From 0 if each game's winners always have the most or the least, to 1 for a toss-up."""
    ends: dict[str, Counter[str]] = defaultdict(Counter)
    for play in plays:
        scores = {seat.score for seat in play.seats if seat.score is not None}
        winning = {seat.score for seat in play.seats if seat.place == 1}
        if len(scores) > 1:
            end = "most" if max(scores) in winning else "least" if min(scores) in winning else ""
            ends[play.game][end] += 1
    odd = sum(each.total() - max(each["most"], each["least"]) for each in ends.values())
    return min(2 * odd / max(len(plays), 1), 1)


def winners_differ(one: Trial, other: Trial) -> bool:
    if one.columns.shape != other.columns.shape or one.columns.shape == Shape.COLUMN_PER_PLAY:
        return one.winners != other.winners
    theirs = dict(other.winners or ())
    return any(theirs.get(row, names) != names for row, names in dict(one.winners or ()).items())
