"""The requests to write that are waiting to enter this web process. While any are, it is a rush."""

from collections.abc import Iterator
from contextlib import contextmanager

_waiting: set[object] = set()


@contextmanager
def waiting_to_write() -> Iterator[None]:
    _waiting.add(ticket := object())
    try:
        yield
    finally:
        _waiting.remove(ticket)


def writes_are_waiting() -> bool:
    return bool(_waiting)
