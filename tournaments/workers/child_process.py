"""Child processes, which keep long work from competing for a web server's interpreter.

A child starts when it is first needed, takes one call at a time, and ends once it has been idle for
a while. In any process but a web server, each call is simply made where it is.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

T = TypeVar("T")
Arguments = ParamSpec("Arguments")
Progress = Callable[[float], None]

# Celery's queues for long work, so that no kind waits for another.
BOTS_QUEUE = "bots"
SEATING_QUEUE = "seating"
LEAGUES_QUEUE = "leagues"
IMPORTS_QUEUE = "imports"
# Its work is long only when another server is slow.
REMINDERS_QUEUE = "reminders"
CALCULATION_QUEUES = (BOTS_QUEUE, SEATING_QUEUE, LEAGUES_QUEUE, IMPORTS_QUEUE, REMINDERS_QUEUE)

_PURE = "calculations"
_REPORT_SECONDS = 0.4
# An idle child gives back its memory after this long. It is given no call in its last moments.
_IDLE_SECONDS, _LAST_SECONDS = 300, 10
# Of each kind. A moment's rush should not keep its memory for all that time.
_MOST_IDLE = 2

_uses_children = False
_idle: dict[str, list["_Child"]] = defaultdict(list)
# In a child: its pipe to the server.
_server: Any = None


class ChildEnded(Exception):
    """It was killed during a call, most likely for want of memory."""


def use_children() -> None:
    """From now on. A web server calls this as it starts."""
    global _uses_children
    _uses_children = True


def uses_children() -> bool:
    return _uses_children


def calculate(calculation: Callable[..., T], progress: Progress | None = None) -> T:
    """Call a pure, picklable `calculation`. It is passed `progress=` only if that is given."""
    if not _uses_children:
        return calculation(progress=progress) if progress else calculation()
    call = partial(calculation, progress=_Reporter()) if progress else calculation
    with suppress(ChildEnded):
        return in_a_child(_PURE, call, progress)
    # If a new one dies too, the calculation may be why.
    return in_a_child(_PURE, call, progress)


def in_a_child(kind: str, call: Callable[[], T], progress: Progress | None = None) -> T:
    """Calls of one `kind` share their children, and so whatever those have loaded."""
    child = _idle_child(kind) or _Child(kind)
    try:
        value, errors = child.make(call, progress)
    except BaseException:
        child.end()
        raise
    if len(_idle[kind]) < _MOST_IDLE:
        _idle[kind].append(child)
    else:
        child.end()
    if errors:
        raise errors[0] from errors[1]
    result: T = value
    return result


def in_the_server(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """For a function that needs the server's memory. A child has the server call it instead."""

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        if _server:
            _server.send(("call", partial(call, *args, **kwargs)))
        else:
            function(*args, **kwargs)

    return call


def exit_with_parent() -> None:
    """A parent that is killed cannot stop its children."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _idle_child(kind: str) -> "_Child | None":
    """The one that was used last, so that any others come to their end."""
    with suppress(IndexError):
        while not (child := _idle[kind].pop()).is_waiting():
            child.end()
        return child
    return None


class _Child:
    def __init__(self, kind: str) -> None:
        # Not forked: that is unsafe beside threads, and Windows cannot.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = theirs, kind, gc.get_threshold(), _IDLE_SECONDS
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        with theirs:
            self._process.start()
        self._used_at = time.time()

    def is_waiting(self) -> bool:
        # By the wall clock, the only one that counts a laptop's sleep on every system.
        is_fresh = 0 <= time.time() - self._used_at < _IDLE_SECONDS - _LAST_SECONDS
        return is_fresh and self._process.is_alive()

    def make(self, call: Callable[[], Any], progress: Progress | None) -> tuple[Any, Any]:
        """The call's value, or else its error with that error's cause."""
        self._over_the_pipe(self._pipe.send_bytes, pickle.dumps(call))
        fraction, reported_at = 0.0, time.monotonic()
        while True:
            if self._over_the_pipe(self._pipe.poll, _REPORT_SECONDS):
                match pickle.loads(self._over_the_pipe(self._pipe.recv_bytes)):
                    case "call", function:
                        function()
                    case "progress", done:
                        fraction = done
                    case "end", value, errors:
                        self._used_at = time.time()
                        return value, errors
            if progress and time.monotonic() - reported_at >= _REPORT_SECONDS:
                progress(fraction)
                reported_at = time.monotonic()

    def _over_the_pipe(self, method: Callable[..., T], *args: Any) -> T:
        try:
            return method(*args)
        except (EOFError, OSError):
            raise ChildEnded from None

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


class _Reporter:
    """A calculation may report far more often than anybody looks."""

    _sent_at = 0.0

    def __call__(self, fraction: float) -> None:
        if time.monotonic() - self._sent_at >= _REPORT_SECONDS / 2:
            self._sent_at = time.monotonic()
            _server.send(("progress", fraction))


def _serve(server: Any, kind: str, gc_threshold: tuple[int, int, int], idle_seconds: float) -> None:
    global _server
    _server = server
    gc.set_threshold(*gc_threshold)
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Others may write, and to slow those would keep everyone waiting for their locks.
    if kind == _PURE and hasattr(os, "nice"):
        os.nice(5)
    exit_with_parent()
    with suppress(EOFError, OSError):
        while server.poll(idle_seconds):
            server.send_bytes(_outcome(server.recv_bytes()))


def _outcome(call: bytes) -> bytes:
    try:
        return pickle.dumps(("end", pickle.loads(call)(), None))
    except Exception as error:
        # Pickling keeps neither a traceback nor a cause.
        error.add_note("In a child process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps(("end", None, (error, error.__cause__)))
