"""A file's first plays as they were read, and the table that its plays give."""

from collections import Counter
from collections.abc import Hashable, Iterator
from datetime import date
from fractions import Fraction
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple, cast

from tournaments.common.text import plain_number
from tournaments.exchange.plays.plan import Plan
from tournaments.files.plays import LoggedPlay, LoggedSeat
from tournaments.files.plays.places import over_sides, sides_of
from tournaments.leagues.season_totals import season_scoring
from tournaments.models import Season
from tournaments.scoring import (
    DEFAULT_PRESET,
    Competitor,
    Line,
    MetricValue,
    PlayedTable,
    compute_standings,
    format_number,
    preset,
)

_PLAYS_SHOWN = 5
_PLAYERS_SHOWN = 10
# The preview is drawn again after each choice, and more plays would show no more of a misreading.
_PLAYS_COUNTED = 2000


class ShownPlay(NamedTuple):
    """Each side has its place, its players and its score, with the winners first."""

    date: date | None
    game: str
    seats: list[tuple[int | None, str, str]]
    outcome: str


class TableRow(NamedTuple):
    rank: int | None
    player: str
    points: str
    plays: int
    wins: str


class FileTable(NamedTuple):
    """`rows` are the leaders among `players`. It counts `plays` of the file's `out_of`."""

    rows: list[TableRow]
    players: int
    plays: int
    out_of: int


def _plays(plan: Plan) -> Iterator[LoggedPlay]:
    """Those that are new, and then those that the club has."""
    separate = {play.position for play in plan.plays} if plan.changes else set()
    had = (row for row in plan.rows if row.stored)
    return chain(
        plan.plays, (r.play for r in had if not (r.is_changed and r.play.position in separate))
    )


def _names(plan: Plan) -> dict[str, str]:
    """An app can have two people of one name."""
    times, names = Counter[str](), {}
    for key, person in plan.log.people.items():
        times[person.name] += 1
        names[key] = person.name + f" #{times[person.name]}" * (times[person.name] > 1)
    return names


def first_plays(plan: Plan) -> list[ShownPlay]:
    """In the file's order: the new ones, or if there are none, those that the club has."""
    names, plays = _names(plan), plan.plays or [row.play for row in plan.rows]
    return [
        ShownPlay(
            play.played_on,
            play.game,
            [_shown_side(side, names) for side in _sides_in_order(play)],
            play.outcome,
        )
        for play in nsmallest(_PLAYS_SHOWN, plays, key=lambda play: play.position)
    ]


def _sides_in_order(play: LoggedPlay) -> list[list[LoggedSeat]]:
    if play.outcome:
        return [list(play.seats)]
    return sides_of(sorted(over_sides(play.seats), key=lambda x: (x.place is None, x.place)))


def _shown_side(side: list[LoggedSeat], names: dict[str, str]) -> tuple[int | None, str, str]:
    score = "" if side[0].score is None else plain_number(side[0].score)
    return side[0].place, " & ".join(names[seat.person] for seat in side), score


def file_table(plan: Plan) -> FileTable:
    """As the season that they go to would score them, or else as a new season would."""
    plays, names = [play for play in _plays(plan) if not play.outcome], _names(plan)
    competitors: dict[Hashable, Competitor] = {}

    def number_of(person: str) -> int:
        new = Competitor(len(competitors), names[person])
        return competitors.setdefault(plan.people.players[person], new).id

    tables: list[PlayedTable] = []
    for play in plays[:_PLAYS_COUNTED]:
        seats = {number_of(s.person): s for s in play.seats if s.person not in plan.people.left_out}
        lines = [
            Line(number, seat.score, seat.place, side=seat.side) for number, seat in seats.items()
        ]
        if len(sides_of([*seats.values()])) > 1 and any(line.place for line in lines):
            tables.append(PlayedTable(len(tables), lines))
    scoring = season_scoring(plan.season or Season(play_scoring=preset(DEFAULT_PRESET).to_data()))
    rows = compute_standings(list(competitors.values()), tables, [], scoring)
    leaders = [
        TableRow(row.rank, row.name, _figure(row.points), row.games, _figure(row.metrics["wins"]))
        for row in rows[:_PLAYERS_SHOWN]
    ]
    return FileTable(leaders, len(rows), len(plays[:_PLAYS_COUNTED]), len(plays))


def _figure(value: MetricValue) -> str:
    """To two places, since shared wins give thirds."""
    return format_number(round(cast(Fraction, value), 2))
