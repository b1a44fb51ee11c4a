"""The baseline of `benchmarks.broadcast`: the Channels tutorial's consumer, on Redis.

Each socket joins the group. It broadcasts the body of any HTTP request, with no database
and no standings to work out.
Run: python -m benchmarks.tutorial PORT REDIS_URL
"""

import sys
from typing import Any

import uvicorn
from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.conf import settings


class Watcher(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.channel_layer.group_add("event", self.channel_name)
        await self.accept()
        await self.send('{"type":"standings","version":0}')

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard("event", self.channel_name)

    async def event_update(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])


class Announcer(AsyncHttpConsumer):
    async def handle(self, body: bytes) -> None:
        if body:
            update = {"type": "event.update", "text": body.decode()}
            await self.channel_layer.group_send("event", update)
        await self.send_response(204, b"")


def main() -> None:
    # The client's default timeout and pool are too small for this many sockets.
    redis = {"address": sys.argv[2], "socket_timeout": None, "max_connections": 1000}
    layer = {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [redis]}}
    settings.configure(CHANNEL_LAYERS={"default": layer})
    uvicorn.run(
        ProtocolTypeRouter({"http": Announcer.as_asgi(), "websocket": Watcher.as_asgi()}),
        port=int(sys.argv[1]),
        lifespan="off",
        log_level="warning",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
    )


if __name__ == "__main__":
    main()
