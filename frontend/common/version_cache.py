"""Work that a crowd asks for together, just after each change, and that is done once for all."""

from collections.abc import Callable
from threading import RLock
from typing import TypeVar

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key

from tournaments.models import Event

Value = TypeVar("Value")
_making = RLock()


def per_version(event: Event, name: tuple[object, ...], make: Callable[[], Value]) -> Value:
    """`name` must tell apart everything besides the event's version that the value depends on."""
    # With the creation time, since ids start again in a new database.
    key = make_template_fragment_key("per-version", (event.pk, event.created_at, *name))
    kept: tuple[int, Value] | None = cache.get(key)
    if kept is None or kept[0] < event.version:
        with _making:
            kept = cache.get(key)
            if kept is None or kept[0] < event.version:
                kept = event.version, make()
                cache.set(key, kept, 3600)
    return kept[1]
