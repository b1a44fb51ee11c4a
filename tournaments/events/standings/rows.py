"""The rows of standings, as a sequence in which a page or one entrant costs only what it shows."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice
from types import MappingProxyType
from typing import Any, overload

from tournaments.common.text import search_key

StandingsRow = dict[str, Any]

_ROWS_AT_ONCE = 500
_search_key = lru_cache(maxsize=2**15)(search_key)


class Rows(Sequence[StandingsRow]):
    """Read-only, and shared between threads. The first `ranked` have a rank.

    An id is an entrant's, or among teams a team's.
    """

    ranked: int
    # Each group's own table, by its name, if the ranks are within groups.
    groups: Mapping[str, "Rows"] = MappingProxyType({})

    @abstractmethod
    def between(self, start: int, stop: int) -> list[StandingsRow]:
        """Both bounds are within the length."""

    @abstractmethod
    def position(self, pk: int) -> int | None: ...

    @abstractmethod
    def names(self) -> Iterator[tuple[str, str]]:
        """The label and the team of each row."""

    @overload
    def __getitem__(self, index: int) -> StandingsRow: ...

    @overload
    def __getitem__(self, index: slice) -> list[StandingsRow]: ...

    def __getitem__(self, index: int | slice) -> StandingsRow | list[StandingsRow]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return self.between(wanted, wanted + 1)[0]
        if wanted.step == 1:
            return self.between(wanted.start, wanted.stop) if wanted else []
        return [self[each] for each in wanted]

    def __iter__(self) -> Iterator[StandingsRow]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            yield from self[start : start + _ROWS_AT_ONCE]

    @property
    def out_of(self) -> int:
        """How many have a rank, with any who are not shown."""
        return self.ranked

    def across_groups(self) -> "Rows":
        """With one run of ranks for everyone."""
        return self

    def table_of(self, pk: int) -> "Rows":
        """The rows among which this one is ranked."""
        return next((each for each in self.groups.values() if each.position(pk) is not None), self)

    def find(self, pk: int) -> StandingsRow | None:
        position = self.position(pk)
        return None if position is None else self[position]

    def rank_of(self, pk: int) -> int | None:
        row = self.find(pk)
        return row["rank"] if row else None

    def count_up_to(self, rank: int) -> int:
        """How many have this rank or a better one."""
        if 0 < rank < self.ranked:
            # So many, unless a tie spans it. Every phone asks, and a search builds ten rows.
            last, following = self.between(rank - 1, rank + 1)
            if last["rank"] <= rank < following["rank"]:
                return rank
        return bisect_right(self, rank, hi=self.ranked, key=lambda row: row["rank"])

    def up_to(self, rank: int) -> "Rows":
        return _Leaders(self, self.count_up_to(rank))

    def search(self, *texts: str) -> "Rows":
        """Those whose label or team has any of `texts` in it."""
        wanted = [*map(search_key, texts)]
        positions = [
            position
            for position, (label, team) in enumerate(self.names())
            if any(key in _search_key(label) or key in _search_key(team) for key in wanted)
        ]
        return _Chosen(self, positions)


class ListedRows(Rows):
    """Rows that are all there already."""

    def __init__(self, rows: list[StandingsRow]) -> None:
        self._rows = rows
        self.ranked = bisect_right(rows, False, key=lambda row: row["rank"] is None)

    def __len__(self) -> int:
        return len(self._rows)

    def between(self, start: int, stop: int) -> list[StandingsRow]:
        return self._rows[start:stop]

    def position(self, pk: int) -> int | None:
        return self._positions.get(pk)

    def names(self) -> Iterator[tuple[str, str]]:
        return ((row["label"], row["team"]) for row in self._rows)

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {row.get("player_id") or row["team_id"]: i for i, row in enumerate(self._rows)}


class JoinedRows(Rows):
    """One part after another. No row with a rank comes after one without."""

    def __init__(self, parts: Sequence[Rows]) -> None:
        *starts, self._length = accumulate(map(len, parts), initial=0)
        self._parts = list(zip(starts, parts, strict=True))
        self.ranked = sum(part.ranked for part in parts)

    @property
    def out_of(self) -> int:
        return sum(part.out_of for _at, part in self._parts)

    def __len__(self) -> int:
        return self._length

    def between(self, start: int, stop: int) -> list[StandingsRow]:
        pieces = (part[max(start - at, 0) : stop - at] for at, part in self._parts if at < stop)
        return list(chain.from_iterable(pieces))

    def position(self, pk: int) -> int | None:
        for at, part in self._parts:
            if (position := part.position(pk)) is not None:
                return at + position
        return None

    def names(self) -> Iterator[tuple[str, str]]:
        return chain.from_iterable(part.names() for _at, part in self._parts)


class _Leaders(Rows):
    def __init__(self, whole: Rows, count: int) -> None:
        self._whole, self.ranked = whole, count

    @property
    def out_of(self) -> int:
        return self._whole.out_of

    def __len__(self) -> int:
        return self.ranked

    def between(self, start: int, stop: int) -> list[StandingsRow]:
        return self._whole.between(start, stop)

    def position(self, pk: int) -> int | None:
        position = self._whole.position(pk) if self.ranked else None
        return position if position is not None and position < self.ranked else None

    def rank_of(self, pk: int) -> int | None:
        return None if self.position(pk) is None else self._whole.rank_of(pk)

    def names(self) -> Iterator[tuple[str, str]]:
        return islice(self._whole.names(), self.ranked)


class _Chosen(Rows):
    def __init__(self, whole: Rows, positions: list[int]) -> None:
        self._whole, self._positions = whole, positions
        self.ranked = bisect_right(positions, whole.ranked - 1)

    def __len__(self) -> int:
        return len(self._positions)

    def between(self, start: int, stop: int) -> list[StandingsRow]:
        return [self._whole[position] for position in self._positions[start:stop]]

    def position(self, pk: int) -> int | None:
        position = self._whole.position(pk)
        return self._positions.index(position) if position in self._positions else None

    def names(self) -> Iterator[tuple[str, str]]:
        return ((row["label"], row["team"]) for row in self)


def without_rounds(row: StandingsRow) -> StandingsRow:
    brief = row.copy()
    del brief["rounds"]
    return brief
