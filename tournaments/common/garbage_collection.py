"""Pausing Python's search for reference cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Standings make few cycles, and looking for them adds a quarter to a large event's time."""
    # Only whoever turned it off turns it on, so threads that overlap cannot leave it off.
    was_on = gc.isenabled()
    if was_on:
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
