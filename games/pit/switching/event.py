"""The state of a switching event, and all that can be read from it."""

from dataclasses import dataclass
from typing import Final, Literal

from games.pit import scoring
from games.pit.cards import Commodity
from games.pit.options import VOIDS_TO_PAUSE, milliseconds
from games.pit.refusals import Rule
from games.pit.switching.ledger import Layout, Ledger, Points
from games.pit.switching.movers import earned_move
from games.pit.switching.options import EventOptions

Status = Literal["playing", "switch_held", "switch_due", "finishing", "over"]

STOPPING: Final = ("switch_due", "finishing")
"""Statuses in which tables finish the hand that they are in, and deal no new one."""


@dataclass(frozen=True)
class SwitchingTable:
    """`deal` counts the hands begun here, and names the one in play. `dealer` is a seat.

    With real cards, a table counts as `in_play` until it has been asked to stop and has done so.
    """

    number: int
    seats: tuple[int, ...]
    commodities: tuple[Commodity, ...] = ()
    own_cards: tuple[Commodity, ...] = ()
    dealer: int | None = None
    deal: int = 0
    in_play: bool = False
    voids_in_a_row: int = 0

    @property
    def paused(self) -> bool:
        return self.voids_in_a_row >= VOIDS_TO_PAUSE


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    total: Points
    corners: int
    table: int | None
    wins_at_table: int


@dataclass(frozen=True)
class Event:
    """Players are the caller's own ids. Times are milliseconds of play since the start.

    `arriving` and `leaving` wait for the online hands that they would disturb.
    """

    options: EventOptions
    seed: int
    online: bool
    tables: tuple[SwitchingTable, ...]
    ledger: Ledger
    arriving: tuple[int, ...] = ()
    leaving: tuple[int, ...] = ()
    time_called: bool = False
    now_ms: int = 0

    def table(self, number: int) -> SwitchingTable:
        for table in self.tables:
            if table.number == number:
                return table
        raise Rule.NO_SUCH_TABLE.refusal()

    @property
    def layout(self) -> Layout:
        return self.ledger.seatings[-1].layout

    @property
    def in_play(self) -> tuple[SwitchingTable, ...]:
        """While the event is stopping, these are the tables that hold things up."""
        return tuple(table for table in self.tables if table.in_play)

    @property
    def totals(self) -> dict[int, Points]:
        return dict(self.ledger.tally.totals)

    @property
    def hands_left(self) -> int | None:
        limit = self.options.hands
        return None if limit is None else limit - self.ledger.tally.corners.total()

    @property
    def first_to_target(self) -> int | None:
        target = self.options.winning_total
        return None if target is None else self.ledger.tally.first_to(target)

    @property
    def status(self) -> Status:
        left = self.hands_left
        if self.first_to_target is not None or (left is not None and left <= 0):
            return "over"
        if self.time_called:
            return "finishing" if self.in_play else "over"
        if not self.earned_moves:
            return "playing"
        return "switch_held" if self.now_ms < self.gap_ends_ms else "switch_due"

    @property
    def earned_moves(self) -> dict[int, int]:
        """By table, the players whose wins call for a switch. With one table nobody moves."""
        if len(self.tables) == 1:
            return {}
        tally, wins = self.ledger.tally, self.options.wins_to_switch
        earned = {table.number: earned_move(tally, table.seats, wins) for table in self.tables}
        return {table: player for table, player in earned.items() if player is not None}

    @property
    def gap_ends_ms(self) -> int:
        since = max((switch.at_ms for switch in self.ledger.switches), default=0)
        return since + milliseconds(self.options.switch_gap_minutes)

    @property
    def ends_ms(self) -> int | None:
        return None if self.options.minutes is None else milliseconds(self.options.minutes)

    @property
    def deadline_ms(self) -> int | None:
        """When the event next wants a `tick`."""
        status = self.status
        if status in ("finishing", "over"):
            return None
        times = (self.ends_ms, self.gap_ends_ms if status == "switch_held" else None)
        return min((time for time in times if time is not None), default=None)

    def standings(self) -> list[Standing]:
        """Best first, and final once the event is over. Players who left keep their totals."""
        tally, first = self.ledger.tally, self.first_to_target
        table_of = {player: table.number for table in self.tables for player in table.seats}
        merits = [(p == first, total, tally.corners[p]) for p, total in tally.totals.items()]
        rows = [
            Standing(p, place, total, tally.corners[p], table_of.get(p), len(tally.wins.get(p, ())))
            for (p, total), place in zip(tally.totals.items(), scoring.places(merits), strict=True)
        ]
        return sorted(rows, key=lambda row: row.place)
