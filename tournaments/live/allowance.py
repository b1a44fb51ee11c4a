"""How fast one socket may send."""

import time

MESSAGES_A_SECOND, BURST = 8, 20
# No page sends this many over its allowance, so whatever does is not worth answering.
_MOST_OVERDRAWN = 200


class Allowance:
    def __init__(self) -> None:
        self._left, self._overdrawn = float(BURST), 0.0
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        earned, self._counted_at = (now - self._counted_at) * MESSAGES_A_SECOND, now
        self._left = min(self._left + earned, BURST)
        self._overdrawn = max(self._overdrawn - earned, 0)
        if self._left < 1:
            self._overdrawn += 1
            return False
        self._left -= 1
        return True

    @property
    def flooded(self) -> bool:
        return self._overdrawn > _MOST_OVERDRAWN
