"""A finished match's review, worked out from its log in a child process and then cached."""

import threading
from datetime import timedelta
from functools import partial

from django.core.cache import cache
from django.utils.translation import gettext as _

from games.engine import Json, Refusal
from tournaments.accounts import rates
from tournaments.common import limits
from tournaments.errors import Conflict, NotFound, TooMany
from tournaments.hosted.empire_builder.names import EMPIRE_BUILDER
from tournaments.models import Match, MatchStatus
from tournaments.online.access import MatchAccess
from tournaments.online.replay import damaged_log, engine_for_replay
from tournaments.workers.child_process import calculate

# Raise it when a review's shape or method changes, since Redis outlives an upgrade.
_METHOD = 1
_KEPT_SECONDS = 7 * 24 * 3600
# Everyone at a table asks at once, and the tables still in play need the processor.
_ONE_AT_A_TIME = threading.Lock()


def review_of(access: MatchAccess, seat: int | None) -> Json:
    """With no seat, that of whoever asks, or else the first."""
    match = access.match
    if match.engine != EMPIRE_BUILDER:
        raise Conflict(_("This game has no review."), code="no_review")
    if match.status != MatchStatus.FINISHED:
        raise Conflict(_("A game can be reviewed once it has finished."), code="not_finished")
    seat = (access.seat or 0) if seat is None else seat
    if seat not in range(len(match.seats)):
        raise NotFound(_("There is no such seat."), code="no_seat")
    engine_for_replay(match)
    if match.action_count > limits.REVIEWED_ACTIONS:
        raise Conflict(_("This game is too long to review."), code="too_long")
    key = f"review:{_METHOD}:{match.key}:{match.action_count}:{seat}"
    found: Json | None = cache.get(key)
    if found is None:
        if not _ONE_AT_A_TIME.acquire(blocking=False):
            message = _("Another review is being worked out. Try again in a moment.")
            raise TooMany(message, code="busy", wait=timedelta(seconds=2))
        try:
            rates.spend(limits.REVIEWS, access.actor.address)
            found = _work_out(match, seat)
            cache.set(key, found, _KEPT_SECONDS)
        finally:
            _ONE_AT_A_TIME.release()
    return found


def _work_out(match: Match, seat: int) -> Json:
    # Imported late, since most servers never need the board in memory.
    from games.empire_builder.review.report import review

    log = list(match.actions.order_by("seq").values_list("seat", "action"))
    game = (match.options, len(match.seats), match.seed, log)
    try:
        return calculate(partial(review, *game, seat=seat, most_turns=limits.REVIEWED_TURNS))
    except Refusal:
        raise damaged_log() from None
