"""Players whose results depend on each other's, and on nobody else's, with every ending listed.

In a last round a block is one table. In fixtures it is all the tables that share players. Where
those have too many endings, each player is a block alone, which forgets that only one can win.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from tournaments.chances.finishes import (
    ANYTHING,
    MOST_LISTED,
    Finish,
    Ints,
    endings,
    finishes_at,
)
from tournaments.chances.records import OpenTable

_MOST_ENDINGS = 10_000
# At a larger table, a player is not told which places are enough.
MOST_SIDES_TOLD = 8


class Contestant(NamedTuple):
    """`runs` are the ways to finish at all their `tables`, and `picks` has each ending's."""

    player: int
    tables: Sequence[OpenTable]
    runs: Sequence[Sequence[Finish]]
    picks: Ints


@dataclass
class Block:
    """`least` and `most` have a row an ending, and in it the bound of each contestant, ranked."""

    contestants: Sequence[Contestant]
    least: Ints
    most: Ints

    @cached_property
    def at_most(self) -> Ints:
        return peaks(self.most)

    @cached_property
    def at_least(self) -> Ints:
        """However it ends, as many pass any mark as there are figures here that do."""
        floors: Ints = np.sort(self.least, axis=1).min(axis=0)
        return floors


def peaks(most: Ints) -> Ints:
    """The most that the last, the last but one and so on can have, over these endings.

    So no more can pass a mark together than there are figures here that do.
    """
    highest: Ints = np.sort(most, axis=1).max(axis=0)
    return highest


def contestants_by_block(
    tables: Sequence[OpenTable], players: Collection[int]
) -> Iterator[list[Contestant]]:
    """Of `players`, each of whom is in exactly one block."""
    seated: defaultdict[int, list[OpenTable]] = defaultdict(list)
    for table in tables:
        for player in table.players:
            seated[player].append(table)
    done: set[int] = set()
    for player in players:
        if player not in done:
            linked = _linked(player, seated)
            members = dict.fromkeys([player, *(x for table in linked for x in table.players)])
            done.update(members)
            wanted = [each for each in members if each in players]
            if linked and _can_be_listed(linked):
                yield _together(linked, wanted)
            else:
                yield from ([_alone(each, seated[each])] for each in wanted)


def _linked(player: int, seated: Mapping[int, list[OpenTable]]) -> list[OpenTable]:
    found: dict[int, OpenTable] = {}
    seen, waiting = {player}, [player]
    while waiting:
        for table in seated[waiting.pop()]:
            found[id(table)] = table
            waiting += [each for each in table.players if each not in seen]
            seen.update(table.players)
    return [*found.values()]


def _endings_of(table: OpenTable) -> Ints:
    return endings(tuple(map(len, table.sides)))


def _can_be_listed(tables: Sequence[OpenTable]) -> bool:
    count = 1
    for table in tables:
        if len(table.players) > MOST_LISTED:
            return False
        if (count := count * len(_endings_of(table))) > _MOST_ENDINGS:
            return False
    return True


def _together(tables: Sequence[OpenTable], players: Sequence[int]) -> list[Contestant]:
    each_tables = [*map(_endings_of, tables)]
    rows = np.indices([len(each) for each in each_tables]).reshape(len(tables), -1)
    contestants = []
    for player in players:
        own = [at for at, table in enumerate(tables) if player in table.players]
        choices = [finishes_at(len(tables[at].sides)) for at in own]
        cells = [each_tables[at][rows[at], tables[at].players.index(player)] for at in own]
        picks = np.ravel_multi_index(cells, [len(each) for each in choices])
        runs = [*product(*choices)]
        contestants.append(Contestant(player, [tables[at] for at in own], runs, picks))
    return contestants


def _alone(player: int, tables: Sequence[OpenTable]) -> Contestant:
    sizes = [len(table.sides) for table in tables]
    runs: list[Sequence[Finish]]
    if len(sizes) == 1 and sizes[0] <= MOST_SIDES_TOLD:
        runs = [[finish] for finish in finishes_at(sizes[0])]
    else:
        runs = [[Finish(size, place) for size in sizes] for place in (1, ANYTHING)]
    return Contestant(player, tables, runs, np.arange(len(runs)))
