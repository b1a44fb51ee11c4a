"""The record of an event. Totals and wins are always counted from it, so corrections just work."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import Literal

from games.pit import scoring
from games.pit.cards import Commodity
from games.pit.scoring import Corner

Layout = dict[int, tuple[int, ...]]
"""The players at each table, in seat order."""

Points = int | Decimal
"""Hands score whole numbers. Only an organiser's adjustment can leave a fraction."""

SeatingReason = Literal["start", "switch", "roster"]


@dataclass(frozen=True)
class Hand:
    """A hand, numbered through the event. It is void if it has no corner. `dealer` is a seat.

    One that was reported late has the index of the `seating` in which it was played.
    """

    number: int
    table: int
    players: tuple[int, ...]
    commodities: tuple[Commodity, ...]
    dealer: int | None
    corner: Corner | None
    at_ms: int
    seating: int | None = None

    @cached_property
    def points(self) -> dict[int, int]:
        return scoring.points(self.corner, self.commodities) if self.corner else {}


@dataclass(frozen=True)
class Move:
    """An arrival has no `origin`. A departure has no `destination` or `seat`."""

    player: int
    origin: int | None
    destination: int | None
    seat: int | None


@dataclass(frozen=True)
class Seating:
    """Where everyone sits after hand number `after_hand`, and the moves that put them there."""

    reason: SeatingReason
    layout: Layout
    moves: tuple[Move, ...]
    after_hand: int
    at_ms: int


@dataclass(frozen=True)
class Adjustment:
    """A bonus, or with negative `points` a penalty, given after hand number `after_hand`."""

    player: int
    points: Decimal
    after_hand: int


@dataclass
class Tally:
    """What the ledger adds up to, by player. `wins` are hand numbers since they last sat down."""

    totals: dict[int, Points]
    corners: Counter[int] = field(default_factory=Counter)
    last_corner: dict[int, int] = field(default_factory=dict)
    wins: dict[int, list[int]] = field(default_factory=dict)
    # Each (total, player) that was higher than any total before it.
    records: list[tuple[Points, int]] = field(default_factory=list)

    def add(self, player: int, points: Points) -> None:
        total = self.totals[player] + points
        self.totals[player] = total if total % 1 else int(total)
        if points > 0 and (not self.records or total > self.records[-1][0]):
            self.records.append((total, player))

    def add_hand(self, hand: Hand, winner: int, *, since_sitting_down: bool) -> None:
        for player, points in hand.points.items():
            self.add(player, points)
        self.corners[winner] += 1
        self.last_corner[winner] = hand.number
        if since_sitting_down:
            self.wins.setdefault(winner, []).append(hand.number)

    def first_to(self, target: int) -> int | None:
        return next((player for total, player in self.records if total >= target), None)


@dataclass(frozen=True)
class Ledger:
    """`last_hand` only rises, so the number of a removed hand is never used again."""

    seatings: tuple[Seating, ...]
    hands: tuple[Hand, ...] = ()
    last_hand: int = 0
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def switches(self) -> tuple[Seating, ...]:
        return tuple(seating for seating in self.seatings if seating.reason == "switch")

    @cached_property
    def tally(self) -> Tally:
        sat_down = {
            move.player: index for index, each in enumerate(self.seatings) for move in each.moves
        }
        tally = Tally(totals=dict.fromkeys(sorted(sat_down), 0))
        entries: list[Hand | Adjustment] = [*self.hands, *self.adjustments]
        for entry in sorted(entries, key=_counting_order):
            if isinstance(entry, Adjustment):
                if entry.player in sat_down:
                    tally.add(entry.player, entry.points)
            elif entry.corner:
                winner = entry.corner.winner
                counts = self.seating_of(entry) >= sat_down[winner]
                tally.add_hand(entry, winner, since_sitting_down=counts)
        return tally

    def seating_of(self, hand: Hand) -> int:
        """The index of the seating in which it was played."""
        if hand.seating is not None:
            return hand.seating
        return bisect_left(self.seatings, hand.number, key=attrgetter("after_hand")) - 1

    def last_seating_with(self, table: int, players: Collection[int]) -> int | None:
        """The index of the latest seating that had just these players at the table."""
        layouts = reversed(list(enumerate(seating.layout for seating in self.seatings)))
        return next((n for n, each in layouts if {*each.get(table, ())} == {*players}), None)

    def sat_with(self, player: int) -> set[int]:
        tables = (seats for seating in self.seatings for seats in seating.layout.values())
        return {other for seats in tables if player in seats for other in seats} - {player}


def _counting_order(entry: Hand | Adjustment) -> tuple[int, int]:
    """Penalties come first, so that one can take back a win. A bonus counts from when it is given,
    or it could make a winner of someone whose total has fallen since."""
    if isinstance(entry, Hand):
        return entry.number, 0
    return (entry.after_hand, 1) if entry.points > 0 else (0, 0)


def moves_between(before: Layout, after: Layout) -> tuple[Move, ...]:
    """Everyone who changed table, arrived or left."""
    origins = {player: table for table, seats in before.items() for player in seats}
    moves = []
    for table, seats in after.items():
        for seat, player in enumerate(seats):
            origin = origins.pop(player, None)
            if origin != table:
                moves.append(Move(player, origin, table, seat))
    return (*moves, *(Move(player, origin, None, None) for player, origin in origins.items()))
