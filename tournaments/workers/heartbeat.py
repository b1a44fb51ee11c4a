"""The workers' signs of life. Each lapses by itself, in Redis or an embedded server's memory."""

import logging
import threading
import time

from celery import current_app
from django.core.cache import cache

from tournaments.workers.child_process import CALCULATION_QUEUES

BEAT_SECONDS, LAPSE_SECONDS = 3, 15
logger = logging.getLogger(__name__)


def beat(queue: str) -> None:
    try:
        cache.set(f"worker:{queue}", 1, LAPSE_SECONDS)
    except Exception as error:
        logger.warning("Cannot reach the broker: %s", error)


def start_beating(queue: str) -> None:
    """Call on a worker's own thread, once it is ready.

    The default queue then beats with each sweep that it runs, so being stuck counts as being dead.
    On the others one task may rightly take minutes, so they beat for as long as the thread lives.
    """
    worker = threading.current_thread()

    def keep_beating() -> None:
        while worker.is_alive():
            beat(queue)
            time.sleep(BEAT_SECONDS)

    beat(queue)
    if queue in CALCULATION_QUEUES:
        threading.Thread(target=keep_beating, name=f"pulse-{queue}", daemon=True).start()


def note_sweep() -> None:
    beat(current_app.conf.task_default_queue)


def is_every_queue_served() -> bool:
    keys = [f"worker:{each}" for each in (current_app.conf.task_default_queue, *CALCULATION_QUEUES)]
    return len(cache.get_many(keys)) == len(keys)
