"""What the person in charge of a table can do, and asking for their help."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from django.utils.translation import gettext as _

from games.engine import HOST
from tournaments.errors import Conflict, Forbidden, NotFound
from tournaments.events.change import change
from tournaments.models import MatchStatus
from tournaments.online import quick_games
from tournaments.online.access import MatchAccess
from tournaments.online.live_match import LiveMatch
from tournaments.online.locking import locked
from tournaments.online.schedule import time_up_at
from tournaments.online.seats import MatchSeat

Order = Literal[
    "start",
    "pause",
    "resume",
    "call_time",
    "play_on",
    "bot_in",
    "bot_out",
    "resign",
    "call",
    "answer",
]
ORDERS: tuple[Order, ...] = get_args(Order)
# For someone whose time had run out, when they are given their seat back.
FRESH_BANK_MS = 5 * 60_000
_NEEDS_STATUS = {
    "start": MatchStatus.WAITING,
    "pause": MatchStatus.PLAYING,
    "resume": MatchStatus.PAUSED,
}


def give_order(access: MatchAccess, order: Order, seat: int | None = None) -> None:
    """A player may `call` the organiser, `resign`, and give their seat to a bot or take it back."""
    if not _may_give(access, order, seat):
        raise Forbidden(_("Only the organiser or the host can do that."))
    with _logged(access, order), locked(access.match.pk) as play:
        match = play.match
        over = match.status == MatchStatus.FINISHED and order not in ("call", "answer")
        if over or match.status != _NEEDS_STATUS.get(order, match.status):
            status = MatchStatus(match.status).label.lower()
            raise Conflict(_("This table is %(status)s.") % {"status": status}, code="match_status")
        if order in ("start", "bot_in"):
            quick_games.refuse_start_if_full(match)
        if order == "resign":
            _resign(play, access.seat)
        elif order in ("bot_in", "bot_out"):
            _change_player(play, seat, order == "bot_in", access.in_charge)
        else:
            _carry_out(play, order)


def _may_give(access: MatchAccess, order: Order, seat: int | None) -> bool:
    if order in ("call_time", "play_on"):
        return access.may_call_time
    if access.in_charge or access.seat is None:
        return access.in_charge
    if order in ("bot_in", "bot_out"):
        return seat == access.seat
    return order == "resign" or (order == "call" and access.event is not None)


def _carry_out(play: LiveMatch, order: Order) -> None:
    match = play.match
    if order == "start":
        play.start()
    elif order == "pause":
        match.status = MatchStatus.PAUSED
    elif order == "resume":
        due = play.engine.due(play.state)
        if not due.seats and due.deadline_ms is None:
            play.apply(HOST, {"type": "resume"})
        match.status, match.deserted = MatchStatus.PLAYING, False
    elif order == "call_time":
        play.call_time()
    elif order == "play_on":
        _take_back_time(play)
    else:
        match.calling = order == "call"


def _take_back_time(play: LiveMatch) -> None:
    match = play.match
    match.time_up_at = time_up_at(match)
    if match.time_up_at and match.time_up_at <= play.now:
        message = _("The round's clock has run out. Give this table extra time first.")
        raise Conflict(message, code="time_is_up")
    play.take_back_time()


def _persons_seat(play: LiveMatch, index: int | None) -> MatchSeat:
    if index is None or index not in range(len(play.seats)) or play.seats[index]["bot"]:
        raise NotFound(_("No person has that seat."), code="no_seat")
    if play.seats[index]["stand_in"] == "resigned":
        raise Conflict(_("That player has resigned."), code="resigned")
    return play.seats[index]


def _resign(play: LiveMatch, index: int | None) -> None:
    _persons_seat(play, index)
    if index is None or not play.takes_turns or play.match.status == MatchStatus.WAITING:
        message = _("This game cannot be resigned now. Let a bot play your seat.")
        raise Conflict(message, code="no_resigning")
    play.resign(index)


def _change_player(play: LiveMatch, index: int | None, to_bot: bool, in_charge: bool) -> None:
    seat = _persons_seat(play, index)
    if seat["bank_ms"] == 0:
        if not in_charge:
            message = _("Your time has run out. Only the organiser or the host can give you more.")
            raise Forbidden(message, code="out_of_time")
        seat["bank_ms"] = FRESH_BANK_MS
    seat["stand_in"], seat["away_since"] = "chosen" if to_bot else None, None


@contextmanager
def _logged(access: MatchAccess, order: Order) -> Iterator[None]:
    """In an event the order goes in the log, which also brings the desk up to date."""
    if access.event is None:
        yield
        return
    with change(access.event.event, access.actor, role=None) as current:
        yield
        by = None if access.in_charge and order != "resign" else access.event.entrant
        current.log(f"table_{order}", by, table=access.match.table_number)
