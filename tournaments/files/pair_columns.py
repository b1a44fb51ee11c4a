"""What a results file says of fixed pairs: who played each round for one, and its own name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tournaments.common import limits
from tournaments.common.text import name_key, pair_label, tidy
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.grid import Row, as_text
from tournaments.files.listing import Listing
from tournaments.files.records import FilePair

MEMBER_COLUMNS = ("pair_member_1", "pair_member_2")
PAIR_COLUMNS = ("pair_name", *MEMBER_COLUMNS)


class PairCells(NamedTuple):
    """`label` is what the row calls the pair as a whole."""

    label: str
    name: str
    members: tuple[str, ...]


def read_pair_cells(listing: Listing, row: Row) -> PairCells | None:
    """None unless the file has a column for a pair's members."""
    if listing.columns.keys().isdisjoint(MEMBER_COLUMNS):
        return None
    members = tuple(listing.name(row, column) for column in MEMBER_COLUMNS)
    if not all(members):
        message = _("A pair needs two names, under “pair_member_1” and “pair_member_2”.")
        raise Refused(message, code="name_missing")
    name = listing.name(row, "pair_name")
    label = tidy(as_text(listing.cell(row, "player"))[: limits.ENTRANT_NAME_LENGTH])
    return PairCells(label or pair_label(name, members), name, members)


def gather_pairs(rows: Iterable[tuple[str, int, PairCells]]) -> dict[str, FilePair]:
    """From each row's pair and round. A name is one person for as long as it is in one pair."""
    by_pair = defaultdict(list)
    for key, number, cells in sorted(rows, key=lambda row: row[1]):
        by_pair[key].append((number, cells))
    return {key: _pair(own) for key, own in by_pair.items()}


def _pair(rows: list[tuple[int, PairCells]]) -> FilePair:
    people: dict[tuple[str, bool], tuple[int, str]] = {}
    lineups = {}
    for number, cells in rows:
        first, second = map(name_key, cells.members)
        keys = (first, False), (second, first == second)
        lineups[number] = [
            people.setdefault(key, (len(people), name))[0]
            for key, name in zip(keys, cells.members, strict=True)
        ]
    name = next((cells.name for _number, cells in reversed(rows) if cells.name), "")
    return FilePair(name, [each for _index, each in people.values()], lineups)
