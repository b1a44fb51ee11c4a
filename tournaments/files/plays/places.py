"""From whatever a log records of a play to everyone's place."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.plays.records import LoggedSeat
from tournaments.scoring import by_side

_LAST = Decimal("Infinity")
_UNPLACED = (_LAST, True, _LAST)


def with_places(seats: Sequence[LoggedSeat], *, lowest_wins: bool) -> tuple[LoggedSeat, ...]:
    """A given place decides, then a declared win, then the score. With none, a seat is unplaced."""
    check_seat_count(len(seats))
    if len(seats) == 1:
        raise Refused(_("Only one player is recorded."), code="solo")
    if all(seat.score is None and seat.place is None and not seat.winner for seat in seats):
        raise Refused(_("No score, place or winner is recorded."), code="no_result")
    orders = [_order(seat, lowest_wins) for seat in seats]
    ranked = sorted(orders)
    places = [None if order == _UNPLACED else ranked.index(order) + 1 for order in orders]
    return tuple(
        LoggedSeat(seat.person, seat.score, place, seat.winner, seat.side)
        for seat, place in zip(seats, places, strict=True)
    )


def sides_of(seats: Sequence[LoggedSeat]) -> list[list[LoggedSeat]]:
    return by_side(seats, [seat.side for seat in seats])


def over_sides(seats: Sequence[LoggedSeat]) -> Sequence[LoggedSeat]:
    """With places as people count them, so that 1, 1, 3, 3 for two pairs becomes 1, 1, 2, 2."""
    if not any(seat.side for seat in seats):
        return seats
    places = sorted(side[0].place for side in sides_of(seats) if side[0].place)
    return [s._replace(place=places.index(s.place) + 1) if s.place else s for s in seats]


def _order(seat: LoggedSeat, lowest_wins: bool) -> tuple[Decimal | int, bool, Decimal | int]:
    if seat.place is not None or seat.winner:
        return seat.place or 1, not seat.winner, 0
    if seat.score is None:
        return _UNPLACED
    return _LAST, True, seat.score if lowest_wins else seat.score.copy_negate()


def close_up(seats: Sequence[LoggedSeat]) -> tuple[LoggedSeat, ...]:
    """Places numbered from 1 again, once some seats have been left out."""
    places = sorted(seat.place for seat in seats if seat.place)
    return tuple(s._replace(place=places.index(s.place) + 1) if s.place else s for s in seats)


def check_seat_count(count: int) -> None:
    if count == 0:
        raise Refused(_("No players are recorded."), code="no_players")
    if count > limits.TABLE_SEATS:
        raise Refused(
            _("A play may have %(limit)s players.") % {"limit": limits.TABLE_SEATS},
            code="too_many_seats",
        )


def games_won_low(plays: Iterable[tuple[str, Sequence[LoggedSeat]]]) -> set[str]:
    """The games whose declared winners mostly have the lowest score."""
    evidence: dict[str, int] = defaultdict(int)
    for game, seats in plays:
        won = [seat.score for seat in seats if seat.winner and seat.score is not None]
        lost = [seat.score for seat in seats if not seat.winner and seat.score is not None]
        if won and lost:
            evidence[game] += (max(won) < min(lost)) - (max(won) > min(lost))
    return {game for game, balance in evidence.items() if balance > 0}


def low_scores_note(games: Iterable[str]) -> str:
    message = _("Lower scores were placed higher in these games, as their winners show: %(games)s.")
    return message % {"games": ", ".join(sorted(games))}
