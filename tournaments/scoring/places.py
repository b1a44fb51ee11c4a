"""Who came where at one table."""

from collections.abc import Sequence
from decimal import Decimal

from tournaments.errors import Refused
from tournaments.i18n import gettext as _
from tournaments.scoring.records import Line
from tournaments.scoring.rules import Scoring, check_seat_count

_AHEAD_OF_ANY_SCORE = Decimal("-Infinity")


def decide_places(lines: Sequence[Line], scoring: Scoring) -> list[int | None]:
    """Each line's place, numbered 1, 2, 2, 4, or None for a seat that took part unplaced."""
    check_seat_count(len(lines))
    if len({line.entrant for line in lines}) < len(lines):
        raise Refused(_("A player is listed twice at this table."), code="duplicate_player")
    keys: Sequence[Decimal | int | None] = [line.place for line in lines]
    if keys.count(None) < len(lines):
        _check_given_places(lines)
    else:
        keys = _keys_from_scores(lines, scoring)
    order = sorted([key for key in keys if key is not None])
    if not order:
        raise Refused(_("Enter a score or a place for at least one player."), code="empty_result")
    return [None if key is None else order.index(key) + 1 for key in keys]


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


def _keys_from_scores(lines: Sequence[Line], scoring: Scoring) -> list[Decimal | None]:
    """Sort keys, lowest first."""
    keys = [line.score for line in lines]
    if not scoring.lowest_wins:
        # Unlike unary minus, this never rounds to the caller's decimal context.
        keys = [None if score is None else score.copy_negate() for score in keys]
    winners = [index for index, line in enumerate(lines) if line.winner]
    if len(winners) == 1 or (winners and all(key is None for key in keys)):
        for index in winners:
            keys[index] = _AHEAD_OF_ANY_SCORE
    return keys
