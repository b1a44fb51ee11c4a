"""Who came where at one table."""

from collections.abc import Sequence
from decimal import Decimal

from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.scoring.records import Line
from tournaments.scoring.rules import Scoring, check_seat_count
from tournaments.scoring.series import is_series
from tournaments.scoring.sides import has_sides, lines_by_side, one_line_a_side, one_sided

_AHEAD_OF_ANY_SCORE = Decimal("-Infinity")


def decide_places(
    lines: Sequence[Line], scoring: Scoring, *, lowest_wins: bool = False
) -> list[int | None]:
    """Each line's place, numbered 1, 2, 2, 4, or None for a seat that is unplaced or forfeits.

    The lowest score comes first if the scoring says so, or if the game does with `lowest_wins`.
    That is no rule for a series, whose scores are games won.
    Where there are sides, the places run over those, and partners have the same one.
    """
    check_seat_count(len(lines))
    if len({line.entrant for line in lines}) < len(lines):
        raise Refused(_("A player is listed twice at this table."), code="duplicate_player")
    if has_sides(lines):
        return _places_by_side(lines, scoring, lowest_wins)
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


def _places_by_side(lines: Sequence[Line], scoring: Scoring, lowest_wins: bool) -> list[int | None]:
    if len(sides := lines_by_side(lines)) < 2:
        raise one_sided()
    places = decide_places(one_line_a_side(lines), scoring, lowest_wins=lowest_wins)
    of_side = {x.entrant: place for side, place in zip(sides, places, strict=True) for x in side}
    return [None if line.forfeit else of_side[line.entrant] for line in lines]


def walkovers(lines: Sequence[Line]) -> set[int]:
    """The entrants who win because all of their opponents forfeit."""
    present = [line for line in lines if not line.forfeit]
    if len(present) == len(lines) or len(lines_by_side(present)) != 1:
        return set()
    return {line.entrant for line in present} if len(lines_by_side(lines)) > 1 else set()


def as_counted(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines without the figures of a forfeit or a walkover, which count for nothing."""
    if not any(line.forfeit for line in lines):
        return lines
    counted = [Line(x.entrant, forfeit=True, side=x.side) if x.forfeit else x for x in lines]
    if not walkovers(lines):
        return counted
    return [x if x.forfeit else Line(x.entrant, place=1, side=x.side) for x in counted]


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
