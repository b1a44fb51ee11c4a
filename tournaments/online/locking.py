"""The transaction that every write to a match runs in. Lock its event first, if both are needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.live.publish import publish
from tournaments.live.relay import group_of
from tournaments.models import Match
from tournaments.online.frames import match_update, table_state
from tournaments.online.live_match import LiveMatch
from tournaments.online.rows import field_values, lock_match, save_match
from tournaments.online.schedule import next_due, time_up_at
from tournaments.workers.broker import request_task

# The sweep, which runs each second, asks for whatever is due later than this.
SOON = timedelta(seconds=1.2)


@contextmanager
def locked(match_id: int) -> Iterator[LiveMatch]:
    """Stores what was done, and only after the commit tells the table."""
    with transaction.atomic():
        match = lock_match(match_id)
        if match is None:
            raise NotFound(_("There is no such game."), code="no_match")
        stored, before, was_due = field_values(match), table_state(match), match.due_at
        play = LiveMatch(match, timezone.now())
        if match.time_up_at and match.time_up_at <= play.now and not match.time_called:
            # Calling time is final, and the desk may have just stopped the clock or added to it.
            match.time_up_at = time_up_at(match)
        play.settle()
        yield play
        play.settle()
        match.due_at = next_due(play)
        if play.actions or table_state(match) != before:
            match.version += 1
            update = match_update(play)
            transaction.on_commit(lambda: publish(group_of(Match, match_id), update), robust=True)
        snapshot = play.engine.dump(play.state) if play.actions else None
        save_match(match, stored, play.actions, snapshot)
        due_at = match.due_at
        if due_at and (was_due is None or abs(due_at - was_due) > timedelta(milliseconds=5)):
            transaction.on_commit(lambda: request_turn(match_id, due_at))


def request_turn(match_id: int, due_at: datetime) -> None:
    wait = due_at - timezone.now()
    if wait < SOON:
        request_task("tournaments.advance_match", match_id, after=wait)
