"""Hands an update from any thread to the channel layer."""

import asyncio
from collections.abc import Mapping
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer

from tournaments.live.relay import channel_layer, relays


def publish(group: str, update: Mapping[str, Any]) -> None:
    layer = channel_layer()
    # The in-memory layer is not thread-safe, and Redis has its connection on the server's loop.
    if loop := next(iter(list(relays)), None):
        asyncio.run_coroutine_threadsafe(layer.group_send(group, dict(update)), loop)
    elif not isinstance(layer, InMemoryChannelLayer):
        async_to_sync(layer.group_send)(group, dict(update))
