"""The worker's part in a match: deadlines, bots' moves and handing in the result."""

import logging
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone

from games.engine import BotLevel, Json
from tournaments.errors import NotFound, Refused
from tournaments.models import Match, MatchStatus, ScoreSheet
from tournaments.online.bots import ask_bot_if_due
from tournaments.online.hosted_game import hosted_game
from tournaments.online.live_match import LiveMatch
from tournaments.online.locking import locked
from tournaments.online.schedule import time_up_at
from tournaments.online.seats import bot_level
from tournaments.online.tables import hand_in_result

_MOVES_AT_ONCE = 100
_EARLY = timedelta(milliseconds=10)
logger = logging.getLogger(__name__)


class BotMove(NamedTuple):
    due_ms: int
    seat: int
    action: Json | None


def advance(match_id: int) -> None:
    """Harmless when nothing is due, or if the match is deleted meanwhile."""
    with suppress(NotFound, ObjectDoesNotExist):
        _advance(match_id)


def _advance(match_id: int) -> None:
    """Quick bots think here, before the lock is taken. Those that take turns have a queue."""
    now = timezone.now()
    match = Match.objects.filter(pk=match_id, due_at__lte=now + _EARLY).first()
    if match is None:
        return
    if match.status == MatchStatus.FINISHED:
        (hosted_game(match.engine).record_hand if match.sheet_id else hand_in_result)(match)
        Match.objects.filter(pk=match_id).update(due_at=None)
        return
    version, match.time_up_at = match.version, time_up_at(match)
    rehearsal = LiveMatch(match, now + _EARLY)
    moves = [] if rehearsal.takes_turns else _think(rehearsal)
    with locked(match_id) as play:
        play.match.time_up_at = match.time_up_at
        if play.takes_turns:
            ask_bot_if_due(play, _EARLY)
        # Unless another worker has just made these very moves.
        if moves and play.seats[moves[0].seat]["bot_due"] == moves[0].due_ms:
            for move in moves if play.match.version == version else moves[:1]:
                _make(play, move)


def _think(rehearsal: LiveMatch) -> list[BotMove]:
    """The moves that are due, played out on a copy of the match that is then thrown away."""
    moves: list[BotMove] = []
    while len(moves) < _MOVES_AT_ONCE and rehearsal.playing and (bot := rehearsal.next_bot()):
        due_ms, seat = bot
        level = bot_level(rehearsal.seats[seat])
        if level is None or (due_ms > rehearsal.match.clock_ms and not rehearsal.skips_time):
            break
        moves.append(BotMove(due_ms, seat, _choose(rehearsal, seat, level)))
        _make(rehearsal, moves[-1])
    return moves


def _choose(play: LiveMatch, seat: int, level: BotLevel) -> Json | None:
    view = play.engine.view(play.state, seat)
    try:
        return play.engine.bot(view, level, secrets.randbits(62))
    except Exception:
        # The table's deadlines and its other bots must not fail with it.
        logger.exception("A bot in match %s found no move", play.match.pk)
        return play.engine.fallback(view)


def _make(play: LiveMatch, move: BotMove) -> None:
    if play.skips_time:
        play.match.clock_ms = max(play.match.clock_ms, move.due_ms)
        play.settle()
    if play.playing and bot_level(play.seats[move.seat]):
        play.seats[move.seat]["bot_due"] = None
        if move.action:
            # A person may have taken the offer while the bot was thinking.
            with suppress(Refused):
                play.apply(move.seat, move.action)
        play.settle()


def advance_sheet(sheet_id: int) -> None:
    for name in ScoreSheet.objects.filter(pk=sheet_id).values_list("stage__engine", flat=True):
        hosted_game(name).meet_deadline(sheet_id)
