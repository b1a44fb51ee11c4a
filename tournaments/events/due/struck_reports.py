"""A report that is still unconfirmed when one of its players is struck.

The others go on to confirm a copy, in which that player forfeits. The report itself is held, so
that the player's line can be put back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tournaments.events.results.queries import lines_of
from tournaments.models import Result, ResultSource, ResultStatus, Table
from tournaments.scoring import Line


def forfeits_in(lines: Sequence[Line]) -> set[int]:
    return {line.entrant for line in lines if line.forfeit}


def lines_put_back(table: Table, own: Result, absent: set[int]) -> list[Line]:
    """The lines of `own`, with those of players who are back. A correction of the others stands."""
    lines = lines_of(own)
    played = [line for line in lines if not line.forfeit]
    for held, struck in _held_for_strikes(table):
        reported = _as_played(held)
        if all(line in reported for line in played):
            back = {line.entrant: line for line in reported if line.entrant in struck - absent}
            lines = [back.get(line.entrant, line) for line in lines]
    return lines


def release_reports(table: Table, lines: Sequence[Line]) -> None:
    """Let go of those that `lines`, now stored, leave nothing to put back from."""
    done = [held.pk for held, struck in _held_for_strikes(table) if not struck & forfeits_in(lines)]
    table.results.filter(pk__in=done).update(status=ResultStatus.SUPERSEDED)


def _held_for_strikes(table: Table) -> Iterator[tuple[Result, set[int]]]:
    """Each with those who forfeit in its copy."""
    versions = table.results.exclude(source=ResultSource.RULING).order_by("revision")
    for held, copy in pairwise(versions):
        if held.status == ResultStatus.HELD and _as_played(held) == _as_played(copy):
            yield held, forfeits_in(lines_of(copy)) - forfeits_in(lines_of(held))


def _as_played(result: Result) -> list[Line]:
    return [replace(line, forfeit=False) for line in lines_of(result)]
