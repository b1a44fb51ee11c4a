"""The socket of an online table."""

import asyncio
import json
import logging
import secrets
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from games import registry
from tournaments.accounts.actor import Actor
from tournaments.db.outages import outage
from tournaments.errors import Forbidden, NotFound, Refused
from tournaments.live.database import Args, Value, read, write
from tournaments.live.encoding import encode
from tournaments.live.handshake import socket_language
from tournaments.live.relay import Topic
from tournaments.live.sockets import Admission, TopicConsumer
from tournaments.models import Match
from tournaments.online import matches
from tournaments.online.access import access_to_match
from tournaments.online.frames import MatchUpdate, read_match_update

LONGEST_MESSAGE = 8192
_UPDATES_KEPT = 16
_RETRY_SECONDS = 2
logger = logging.getLogger(__name__)
# Advice takes long enough that it must hold up neither frames nor actions.
_advisers = ThreadPoolExecutor(2, thread_name_prefix="advice")


class MatchTopic(Topic):
    """Keeps the last few updates. Each has the whole view, so a slow socket can skip some."""

    model, version_fields = Match, ("version", "event__access_version")

    def __init__(self, pk: int) -> None:
        super().__init__(pk)
        self.updates: deque[MatchUpdate] = deque(maxlen=_UPDATES_KEPT)

    def read_update(self) -> MatchUpdate | None:
        return read_match_update(self.pk)

    def keep(self, update: MatchUpdate) -> None:
        self.updates.append(update)


class MatchConsumer(TopicConsumer[MatchTopic]):
    topic_kind = MatchTopic

    def __init__(self) -> None:
        super().__init__()
        self._id = secrets.token_hex(4)
        self._sent: int | None = None
        self._lease: asyncio.Task[None] | None = None

    def admit(self, actor: Actor, name: str) -> Admission:
        access = access_to_match(name, actor)
        # A game's first import is slow, and must not happen while the database is locked.
        registry.engine(access.match.engine)
        access_version = access.event.event.access_version if access.event else 0
        return Admission(access.match.pk, access.seat, access.match.version, access_version)

    def unsent(self, topic: MatchTopic) -> Iterable[str]:
        sent, self._sent = self._sent, topic.version
        index = -1 if self.admission.seat is None else self.admission.seat
        # A newcomer needs where things stand, and not how they got there.
        oldest = topic.version if sent is None else sent + 1
        return [update["frames"][index] for update in topic.updates if update["version"] >= oldest]

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        self._language = socket_language(self.headers)
        if (seat := self.admission.seat) is not None:
            self._lease = asyncio.create_task(self._hold_seat(seat, await self._check_in(seat)))
        await super().accept(*args, **kwargs)

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if self._lease and self.admission.seat is not None:
                self._lease.cancel()
                self._lease = None
                # Failing this, the seat's lease runs out.
                with suppress(NotFound, DatabaseError):
                    await write(matches.check_out, self.admission.pk, self.admission.seat, self._id)

    async def _check_in(self, seat: int) -> bool:
        """A player can still look at the table while the disk is full."""
        try:
            await write(matches.check_in, self.admission.pk, seat, self._id)
        except NotFound:
            return False
        except DatabaseError as error:
            logger.warning("Cannot hold a seat: %s", error)
            return False
        return True

    async def _hold_seat(self, seat: int, held: bool) -> None:
        while True:
            # Spread out, since a table's sockets all open together.
            renewal = matches.SOCKET_LEASE_SECONDS / 3 + secrets.randbelow(5000) / 1000
            await asyncio.sleep(renewal if held else _RETRY_SECONDS)
            held = await self._check_in(seat)

    async def answer(self, text: str | None, within_rate: bool) -> None:
        with translation.override(self._language):
            reply = await self._reply_to(text, within_rate)
        with suppress(OSError):
            await self.send_text(encode(reply))

    async def _reply_to(self, text: str | None, within_rate: bool) -> dict[str, Any]:
        client_id = None
        try:
            client_id, message = _parse(text)
            if not within_rate:
                raise Refused(_("Too fast. Wait a moment."), code="too_fast")
            return {"type": "ack", "id": client_id, **await self._carry_out(client_id, message)}
        except Refused as refusal:
            return _refusal(client_id, refusal)
        except DatabaseError as error:
            if not (unavailable := outage(error)):
                raise
            logger.warning("Cannot store an action: %s", error)
            return _refusal(client_id, unavailable)

    async def _carry_out(self, client_id: str, message: dict[str, Any]) -> dict[str, Any]:
        match_id, seat = self.admission.pk, self.admission.seat
        if seat is None:
            raise Forbidden(_("You are watching, and have no seat."), code="spectator")
        if message["type"] == "ready":
            await write(self._worded(matches.be_ready), match_id, seat)
            return {}
        if message["type"] == "ask":
            match = await read(self._worded(matches.in_play), match_id)
            answer = partial(self._worded(matches.advise), match, seat, message["query"])
            return await asyncio.get_running_loop().run_in_executor(_advisers, answer)
        action, seen = message["action"], message.get("seen")
        return {
            "seq": await write(self._worded(matches.act), match_id, seat, action, client_id, seen)
        }

    def _worded(self, work: Callable[Args, Value]) -> Callable[Args, Value]:
        """For another thread, which knows nothing of this socket's language."""
        return translation.override(self._language)(work)


def _refusal(client_id: str | None, refusal: Refused) -> dict[str, Any]:
    detail = refusal.message.encode(errors="replace").decode()
    return {"type": "refusal", "id": client_id, "code": refusal.code, "detail": detail}


def _parse(text: str | None) -> tuple[str, dict[str, Any]]:
    if text is not None and len(text) > LONGEST_MESSAGE:
        raise Refused(_("That message is too long."), code="too_long")
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    match message:
        case (
            {"type": "ready", "id": str(name)}
            | {"type": "act", "id": str(name), "action": dict()}
            | {"type": "ask", "id": str(name), "query": dict()}
        ) if isinstance(message.get("seen", 0), int):
            if 0 < len(name) <= 64 and name.isascii() and name.isprintable():
                return name, message
    raise Refused(_("That is not a message that a table understands."), code="malformed")
