"""A cluster's worker: a parent that keeps Celery workers running, each with one queue.

Celery's own prefork pool is not used. If Redis goes away while it is handing a task to a child, it
can stop handing out tasks for good, and say nothing.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import wait
from typing import Any

from celery import signals
from django.db import connection

from config.celery import Sweep, app, options_for
from games import registry
from tournaments.workers.child_process import CALCULATION_QUEUES, exit_with_parent
from tournaments.workers.heartbeat import start_beating

# A process that dies as it starts is not started more often than this.
_RESTART_SECONDS = 1
# Any task may be cut off, since the sweep asks for it again.
_STOP_SECONDS = 5
# Forked children share the loaded code and start at once, but only Linux forks safely.
_context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_LOADED_LATE_BY_CELERY = ("celery.apps.worker", "celery.worker.consumer", "kombu.transport.redis")
logger = logging.getLogger(__name__)


class _Child:
    def __init__(self, queue: str, sweeps: bool) -> None:
        self.queue, self.sweeps = queue, sweeps
        self._start()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self.process = _context.Process(target=_work, args=(self.queue, self.sweeps), daemon=True)
        self.process.start()

    def replace_if_ended(self) -> None:
        if (code := self.process.exitcode) is not None:
            logger.warning("A process of the %s queue ended (%s). Replacing it", self.queue, code)
            time.sleep(max(self._started_at + _RESTART_SECONDS - time.monotonic(), 0))
            self.process.close()
            self._start()


def keep_running(queues: Sequence[str]) -> None:
    """A process for each entry, until this one is told to stop. The first asks for the sweeps."""
    _load_what_children_need()
    connection.close()
    gc.freeze()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    children = [_Child(queue, sweeps=index == 0) for index, queue in enumerate(queues)]
    with suppress(KeyboardInterrupt):
        while True:
            wait([child.process.sentinel for child in children])
            for child in children:
                child.replace_if_ended()
    _stop(multiprocessing.active_children())


def _load_what_children_need() -> None:
    app.loader.import_default_modules()
    for module in _LOADED_LATE_BY_CELERY:
        import_module(module)
    for game in registry.NAMES:
        registry.engine(game)


def _stop(processes: Sequence[multiprocessing.process.BaseProcess]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()


def _work(queue: str, sweeps: bool) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    exit_with_parent()
    if queue in CALCULATION_QUEUES and hasattr(os, "nice"):
        os.nice(5)
    if not sweeps:
        app.steps["worker"].discard(Sweep)
    signals.worker_ready.connect(lambda **_signal: start_beating(queue), weak=False)
    app.Worker(hostname=f"{queue}-{os.getpid()}@", quiet=True, **options_for(queue)).start()
