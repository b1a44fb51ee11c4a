"""The tables of one round: how many, their sizes and numbers, and who is held to them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, count, islice, pairwise

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.seating.constraints import Constraints, check_capacity, contradiction
from tournaments.seating.records import Seating
from tournaments.seating.sizes import TableSizes, fewest_byes, split_players


class TableLayout:
    """`split` lists the table sizes, but which tables are the short ones is left open."""

    def __init__(self, players: Sequence[int], sizes: TableSizes, constraints: Constraints) -> None:
        self.split = _split(players, sizes)
        self.players = sorted(players)
        self.full = self.split[0]
        self.byes = len(players) - sum(self.split)
        self.constraints = constraints.among(set(players))
        check_capacity(self.constraints, self.full, len(self.split))
        held = self.constraints.held_at
        free = (number for number in count(1) if number not in held)
        self.numbers = sorted([*held, *islice(free, len(self.split) - len(held))])
        self.must_be_full = self._must_be_full()

    def _must_be_full(self) -> set[int]:
        rules = self.constraints
        tables = {table for table, held in rules.held_at.items() if len(held) == self.full}
        tables |= {table for table, seat in rules.locked_seats.values() if seat == self.full}
        if len(tables) > (available := self.split.count(self.full)):
            raise contradiction(
                _("More tables need %(seats)s seats than the %(count)s of that size: %(tables)s."),
                seats=self.full,
                count=available,
                tables=rules.describe_tables(sorted(tables)),
            )
        return tables

    def first_to_sit_out(self, queue: Iterable[int]) -> list[int]:
        free = (player for player in queue if player not in self.constraints.locked_seats)
        return list(islice(free, self.byes))

    def admits(self, seating: Seating) -> bool:
        """Whether it seats just these players at these tables, and meets the hard constraints."""
        if sorted(seating.players) != self.players or list(seating.numbers) != self.numbers:
            return False
        if sorted(map(len, seating.tables), reverse=True) != self.split:
            return False
        held_to = self.constraints.held_to
        places = {
            player: (number, seat)
            for number, table in zip(seating.numbers, seating.tables, strict=True)
            for seat, player in enumerate(table, 1)
            if player in held_to
        }
        return places.items() >= self.constraints.locked_seats.items() and all(
            held_to[player] == number for player, (number, _seat) in places.items()
        )

    def fit(self, draft: Seating) -> Seating:
        """The draft, changed little, so that it seats these players and meets the hard constraints.

        It may have anyone at any number of tables. Where it can, a whole table goes to a
        player's fixed number rather than the player to another table.
        """
        here = set(self.players)
        tables = [[player for player in table if player in here] for table in draft.tables]
        newcomers = sorted(here.difference(draft.players))
        resting = [player for player in draft.byes if player in here]
        stranded = [player for table in sorted(tables, key=len) for player in table]
        byes = self.first_to_sit_out([*resting, *stranded, *newcomers])
        benched = set(byes)
        tables = [[player for player in table if player not in benched] for table in tables]
        waiting = [player for player in (*resting, *newcomers) if player not in benched]
        while len(tables) > len(self.numbers):
            smallest = min(reversed(range(len(tables))), key=lambda index: len(tables[index]))
            waiting += tables.pop(smallest)
        tables += [[] for _missing in range(len(self.numbers) - len(tables))]
        tables = self._numbered(tables)
        sizes = self.sizes_nearest([len(table) for table in tables])
        return Seating(self._filled(tables, sizes, waiting, benched), byes, self.numbers)

    def sizes_nearest(self, wanted: Sequence[int]) -> list[int]:
        """A size for each table. The full sizes go where they must, then where most are wanted."""
        by_claim = sorted(
            range(len(wanted)),
            key=lambda index: (self.numbers[index] not in self.must_be_full, -wanted[index]),
        )
        return [size for _index, size in sorted(zip(by_claim, self.split, strict=True))]

    def _numbered(self, tables: list[list[int]]) -> list[list[int]]:
        """The tables in the same order, but for those that go to a held player's number."""
        held_to = self.constraints.held_to
        claims = Counter(
            (held_to[player], index)
            for index, table in enumerate(tables)
            for player in table
            if player in held_to
        )
        unplaced = dict(enumerate(tables))
        placed = {}
        for (number, index), _players in claims.most_common():
            if number not in placed and index in unplaced:
                placed[number] = unplaced.pop(index)
        rest = iter(unplaced.values())
        return [placed[number] if number in placed else next(rest) for number in self.numbers]

    def _filled(
        self, tables: list[list[int]], sizes: list[int], waiting: list[int], benched: set[int]
    ) -> list[list[int]]:
        held_to, held_at = self.constraints.held_to, self.constraints.held_at
        waiting = [player for player in waiting if player not in held_to]
        kept = []
        for number, table, size in zip(self.numbers, tables, sizes, strict=True):
            held = [player for player in held_at.get(number, ()) if player not in benched]
            wanting = held + [player for player in table if player not in held_to]
            kept.append(wanting[:size])
            waiting += wanting[size:]
        queue = iter(waiting)
        return [
            [*table, *islice(queue, size - len(table))]
            for table, size in zip(kept, sizes, strict=True)
        ]


def cut(players: Sequence[int], sizes: Iterable[int]) -> list[list[int]]:
    return [list(players[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]


def _split(players: Sequence[int], sizes: TableSizes) -> list[int]:
    total = len(players)
    if total > limits.ENTRANTS:
        raise Refused(
            _("At most %(limit)s players can be seated.") % {"limit": limits.ENTRANTS},
            code="too_many_players",
        )
    if len(set(players)) < total:
        raise Refused(_("A player is listed twice."), code="duplicate_player")
    split = split_players(total - fewest_byes(total, sizes), sizes)
    if split is None:
        raise Refused(
            _(
                "There are too few players to seat: %(count)s, and a table needs %(smallest)s. "
                "Check in more players or allow smaller tables."
            )
            % {"count": total, "smallest": sizes.smallest},
            code="too_few_players",
        )
    return split
