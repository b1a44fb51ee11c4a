"""Who came where at one table."""

from collections.abc import Sequence
from decimal import Decimal

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.scoring.records import Line
from tournaments.scoring.rules import Scoring, check_seat_count
from tournaments.scoring.series import is_series

_AHEAD_OF_ANY_SCORE = Decimal("-Infinity")


def decide_places(
    lines: Sequence[Line], scoring: Scoring, *, lowest_wins: bool = False
) -> list[int | None]:
    """Each line's place, numbered 1, 2, 2, 4, or None for a seat that is unplaced or forfeits.

    The lowest score comes first if the scoring says so, or if the game does with `lowest_wins`.
    That is no rule for a series, whose scores are games won.
    """
    check_seat_count(len(lines))
    if len({line.entrant for line in lines}) < len(lines):
        raise Refused(_("A player is listed twice at this table."), code="duplicate_player")
    lowest_wins = (lowest_wins or scoring.lowest_wins) and not is_series(lines)
    if forfeits := [line.forfeit for line in lines].count(True):
        if forfeits == len(lines):
            return [None] * len(lines)
        lines = as_counted(lines)
    keys: Sequence[Decimal | int | None] = [line.place for line in lines]
    if keys.count(None) < len(lines):
        _check_given_places(lines)
    else:
        keys = _keys_from_scores(lines, lowest_wins)
    order = sorted([key for key in keys if key is not None])
    if not order:
        raise Refused(_("Enter a score or a place for at least one player."), code="empty_result")
    return [None if key is None else order.index(key) + 1 for key in keys]


def walkover(lines: Sequence[Line]) -> int | None:
    """The entrant who wins because everyone else at the table forfeits, if there is one."""
    present = [line.entrant for line in lines if not line.forfeit]
    return present[0] if len(present) == 1 < len(lines) else None


def as_counted(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines without the figures of a forfeit or a walkover, which count for nothing."""
    if not any(line.forfeit for line in lines):
        return lines
    counted = [Line(line.entrant, forfeit=True) if line.forfeit else line for line in lines]
    if (winner := walkover(lines)) is None:
        return counted
    return [line if line.forfeit else Line(winner, place=1) for line in counted]


def _check_given_places(lines: Sequence[Line]) -> None:
    for line in lines:
        if line.place is None and line.score is not None:
            raise Refused(
                _(
                    "Some players at this table have a place and others only a score. "
                    "Give a place to everyone who has a score, or to nobody."
                ),
                code="mixed_result",
            )
        if line.place is not None and line.place < 1:
            raise Refused(_("Places start at 1."), code="bad_place")


def _keys_from_scores(lines: Sequence[Line], lowest_wins: bool) -> list[Decimal | None]:
    """Sort keys, lowest first."""
    keys = [line.score for line in lines]
    if not lowest_wins:
        # Unlike unary minus, this never rounds to the caller's decimal context.
        keys = [None if score is None else score.copy_negate() for score in keys]
    winners = [index for index, line in enumerate(lines) if line.winner]
    if len(winners) == 1 or (winners and all(key is None for key in keys)):
        for index in winners:
            keys[index] = _AHEAD_OF_ANY_SCORE
    return keys
