"""Seeded chance that gives the same draws on every Python version and platform.

`random` promises that only for `random()`, and its state can be recovered from its output,
which would give away the deck.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """A stream of draws named by a seed and a purpose, such as `Chance(seed, "deal", 3)`."""

    def __init__(self, seed: int, *purpose: str | int) -> None:
        self._name = "/".join(str(part) for part in (seed, *purpose))
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. With 128 bits the modulo bias is negligible."""
        self._drawn += 1
        digest = blake2b(f"{self._name}#{self._drawn}".encode(), digest_size=16).digest()
        return int.from_bytes(digest, "big") % limit

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck
