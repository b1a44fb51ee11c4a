"""Long calculations, kept from slowing anything else.

Each kind has a Celery queue of its own. Where workers are threads of the web server, a calculation
would still compete for its interpreter, so each such worker hands its own to a child process.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]

BOTS_QUEUE = "bots"
SEATING_QUEUE = "seating"
LEAGUES_QUEUE = "leagues"
IMPORTS_QUEUE = "imports"
CALCULATION_QUEUES = (BOTS_QUEUE, SEATING_QUEUE, LEAGUES_QUEUE, IMPORTS_QUEUE)
_REPORT_SECONDS = 0.4

_this_thread = threading.local()
_fraction_done: Any = None


def calculate(calculation: Callable[..., T], progress: Progress | None = None) -> T:
    """Call a pure, picklable `calculation`. It is passed `progress=` only if that is given."""
    child: _Child | None = getattr(_this_thread, "child", None)
    if child is not None:
        return child.run(calculation, progress)
    return calculation(progress=progress) if progress else calculation()


def calculate_in_a_child_process() -> None:
    """From now on, for the calling thread. The child starts when it is first needed."""
    _this_thread.child = _Child()


class _Child:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._done: Any = None

    def run(self, calculation: Callable[..., T], progress: Progress | None) -> T:
        with suppress(BrokenProcessPool):
            return self._attempt(calculation, progress)
        # It was killed, perhaps long before this job. If a new one dies too, the job may be why.
        return self._attempt(calculation, progress)

    def _attempt(self, calculation: Callable[..., T], progress: Progress | None) -> T:
        try:
            future = self._submit(calculation, progress is not None)
            while progress and not wait([future], _REPORT_SECONDS).done:
                progress(self._done.value)
            return future.result()
        except BrokenProcessPool:
            self._pool = None
            raise

    def _submit(self, calculation: Callable[..., T], reports: bool) -> Future[T]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._done = context.RawValue("d")
            self._pool = ProcessPoolExecutor(1, context, _begin, (self._done,))
        self._done.value = 0
        return self._pool.submit(_calculate, calculation, reports)


def _begin(fraction_done: Any) -> None:
    global _fraction_done
    _fraction_done = fraction_done
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    exit_with_parent()


def exit_with_parent() -> None:
    """A parent that is killed cannot stop its children."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _calculate(calculation: Callable[..., T], reports: bool) -> T:
    return calculation(progress=_report) if reports else calculation()


def _report(fraction: float) -> None:
    _fraction_done.value = fraction
