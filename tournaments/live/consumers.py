"""The socket of an event's pages."""

from collections.abc import Iterable

from tournaments.accounts.actor import Actor
from tournaments.live.frames import Update, event_group, frame, read_update
from tournaments.live.relay import Topic
from tournaments.live.sockets import Admission, TopicConsumer
from tournaments.models import Event
from tournaments.selectors.access import access_to


class EventTopic(Topic):
    """Keeps only the latest frame of each type."""

    def __init__(self, pk: int) -> None:
        super().__init__(pk)
        self.frames: dict[str, str] = {}
        self._bodies: dict[str, str] = {}

    @property
    def group(self) -> str:
        return event_group(self.pk)

    def read_update(self) -> Update | None:
        latest = read_update(self.pk)
        return latest[1] if latest else None

    @staticmethod
    def read_versions(pks: list[int]) -> dict[int, tuple[int, int]]:
        rows = Event.objects.filter(pk__in=pks).values_list("pk", "version", "access_version")
        return {pk: (version, access_version) for pk, version, access_version in rows}

    def keep(self, update: Update) -> None:
        for kind, body in update["bodies"].items():
            if kind == "standings" or body != self._bodies.get(kind):
                self.frames[kind] = frame(kind, self.version, body)
        self._bodies = update["bodies"]
        self.frames = {kind: self.frames[kind] for kind in self._bodies}


class EventConsumer(TopicConsumer[EventTopic]):
    topic_kind = EventTopic

    def __init__(self) -> None:
        super().__init__()
        self._sent: dict[str, str] = {}

    def admit(self, actor: Actor, name: str) -> Admission:
        event = access_to(name, actor).event
        return Admission(event.pk, None, event.version, event.access_version)

    def unsent(self, topic: EventTopic) -> Iterable[str]:
        sent, self._sent = self._sent, dict(topic.frames)
        return [text for kind, text in self._sent.items() if sent.get(kind) is not text]
