"""Refuses an oversized request before Django spools it to disk."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from tournaments.common import limits

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]


class BodyLimit:
    def __init__(self, application: Application, limit: int) -> None:
        self.application = application
        self.limit = limit

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > self.limit:
            await _refuse(send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= self.limit:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        await self.application(scope, counted, send)


async def _refuse(send: Send) -> None:
    detail = f"That is too much to send: a file may have {limits.FILE_BYTES // 2**20} MB."
    body = json.dumps({"code": "too_large", "detail": detail, "details": []}).encode()
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % len(body)),
        (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
