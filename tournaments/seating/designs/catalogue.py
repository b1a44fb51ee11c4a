"""Designs that no formula here gives, as `scripts/seating_catalogue` found them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from tournaments.seating.history import Ints

FILE = Path(__file__).with_name("catalogue.jsonl")


@dataclass(frozen=True)
class Entry:
    """The rounds are the `base` rounds and all their images under the `symmetries`.

    A base round lists the points table by table. The last `empty` points stand for empty seats:
    they never share a table, but may sit with a player more than once.
    """

    tables: int
    size: int
    empty: int
    rounds: int
    symmetries: Sequence[Sequence[int]]
    base: Sequence[Sequence[int]]

    def design(self) -> Ints:
        symmetries = [np.array(symmetry) for symmetry in self.symmetries]
        rounds = [_tidy(np.reshape(base, (self.tables, self.size))) for base in self.base]
        seen = {round_.tobytes() for round_ in rounds}
        for round_ in rounds:
            for symmetry in symmetries:
                image = _tidy(symmetry[round_])
                if image.tobytes() not in seen:
                    seen.add(image.tobytes())
                    rounds.append(image)
        return np.array(rounds)


@cache
def entries() -> tuple[Entry, ...]:
    return tuple(Entry(**json.loads(line)) for line in FILE.read_text("ascii").splitlines())


def entries_for(tables: int, size: int) -> list[Entry]:
    return [entry for entry in entries() if (entry.tables, entry.size) == (tables, size)]


def _tidy(round_: Ints) -> Ints:
    tables = np.sort(round_, axis=1)
    return tables[tables[:, 0].argsort()]
