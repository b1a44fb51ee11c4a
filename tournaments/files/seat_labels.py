"""What a results file calls its seats: numbers, or names such as winds."""

from collections.abc import Iterable, Sequence

from tournaments.common.text import name_key
from tournaments.files.numbering import Label

_WINDS = {
    name: order
    for order, names in enumerate(("east e 东 東", "south s 南", "west w 西", "north n 北"))
    for name in names.split()
}


class SeatOrder:
    """Numbers, then mahjong's winds, then the rest as the file first lists them."""

    def __init__(self, seats: Iterable[Label | None]) -> None:
        spelt = (seat for seat in dict.fromkeys(seats) if isinstance(seat, str))
        words = dict.fromkeys(map(name_key, spelt))
        self._order = {word: index for index, word in enumerate(words, 4)} | _WINDS

    def __call__(self, seat: Label | None) -> tuple[int, int]:
        if isinstance(seat, int):
            return 0, seat
        return (2, 0) if seat is None else (1, self._order[name_key(seat)])


def names_in_common(tables: Iterable[Sequence[str]]) -> list[str] | None:
    """The one list of names that every table follows from its first seat. None if there is none.

    A seat that has no name, or a table that has none, says nothing.
    """
    names: dict[int, str] = {}
    for table in tables:
        for position, name in enumerate(table):
            known = name and names.setdefault(position, name)
            if known != name and _identity(known) != _identity(name):
                return None
    listed = [names.get(position, "") for position in range(len(names))]
    is_sound = len(set(map(_identity, listed))) == len(listed)
    return listed if is_sound and all(name and not name.isdecimal() for name in listed) else None


def _identity(name: str) -> int | str:
    return _WINDS.get(key := name_key(name), key)
