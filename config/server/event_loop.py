"""The web server's event loop, which on Windows must outlive a connection reset during accept.

There asyncio closes the listening socket after any failed accept (python/cpython#93821), so one
phone that leaves the Wi-Fi at the wrong moment shuts out all the rest. Its selector loop does not,
but can watch only 512 sockets.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

Accepted = tuple[socket.socket, Any]
# So that a failure that lasts, such as a lack of buffers, does not spin.
_PAUSE_SECONDS = 0.01
logger = logging.getLogger(__name__)


def persistent(
    accept: Callable[[socket.socket], Awaitable[Accepted]],
) -> Callable[[socket.socket], asyncio.Task[Accepted]]:
    """A proactor's `accept`, made to fail only once the listener itself is closed."""

    async def next_connection(listener: socket.socket) -> Accepted:
        while True:
            try:
                return await accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                logger.info("A connection was lost before it was accepted: %s", error)
                await asyncio.sleep(_PAUSE_SECONDS)

    return lambda listener: asyncio.create_task(next_connection(listener))


if sys.platform == "win32":

    def windows_loop() -> asyncio.AbstractEventLoop:
        proactor: Any = asyncio.IocpProactor()
        proactor.accept = persistent(proactor.accept)
        return asyncio.ProactorEventLoop(proactor)

    LOOP = f"{__name__}:windows_loop"
else:
    LOOP = "auto"
