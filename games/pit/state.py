"""Everything that is true of a match, secrets included."""

from dataclasses import dataclass
from typing import Final, Literal

from games.pit.cards import Cards, Commodity
from games.pit.options import MatchOptions
from games.pit.scoring import Corner

Phase = Literal["sorting", "trading", "paused", "over"]
Palm = Literal["out", "in"]

# About what an attentive person recalls. It also keeps views and snapshots small in a long hand.
SWAPS_REMEMBERED: Final = 12


@dataclass(frozen=True)
class Offer:
    id: int
    seat: int
    cards: Cards
    palm: Palm


@dataclass(frozen=True)
class Swap:
    """A trade as one side saw it. `number` counts the whole table's trades in this hand."""

    number: int
    partner: int
    gave: Cards
    got: Cards


@dataclass(frozen=True)
class Market:
    """The cards of one hand. `offers` are oldest first, and their ids run through the match."""

    held: tuple[Cards, ...]
    swaps: tuple[tuple[Swap, ...], ...]
    offers: tuple[Offer, ...] = ()
    last_offer_id: int = 0
    trades: int = 0

    def offer_of(self, seat: int) -> Offer | None:
        return next((offer for offer in self.offers if offer.seat == seat), None)


@dataclass(frozen=True)
class State:
    """Only ticks tell the time. A phase that a player's action began therefore has no
    `deadline_ms` until the next tick, which `due` asks for at once.
    """

    options: MatchOptions
    seed: int
    commodities: tuple[Commodity, ...]
    totals: tuple[int, ...]
    corners: tuple[int, ...]
    dealer: int
    market: Market
    phase: Phase = "sorting"
    ready: tuple[int, ...] = ()
    deals: int = 0
    last_corner: Corner | None = None
    voids_in_a_row: int = 0
    time_called: bool = False
    now_ms: int = 0
    deadline_ms: int | None = None

    @property
    def seats(self) -> range:
        return range(len(self.totals))
