"""The database for sockets, on threads of their own so that a slow page holds up no frame."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from django.db import connection

Args = ParamSpec("Args")
Value = TypeVar("Value")

_readers = ThreadPoolExecutor(2, thread_name_prefix="live")


@cache
def _writers() -> ThreadPoolExecutor:
    """SQLite has one writer, and a second thread would only sleep on its lock."""
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, thread_name_prefix="play")


async def read(function: Callable[Args, Value], *args: Args.args, **kwargs: Args.kwargs) -> Value:
    return await _run_on(_readers, lambda: function(*args, **kwargs))


async def write(function: Callable[Args, Value], *args: Args.args, **kwargs: Args.kwargs) -> Value:
    return await _run_on(_writers(), lambda: function(*args, **kwargs))


async def _run_on(executor: ThreadPoolExecutor, work: Callable[[], Value]) -> Value:
    def run() -> Value:
        try:
            return work()
        finally:
            # PostgreSQL's goes back to the pool; SQLite's is worth keeping open.
            if connection.vendor != "sqlite":
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(executor, run)
