"""One subscription per process and topic, fanned out to that topic's sockets.

If each socket joined the group itself, a broadcast would cost a channel-layer message apiece.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from typing import Any, TypeVar, cast

from channels.layers import get_channel_layer

from tournaments.live.database import read

WATCH_SECONDS = 1.0
logger = logging.getLogger(__name__)


def channel_layer() -> Any:
    return get_channel_layer()


class Topic(ABC):
    """The newest frames of an event or a match. Each socket's writer is woken to send its own."""

    def __init__(self, pk: int) -> None:
        self.pk = pk
        self.version = self.access_version = -1
        self.deleted = False
        self.writers: set[asyncio.Event] = set()
        self._catching_up = asyncio.Lock()
        self.listener = asyncio.create_task(self._listen())

    @property
    @abstractmethod
    def group(self) -> str: ...

    @abstractmethod
    def read_update(self) -> Any:
        """From the database, or None if it has been deleted."""

    @staticmethod
    @abstractmethod
    def read_versions(pks: list[int]) -> dict[int, tuple[int, int]]:
        """The version and the access version of each that still exists."""

    @abstractmethod
    def keep(self, update: Any) -> None: ...

    def accept(self, update: Any) -> None:
        self.access_version = max(self.access_version, update.get("access_version", 0))
        if update["version"] > self.version:
            self.version = update["version"]
            self.keep(update)
        self.wake()

    def wake(self) -> None:
        for writer in self.writers:
            writer.set()

    async def catch_up(self, version: int) -> None:
        """Read it, unless `version` has arrived already. A crowd shares one read."""
        async with self._catching_up:
            if self.version < version and (update := await read(self.read_update)):
                self.accept(update)

    async def reconcile(self, versions: tuple[int, int] | None) -> None:
        if versions is None:
            self.deleted = True
            self.wake()
            return
        version, access_version = versions
        if access_version > self.access_version:
            self.access_version = access_version
            self.wake()
        await self.catch_up(version)

    async def _listen(self) -> None:
        layer = channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                try:
                    while True:
                        # Joined again after each message, since a membership expires.
                        await layer.group_add(self.group, channel)
                        self.accept(await layer.receive(channel))
                finally:
                    await layer.group_discard(self.group, channel)
            except Exception as error:
                if (task := asyncio.current_task()) and task.cancelling():
                    return
                logger.warning("Cannot reach the channel layer: %s", error)
                await asyncio.sleep(WATCH_SECONDS)


class Relay:
    def __init__(self) -> None:
        self.topics: dict[tuple[type[Topic], int], Topic] = {}
        self.watcher = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        """The channel layer may lose a message. The database never does."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                for kind in {kind for kind, _pk in self.topics}:
                    topics = [topic for topic in self.topics.values() if type(topic) is kind]
                    versions = await read(kind.read_versions, [topic.pk for topic in topics])
                    for topic in topics:
                        await topic.reconcile(versions.get(topic.pk))
            except Exception:
                logger.exception("Cannot check for missed updates")


relays: dict[asyncio.AbstractEventLoop, Relay] = {}
Kind = TypeVar("Kind", bound=Topic)


def join(kind: type[Kind], pk: int, writer: asyncio.Event) -> Kind:
    loop = asyncio.get_running_loop()
    if loop not in relays:
        relays[loop] = Relay()
    topics = relays[loop].topics
    if (kind, pk) not in topics:
        topics[kind, pk] = kind(pk)
    topics[kind, pk].writers.add(writer)
    return cast(Kind, topics[kind, pk])


def leave(topic: Topic, writer: asyncio.Event) -> None:
    topic.writers.discard(writer)
    if topic.writers:
        return
    loop = asyncio.get_running_loop()
    topic.listener.cancel()
    del relays[loop].topics[type(topic), topic.pk]
    if not relays[loop].topics:
        relays.pop(loop).watcher.cancel()
