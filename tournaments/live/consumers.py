"""The socket of an event's pages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypedDict
from urllib.parse import parse_qs

from django.dispatch import receiver

from tournaments.accounts.actor import Actor
from tournaments.db.snapshot import snapshot
from tournaments.events.access import access_to, public_versions
from tournaments.events.change import committed
from tournaments.live.chances import ChanceFeed, ChanceViewer
from tournaments.live.changes import changes
from tournaments.live.database import read
from tournaments.live.encoding import encode
from tournaments.live.frames import CHANCE_FRAMES, EventFrames, frame, frame_types, read_frames
from tournaments.live.handshake import socket_language
from tournaments.live.relay import Topic, catch_up_here
from tournaments.live.sockets import Admission, TopicConsumer
from tournaments.models import Event

# A socket that is further behind than this gets whole frames again.
_VERSIONS_KEPT = 8
_SENT_EVERY_TIME = ("version", "standings")
# Reads more of an event in the same snapshot as its frames, given what it read the time before.
Extra = Callable[[int, EventFrames, Any], Any]


@dataclass(frozen=True, eq=False)
class Subscription:
    """Sockets that ask alike share one, which is far quicker to look up than its contents."""

    types: frozenset[str]
    as_changes: bool


_subscription = lru_cache(maxsize=256)(Subscription)


def _asked_for(query: bytes) -> Subscription:
    asked = parse_qs(query.decode("latin-1"))
    types = ",".join(asked.get("frames", ["standings"])).split(",")
    return _subscription(frozenset(types), asked.get("changes") == ["1"])


class Update(TypedDict):
    version: int
    access_version: int
    frames: EventFrames
    extras: dict[Extra, Any]


class EventTopic(Topic):
    """Sockets that want the same and have seen the same share one encoding of it."""

    model, version_fields = Event, ("version", "access_version")

    def __init__(self, pk: int) -> None:
        super().__init__(pk)
        self.latest: EventFrames | None = None
        self.extras: dict[Extra, Any] = {}
        self._frames_at: dict[int, EventFrames] = {}
        self._frames: dict[tuple[int | None, Subscription], list[str]] = {}
        self._changes: dict[tuple[int, str], Any] = {}
        self.chances = ChanceFeed(pk, self._news.set, self.sockets.__len__)

    def close(self) -> None:
        super().close()
        self.chances.close()

    async def hear(self, message: Any) -> None:
        """It brings only the versions. Each process reads for itself what has changed."""
        self._note_access(message["access_version"])
        await self.catch_up(message["version"])

    async def also_read(self, extra: Extra) -> None:
        """From now on, for as long as the event has any socket here."""
        async with self._catching_up:
            if extra not in self.extras and (update := await read(self.read_update, extra)):
                self.accept(update)
                self.extras = update["extras"]

    def read_update(self, *more: Extra) -> Update | None:
        with snapshot():
            if (frames := read_frames(self.pk, self.latest)) is None:
                return None
            before = dict.fromkeys(more) | self.extras
            extras = {extra: extra(self.pk, frames, last) for extra, last in before.items()}
        return Update(
            version=frames.version,
            access_version=frames.access_version,
            frames=frames,
            extras=extras,
        )

    def keep(self, update: Update) -> None:
        self.extras = update["extras"]
        self.latest = self._frames_at[self.version] = update["frames"]
        if len(self._frames_at) > _VERSIONS_KEPT:
            del self._frames_at[min(self._frames_at)]
        self._frames, self._changes = {}, {}
        self.chances.follow(update["frames"])

    def frames_since(self, seen: int | None, wanted: Subscription) -> list[str]:
        if seen == self.version or not self._frames_at:
            return []
        key = (seen if seen in self._frames_at else None, wanted)
        if key not in self._frames:
            self._frames[key] = self._encode(*key)
        return self._frames[key]

    def _encode(self, seen: int | None, wanted: Subscription) -> list[str]:
        latest = self._frames_at[self.version]
        old = {} if seen is None else self._frames_at[seen].bodies
        news = {
            kind: body
            for kind, body in latest.bodies.items()
            if kind in wanted.types and (kind in _SENT_EVERY_TIME or body != old.get(kind))
        }
        if seen is None or not (wanted.as_changes and news and news.keys() <= old.keys()):
            return [frame(kind, self.version, latest.text(kind)) for kind in news]
        for kind, body in news.items():
            if (seen, kind) not in self._changes:
                self._changes[seen, kind] = changes(old[kind], body)
        text = encode({"changes": {kind: self._changes[seen, kind] for kind in news}})
        return [frame("changes", self.version, text)]


@receiver(committed)
def _read_at_once(event: Event, **_signal: Any) -> None:
    """The process that made a change need not wait to hear of it from the worker."""
    catch_up_here(EventTopic, event.pk, event.version)


class EventConsumer(TopicConsumer[EventTopic]):
    topic_kind = EventTopic
    _seen: int | None = None
    _chances: ChanceViewer | None = None
    _is_staff = False

    async def connect(self) -> None:
        self._wanted = _asked_for(self.scope["query_string"])
        if self._wanted.types <= frame_types():
            await super().connect()
        else:
            await self.refuse(400, f"frames may list {', '.join(sorted(frame_types()))}.")

    def admit_anyone(self, name: str) -> Admission | None:
        found = "staff_chances" not in self._wanted.types and public_versions(name)
        return Admission(found[0], None, *found[1:]) if found else None

    def admit(self, actor: Actor, name: str) -> Admission:
        access = access_to(name, actor)
        event, self._is_staff = access.event, access.is_staff
        return Admission(event.pk, None, event.version, event.access_version)

    async def catch_up(self, topic: EventTopic) -> None:
        if self._wanted.types & CHANCE_FRAMES:
            self._chances = ChanceViewer(self._wanted.types, socket_language(self.headers))
        await super().catch_up(topic)

    def unsent(self, topic: EventTopic) -> Iterable[str]:
        seen, self._seen = self._seen, topic.version
        frames = topic.frames_since(seen, self._wanted)
        if self._chances is None:
            return frames
        staff, player = self._is_staff, self.admission.seat
        # First, so that a claim has gone by the time that its correction shows.
        return self._chances.unsent(topic.chances, topic.version, staff, player) + frames
