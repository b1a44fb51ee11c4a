"""Joining what two people enter of one series.

A form sends every game that it shows, with the revision that it was drawn at. So a page that was
offline, or a moment behind, can be told from one that disagrees: only the games that its user
changed are theirs, and the rest are whatever the table has now.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from tournaments.errors import Refused
from tournaments.events.results.lines import Checked, checked_lines, entries_of
from tournaments.events.results.queries import lines_of
from tournaments.events.results.questions import ASKED_BEFORE
from tournaments.events.results.series import (
    Game,
    Series,
    as_entered,
    games_in,
    winner_of,
    with_games,
)
from tournaments.models import Result, ResultStatus
from tournaments.scoring import Line

Value = TypeVar("Value")


class _Disagreement(Exception):
    pass


def merged_series(live: Result, revision: int, sent: Checked, series: Series) -> Checked | None:
    """What was `sent` from a page at `revision`, on top of `live`. None if the two disagree.

    Nothing can be added to a series that is over.
    """
    seen = live.table.results.filter(revision=revision).first()
    try:
        lines = _merged(lines_of(seen) if seen else [], sent.lines, series.before)
        if live.status == ResultStatus.PLAYING:
            rules = replace(series, time_called=sent.is_over)
            both = checked_lines(live.table, entries_of(lines), ASKED_BEFORE, rules)
        elif games_in(lines) == games_in(series.before):
            both = Checked(list(series.before), "")
        else:
            return None
    except (_Disagreement, Refused):
        return None
    # Whoever ends a series has seen how it ended.
    return None if sent.is_over and _totals(both.lines) != _totals(sent.lines) else both


def _totals(lines: Sequence[Line]) -> list[Line]:
    return with_games(lines, [])


def _merged(seen: Sequence[Line], sent: Sequence[Line], now: Sequence[Line]) -> list[Line]:
    seen = seen or [Line(line.entrant) for line in sent]
    if len({tuple(line.entrant for line in lines) for lines in (seen, sent, now)}) > 1:
        raise _Disagreement
    games = [_game(*each) for each in zip_longest(*map(games_in, (seen, sent, now)))]
    kept = [game for game in games if game]
    if games[: len(kept)] != kept:
        raise _Disagreement
    lines = [
        replace(
            own,
            forfeit=_changed(old.forfeit, own.forfeit, new.forfeit),
            faction=_changed(old.faction, own.faction, new.faction),
            extras=_changed(old.extras, own.extras, new.extras),
        )
        for old, own, new in zip(*map(as_entered, (seen, sent, now)), strict=True)
    ]
    return with_games(lines, kept)


def _game(seen: Game | None, sent: Game | None, now: Game | None) -> Game | None:
    if sent and now and seen not in (sent, now) and winner_of(sent) == winner_of(now):
        # One may have said only who won.
        for brief, full in ((sent, now), (now, sent)):
            if all(seat.score is None for seat in brief):
                return full
    return _changed(seen, sent, now)


def _changed(seen: Value, sent: Value, now: Value) -> Value:
    if sent == seen:
        return now
    if now in (seen, sent):
        return sent
    raise _Disagreement
