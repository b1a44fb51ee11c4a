"""An ASGI extension of Roundhouse's own server. Under another, every frame goes through a task.

Waking a task for each socket, and framing the same text for each, doubles a broadcast's cost.
"""

from collections.abc import Mapping
from typing import Any, Protocol

IMMEDIATE_SEND = "roundhouse.immediate_send"


class ImmediateSender(Protocol):
    def is_clear(self) -> bool:
        """The socket is open, and has taken all that it was sent."""

    def send_now(self, text: str) -> None: ...

    def drop(self) -> None: ...


def immediate_sender(scope: Mapping[str, Any]) -> ImmediateSender | None:
    extensions: dict[str, dict[str, ImmediateSender]] = scope.get("extensions") or {}
    return extensions.get(IMMEDIATE_SEND, {}).get("sender")
