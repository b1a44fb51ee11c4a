"""The socket of an event's pages."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from pydantic_core import from_json

from tournaments.accounts.actor import Actor
from tournaments.events.access import access_to, public_versions
from tournaments.live.changes import changes
from tournaments.live.encoding import encode
from tournaments.live.frames import Update, frame, frame_types, read_update
from tournaments.live.relay import Topic
from tournaments.live.sockets import Admission, TopicConsumer
from tournaments.models import Event

# A socket that is further behind than this gets whole frames again.
_VERSIONS_KEPT = 8
_SENT_EVERY_TIME = ("version", "standings")


class Subscription(NamedTuple):
    types: frozenset[str]
    as_changes: bool

    @classmethod
    def from_query(cls, query: bytes) -> "Subscription":
        asked = parse_qs(query.decode("latin-1"))
        types = ",".join(asked.get("frames", ["standings"])).split(",")
        return cls(frozenset(types), asked.get("changes") == ["1"])


class EventTopic(Topic):
    """Sockets that want the same and have seen the same share one encoding of it."""

    model, version_fields = Event, ("version", "access_version")

    def __init__(self, pk: int) -> None:
        super().__init__(pk)
        self._bodies_at: dict[int, dict[str, str]] = {}
        self._frames: dict[tuple[int | None, Subscription], list[str]] = {}
        self._changes: dict[tuple[int, str], Any] = {}

    def read_update(self) -> Update | None:
        latest = read_update(self.pk)
        return latest[1] if latest else None

    def keep(self, update: Update) -> None:
        self._bodies_at[self.version] = {"version": "{}", **update["bodies"]}
        if len(self._bodies_at) > _VERSIONS_KEPT:
            del self._bodies_at[min(self._bodies_at)]
        self._frames, self._changes = {}, {}

    def frames_since(self, seen: int | None, wanted: Subscription) -> list[str]:
        if seen == self.version or not self._bodies_at:
            return []
        key = (seen if seen in self._bodies_at else None, wanted)
        if key not in self._frames:
            self._frames[key] = self._encode(*key)
        return self._frames[key]

    def _encode(self, seen: int | None, wanted: Subscription) -> list[str]:
        old = {} if seen is None else self._bodies_at[seen]
        news = {
            kind: body
            for kind, body in self._bodies_at[self.version].items()
            if kind in wanted.types and (kind in _SENT_EVERY_TIME or body != old.get(kind))
        }
        if seen is None or not (wanted.as_changes and news and news.keys() <= old.keys()):
            return [frame(kind, self.version, body) for kind, body in news.items()]
        for kind, body in news.items():
            if (seen, kind) not in self._changes:
                self._changes[seen, kind] = changes(from_json(old[kind]), from_json(body))
        body = encode({"changes": {kind: self._changes[seen, kind] for kind in news}})
        return [frame("changes", self.version, body)]


class EventConsumer(TopicConsumer[EventTopic]):
    topic_kind = EventTopic
    _seen: int | None = None

    async def connect(self) -> None:
        self._wanted = Subscription.from_query(self.scope["query_string"])
        if self._wanted.types <= frame_types():
            await super().connect()
        else:
            await self.refuse(400, f"frames may list {', '.join(sorted(frame_types()))}.")

    def admit_anyone(self, name: str) -> Admission | None:
        found = public_versions(name)
        return Admission(found[0], None, *found[1:]) if found else None

    def admit(self, actor: Actor, name: str) -> Admission:
        event = access_to(name, actor).event
        return Admission(event.pk, None, event.version, event.access_version)

    def unsent(self, topic: EventTopic) -> Iterable[str]:
        seen, self._seen = self._seen, topic.version
        return topic.frames_since(seen, self._wanted)
