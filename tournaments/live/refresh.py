"""The worker's part in a change: store the event's standings, and publish its frames.

While results pour in, standings that were worked out without a pause would slow them to a crawl.
So a run that is overtaken by a change is followed by a rest, which ends early at the first lull.
"""

import threading
import time
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F

from tournaments.events.standings.storing import mark_published, store_standings
from tournaments.live.frames import read_update
from tournaments.live.publish import publish
from tournaments.live.relay import group_of
from tournaments.models import Event
from tournaments.workers.broker import request_task

_REST_FACTOR, _LONGEST_REST_SECONDS, _LULL_SECONDS = 10, 2.5, 0.15


@dataclass
class _Rest:
    until: float
    version: int = -1
    look_at: float = 0


_rests: dict[int, _Rest] = {}
# Celery runs a task with a countdown on a second thread, even in a worker of one.
_running = threading.Lock()


def refresh(event_id: int) -> None:
    """A burst of changes costs one run: the later tasks find nothing left to do."""
    with _running:
        if _is_resting(event_id) or _unpublished_version(event_id) is None:
            return
        began = time.thread_time()
        if not (latest := read_update(event_id)):
            return
        standings, update = latest
        store_standings(standings)
        publish(group_of(Event, event_id), update)
        mark_published(event_id, standings.version)
        if (version := _unpublished_version(event_id)) is not None:
            seconds = min((time.thread_time() - began) * _REST_FACTOR, _LONGEST_REST_SECONDS)
            _rests[event_id] = _Rest(time.monotonic() + seconds)
            _look_again(event_id, version)


def _unpublished_version(event_id: int) -> int | None:
    behind = Event.objects.filter(pk=event_id, published_version__lt=F("version"))
    return behind.values_list("version", flat=True).first()


def _is_resting(event_id: int) -> bool:
    rest, now = _rests.get(event_id), time.monotonic()
    if rest and now < rest.until:
        if now < rest.look_at:
            return True
        version = _unpublished_version(event_id)
        if version is not None and version != rest.version:
            _look_again(event_id, version)
            return True
    _rests.pop(event_id, None)
    return False


def _look_again(event_id: int, version: int) -> None:
    rest = _rests[event_id]
    # A little short, since the broker's timer and this clock need not agree.
    rest.version, rest.look_at = version, time.monotonic() + _LULL_SECONDS * 0.9
    request_task("tournaments.refresh_event", event_id, after=timedelta(seconds=_LULL_SECONDS))
