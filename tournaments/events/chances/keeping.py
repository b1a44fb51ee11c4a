"""The chances that this process has worked out, and the threads that work out more.

No write asks for any. They are worked out when a page or a script wants them, from the newest
version at that moment, so a rush of results costs one calculation and an event that nobody
follows costs none. As with standings, nothing is used unless its mark leads to the reader's.
"""

import logging
import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from django.db import connection
from django.utils.translation import gettext as _

from tournaments.errors import NotFound
from tournaments.events.chances.answers import Answer, Question, work_out
from tournaments.events.journal import mark_of, touched_between
from tournaments.models import Entrant, Event
from tournaments.workers.child_process import uses_children
from tournaments.workers.delegation import delegate

_MOST_KEPT, _MOST_WAITING = 50, 20
# To read more would hold the server's interpreter for long, so a child does that too.
_MOST_PLAYERS_READ_HERE = 1000
logger = logging.getLogger(__name__)

_Key = tuple[int, Question]
_kept: OrderedDict[_Key, Answer] = OrderedDict()
_under_way: dict[_Key, Future[Answer | None]] = {}
_lock = threading.Lock()
# Pages have threads of their own, so that no script can keep a hall waiting.
_for_pages = ThreadPoolExecutor(2, thread_name_prefix="chances")
_for_scripts = ThreadPoolExecutor(1, thread_name_prefix="chances")


def current_answer(event: Event, top: int | None) -> Answer | None:
    """At the event's version. None if it is being worked out, which this has then asked for."""
    if not event.show_chances:
        raise NotFound(_("Chances are turned off for this event."), code="chances_off")
    question: Question = top or "cut"
    if not uses_children():
        return work_out(event.pk, question)
    kept = _kept.get((event.pk, question))
    if kept and kept.is_current(touched_between(event.pk, kept.mark, mark_of(event))):
        return kept
    if len(_under_way) < _MOST_WAITING:
        begin(event.pk, question)
    return None


def begin(event_id: int, question: Question) -> Future[Answer | None]:
    """Or join the calculation that is under way. It ends in None if it fails."""
    key, threads = (event_id, question), _for_pages if question == "pages" else _for_scripts
    with _lock:
        if key not in _under_way:
            _under_way[key] = threads.submit(_run, key)
        return _under_way[key]


def _run(key: _Key) -> Answer | None:
    answer, work = None, partial(work_out, *key)
    try:
        is_large = Entrant.objects.filter(event=key[0]).count() > _MOST_PLAYERS_READ_HERE
        answer = delegate(work) if is_large else work()
    except Event.DoesNotExist:
        pass
    except Exception:
        logger.exception("Cannot work out the chances")
    finally:
        with _lock:
            del _under_way[key]
            if answer and key[1] != "pages":
                _kept[key] = answer
                _kept.move_to_end(key)
                if len(_kept) > _MOST_KEPT:
                    _kept.popitem(last=False)
        connection.close()
    return answer
