"""The embedded server's broker: kombu's own, except that a worker sleeps until it has a task.

Five workers that polled would wake 250 times a second, and each time interrupt the sockets.
"""

from collections.abc import Sequence
from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    def _get_many(self: Any, queues: Sequence[str], timeout: float | None = None) -> None:
        """Raises `queue.Empty` at the timeout, as kombu expects. Each worker reads one queue."""
        [queue] = queues
        self.connection._deliver(self._queue_for(queue).get(timeout=timeout), queue)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
