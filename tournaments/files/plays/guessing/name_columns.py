"""Finding the columns that hold a table's players, in a sheet with a play in each row.

Such columns draw on one pool of names, and no name is in two of them in one row.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from tournaments.common.text import name_key
from tournaments.files.cells import is_tick, place_in
from tournaments.files.columns import Column
from tournaments.files.grid import as_text
from tournaments.files.plays.guessing.readings import HEADED, KNOWN, has_gaps, head, share_of
from tournaments.files.plays.names import carry_scores, names_in, with_score
from tournaments.files.plays.outcomes import is_result, shared_winner
from tournaments.files.plays.roles import KnownNames


class Table(NamedTuple):
    """`pointers` draw on the same names, and repeat one of the row's: its winner, or its dealer."""

    seats: list[Column]
    pointers: list[Column]
    joined: set[Column]
    weight: float


def tables_in(columns: Sequence[Column], known: KnownNames) -> Iterator[Table]:
    named = [
        column for column in columns if _may_hold_names(column) and not _is_owned(column, columns)
    ]
    joined = {column for column in named if column.holds_words and _has_several(column)}
    parts = {name for column in joined for key in column.distinct for name in names_in(key)}
    joined |= {c for c in named if c.mostly(lambda cell: _are_among(as_text(cell), parts))}
    names = {column: _names(column, column in joined) for column in named}
    pools = {column: set[str]().union(*names[column]) for column in named}
    headings = {name_key(column.heading) for column in columns if column.holds_numbers}
    for group in _groups(named, pools):
        seats, pointers = _seats_among(group, names)
        pool = set[str]().union(*(pools[column] for column in seats))
        if sum(bool(column.filled) for column in seats) + len(joined & set(seats)) < 2:
            continue
        weight = min(map(_heading_weight, seats)) + KNOWN * share_of(pool, known.players)
        if len(pool) < sum(len(pools[column]) for column in seats) or seats[0] in joined:
            weight += 1
        elif not any(head(c).seats for c in seats) and len({c.heading for c in seats}) > 1:
            # Such as a name and a nickname.
            continue
        # Beside a column for each player, these are only its winner and its loser.
        weight -= (
            5 * share_of(pool, headings) * all(head(c).finish or not head(c).seats for c in seats)
        )
        weight -= 3 * (has_gaps(seats) and not any(map(_is_for_a_person, seats)))
        yield Table(seats, pointers, joined, weight - 2 * seats[0].holds_numbers)


def _is_owned(column: Column, columns: Sequence[Column]) -> bool:
    """Beside `Ana score`, `Ana faction` holds no names."""
    stem = head(column).stem
    scores = (head(c) for c in columns if c.holds_numbers and abs(c.index - column.index) < 3)
    return any(each.outcome and not each.seats and set() < each.stem < stem for each in scores)


def _is_for_a_person(column: Column) -> bool:
    heading = head(column)
    is_named = heading.seats or heading.names_a_person or heading.field in ("several", "team")
    return bool(is_named) and (heading.is_plain or heading.field in ("several", "team"))


def _may_hold_names(column: Column) -> bool:
    heading = head(column)
    if not column.holds_words:
        is_numbered = heading.names_a_person or not column.filled
        return bool(heading.seats) and is_numbered and heading.is_plain and not heading.outcome
    if column.mostly(lambda cell: is_result(cell) or is_tick(cell) or place_in(cell)):
        return _is_for_a_person(column) and heading.names_a_person and not heading.outcome
    return True


def _heading_weight(column: Column) -> float:
    heading = head(column)
    if _is_for_a_person(column):
        return HEADED - 1.5 * (heading.names_a_team and not heading.names_a_person)
    return 0.5 if heading.names_a_person else 1.5


def _has_several(column: Column) -> bool:
    """`Lee, Jo` and `Hare & Hounds` are one name each, since their parts never go apart."""
    cells = [[with_score(n)[0] for n in names_in(key)] for key in column.distinct]
    several = [names for names in cells if len(names) > 1]
    if not several or max(len(name) for names in several for name in names) > 40:
        return False
    is_announced = head(column).field == "several" or head(column).names_a_team
    if len(several) > len(cells) / 2 and (
        is_announced or not any("," in k for k in column.distinct)
    ):
        return True
    times = Counter(name for names in cells for name in names)
    firsts, lasts = {names[0] for names in cells}, {names[-1] for names in cells}
    mixes = max(map(len, several)) > 2 or bool(firsts & lasts & set(chain(*several)))
    parts = set(chain(*several))
    return mixes and sum(times[name] > 1 for name in parts) >= len(parts) / 3


def _are_among(text: str, names: Collection[str]) -> bool:
    own = names_in(name_key(text))
    return len(own) > 1 and any(name in names for name in own)


def _names(column: Column, is_joined: bool) -> list[set[str]]:
    """Those in each sampled row."""
    split = {key: names_in(key) if is_joined else [key] for key in column.distinct}
    if column.holds_words and carry_scores(chain(*split.values())):
        split = {key: [with_score(name)[0] for name in names] for key, names in split.items()}
    return [set(split.get(key, ())) for key in column.keys]


def _groups(columns: Sequence[Column], pools: Mapping[Column, set[str]]) -> list[list[Column]]:
    """Columns that share names, or that are headed alike as `Player 1` and `Player 2` are."""

    def family(column: Column) -> Hashable:
        heading = head(column)
        if _is_for_a_person(column):
            return heading.names_a_team and not heading.names_a_person, column.holds_numbers
        return heading.stem if heading.seats else column

    def belong_together(one: Column, other: Column) -> bool:
        common, fewest = pools[one] & pools[other], min(len(pools[one]), len(pools[other]))
        return family(one) == family(other) or (bool(common) and len(common) >= fewest / 3)

    groups: list[list[Column]] = []
    for column in columns:
        linked = [group for group in groups if any(belong_together(column, c) for c in group)]
        groups = [group for group in groups if group not in linked]
        groups.append([*chain(*linked), column])
    return groups


def _seats_among(
    group: Sequence[Column], names: Mapping[Column, list[set[str]]]
) -> tuple[list[Column], list[Column]]:
    def preference(column: Column) -> tuple[bool, ...]:
        heading, single = head(column), max(map(len, names[column]), default=0) < 2
        return bool(heading.finish), not _is_for_a_person(column), single, not heading.seats

    seats: list[Column] = []
    pointers: list[Column] = []
    taken: list[set[str]] = [set() for _row in group[0].cells]
    for column in sorted(group, key=lambda column: (preference(column), column.index)):
        heading = head(column)
        repeats = [own <= row for own, row in zip(names[column], taken, strict=True) if own]
        is_labelled = heading.seats or _is_for_a_person(column) or heading.field == "winner"
        has_enough = sum(bool(head(seat).seats) for seat in seats) > 1
        # A winner's cell may also name a side, or a draw.
        is_extra = heading.names_the_winner and sum(not head(seat).finish for seat in seats) > 1
        is_extra &= all(head(seat).side != "opponent" for seat in seats[:1]) or any(repeats)
        is_extra |= heading.names_the_winner and any(map(shared_winner, column.distinct))
        if (
            2 * sum(repeats) > len(repeats)
            or is_extra
            or (heading.is_measure and not heading.seats)
        ):
            pointers.append(column)
        elif is_labelled or not (has_enough or any(repeats)):
            seats.append(column)
            taken = [row | own for own, row in zip(names[column], taken, strict=True)]
    return sorted(seats, key=lambda column: column.index), pointers
