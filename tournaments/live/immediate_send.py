"""An ASGI extension of Roundhouse's own server. Under another, every frame goes through a task.

Waking a task for each socket, and framing the same text for each, doubles a broadcast's cost.
"""

from collections.abc import Mapping
from typing import Any, Protocol

DIRECT_LINE = "roundhouse.direct_line"


class DirectLine(Protocol):
    def is_clear(self) -> bool:
        """The socket is open, and has taken all that it was sent."""

    def send_now(self, text: str) -> None: ...

    def drop(self) -> None: ...


def direct_line(scope: Mapping[str, Any]) -> DirectLine | None:
    line: DirectLine | None = (scope.get("extensions") or {}).get(DIRECT_LINE, {}).get("line")
    return line
