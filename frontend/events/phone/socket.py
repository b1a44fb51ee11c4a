"""A player's socket. Beside an event's frames, it sends the parts of their page that change.

The page says `{"type": "shown", "player": ID, "version": N}` whenever it connects or has been
fetched. It is then sent `{"type": "phone", "version": N, "parts": HTML}`, where each element takes
the place of the one with its id. If a game draws the page, `"fetch"` is `"now"` or `"soon"`.
After a write of its own the page says the same with a null version, and is sent every part.
"""

import asyncio
import json
import random
from collections.abc import Iterable

from frontend.events.phone.news import OpenPage, read_news
from tournaments.accounts.actor import Actor
from tournaments.events.access import access_to, revoked_link
from tournaments.live.consumers import EventConsumer, EventTopic
from tournaments.live.database import read
from tournaments.live.encoding import encode
from tournaments.live.handshake import socket_language
from tournaments.live.sockets import ACCESS_ENDED, FLOODED, Admission

# After others' results, a phone looks at its rank again within this time for each page that is
# open, so that the work stays the same in any crowd.
_RANK_SECONDS_EACH, _LONGEST_RANK_SECONDS = 0.01, 30


class PhoneConsumer(EventConsumer):
    _page: OpenPage | None = None
    _member_id: int | None = None
    _rank_is_due = False
    _rank_timer: asyncio.TimerHandle | None = None

    def admit_anyone(self, name: str) -> None:
        return None

    def admit(self, actor: Actor, name: str) -> Admission:
        access = access_to(name, actor)
        if access.entrant is None:
            raise revoked_link()
        event, self._is_staff = access.event, access.is_staff
        self._member_id = access.member.pk if access.member else None
        return Admission(event.pk, access.entrant.pk, event.version, event.access_version)

    async def catch_up(self, topic: EventTopic) -> None:
        await topic.also_read(read_news)
        await super().catch_up(topic)

    async def answer(self, text: str | None, within_rate: bool) -> None:
        try:
            message = json.loads(text or "")
            player, version = int(message["player"]), message["version"]
            version = -1 if version is None else int(version)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            return
        if not within_rate:
            # It says so again when it has reconnected.
            await self.close(FLOODED)
        elif player != self.admission.seat:
            # Another tab has opened someone else's link.
            await self.close(ACCESS_ENDED)
        else:
            if message["version"] is None and (topic := self._topic):
                # Its write may be newer than any update that has come.
                versions = await read(topic.read_versions, [topic.pk])
                await topic.catch_up(versions.get(topic.pk, (-1, -1))[0])
            self._page = self._page or OpenPage(
                player, socket_language(self.headers), self._member_id
            )
            self._page.was_fetched(version)
            await self.send_text('{"type":"ack"}')
            self.wake()

    async def disconnect(self, code: int) -> None:
        if self._rank_timer:
            self._rank_timer.cancel()

    def unsent(self, topic: EventTopic) -> Iterable[str]:
        frames, news, page = super().unsent(topic), topic.extras.get(read_news), self._page
        if not (news and page):
            return frames
        body = page.changes(news, staff=self._is_staff, with_rank=self._rank_is_due)
        self._rank_is_due = False
        if not self._rank_timer and page.may_have_old_rank(news):
            longest = min(len(topic.sockets) * _RANK_SECONDS_EACH, _LONGEST_RANK_SECONDS)
            wait = random.uniform(0.5, 1) * longest
            self._rank_timer = asyncio.get_running_loop().call_later(wait, self._look_again)
        if body:
            return [*frames, encode({"type": "phone", "version": news.version, **body})]
        return frames

    def _look_again(self) -> None:
        self._rank_timer, self._rank_is_due = None, True
        self.wake()
