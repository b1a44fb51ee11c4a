"""Names that may be one person's: offered to an organiser, and never merged unasked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from tournaments.common.text import name_key

_Id = TypeVar("_Id", bound=Hashable)
_SHORTEST_MISSPELT = 4
_SHORTEST_PET_NAME = 3
_MOST_OFFERED = 5


class NameIndex(Generic[_Id]):
    """Finds by lookup, since comparing every pair of 10,000 names would take minutes."""

    def __init__(self, names: Iterable[tuple[_Id, str]] = ()) -> None:
        self._by_clue: dict[tuple[str, str], list[_Id]] = defaultdict(list)
        for identity, name in names:
            self.add(identity, name)

    def add(self, identity: _Id, name: str) -> None:
        for kind, clue in dict.fromkeys(_clues(name)):
            self._by_clue[kind, clue].append(identity)

    def near(self, name: str) -> list[_Id]:
        """The likeliest first."""
        found = (
            identity
            for kind, clue in _clues(name)
            for identity in self._by_clue.get((_ANSWERS.get(kind, kind), clue), [])[:_MOST_OFFERED]
        )
        return list(islice(dict.fromkeys(found), _MOST_OFFERED))


# A short form finds the long forms that it could stand for, and the other way round.
_ANSWERS = {"short": "long", "long": "short"}


def _clues(name: str) -> Iterator[tuple[str, str]]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name_key(name)) if not _is_accent(c))
    words = re.findall(r"[^\W_]+", plain.replace("'", ""))
    if not words:
        return
    joined = "".join(words)
    yield "same", joined
    yield "same", "".join(sorted(words))
    # Player 11 and Player 12 differ on purpose.
    digits = "".join(filter(str.isdigit, joined))
    letters = "".join(c for c in joined if not c.isdigit())
    if len(letters) >= _SHORTEST_MISSPELT - 1:
        yield "typo", f"{digits} {letters}"
    if len(letters) >= _SHORTEST_MISSPELT:
        for gap in range(len(letters)):
            yield "typo", f"{digits} {letters[:gap]}{letters[gap + 1 :]}"
    yield "short", " ".join(words)
    if not digits:
        yield from (("long", short) for short in _short_forms(words))


def _is_accent(character: str) -> bool:
    return "\u0300" <= character <= "\u036f"


def _short_forms(words: list[str]) -> Iterator[str]:
    """Chris L, C Lee and Christopher, for Christopher Lee."""
    first, last = words[0], words[-1]
    pet_names = [first[:length] for length in range(_SHORTEST_PET_NAME, len(first))]
    if len(words) == 1:
        yield from pet_names
        return
    for given in (first, *pet_names):
        yield from (f"{given} {last}", f"{given} {last[0]}", given)
    yield from (f"{first[0]} {last}", last)
