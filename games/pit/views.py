"""What a player or a spectator may know. Screens and bots are built from these shapes alone."""

from typing import TypedDict

from games.pit.cards import CornerKind, DeckName, corner_in
from games.pit.state import Palm, Phase, State


class RulesView(TypedDict):
    """`target` is null when something else ends the match. Commodities are most valuable first."""

    deck: DeckName
    commodities: list[str]
    values: list[int]
    target: int | None
    hands: int | None
    bull_and_bear: bool
    silent: bool
    practice: bool


class OfferView(TypedDict):
    id: int
    seat: int
    count: int
    palm: Palm


class CornerView(TypedDict):
    winner: int
    commodity: str
    kind: CornerKind
    bull: int | None
    bear: int | None


class ClaimView(TypedDict):
    commodity: str
    kind: CornerKind


class SwapView(TypedDict):
    number: int
    partner: int
    gave: list[str]
    got: list[str]


class HandView(TypedDict):
    """One seat's secrets. `cards` includes those on `offer`; `swaps` are its latest trades."""

    cards: list[str]
    offer: list[str] | None
    corner: ClaimView | None
    swaps: list[SwapView]


class View(TypedDict):
    """`counts`, `totals` and `corners` are by seat. `offers` are oldest first."""

    seat: int | None
    rules: RulesView
    phase: Phase
    deal: int
    dealer: int
    deadline_ms: int | None
    time_called: bool
    ready: list[int]
    counts: list[int]
    totals: list[int]
    corners: list[int]
    offers: list[OfferView]
    trades: int
    last_corner: CornerView | None
    hand: HandView | None


def view(state: State, seat: int | None) -> View:
    market = state.market
    return {
        "seat": seat,
        "rules": _rules(state),
        "phase": state.phase,
        "deal": state.deals,
        "dealer": state.dealer,
        "deadline_ms": state.deadline_ms,
        "time_called": state.time_called,
        "ready": [*state.ready],
        "counts": [*map(len, market.held)],
        "totals": [*state.totals],
        "corners": [*state.corners],
        "offers": [
            {"id": offer.id, "seat": offer.seat, "count": len(offer.cards), "palm": offer.palm}
            for offer in market.offers
        ],
        "trades": market.trades,
        "last_corner": _last_corner(state),
        "hand": _hand(state, seat) if seat is not None and seat in state.seats else None,
    }


def _rules(state: State) -> RulesView:
    options = state.options
    return {
        "deck": options.deck,
        "commodities": [commodity.name for commodity in state.commodities],
        "values": [commodity.value for commodity in state.commodities],
        "target": None if options.hands or options.one_deal else options.target,
        "hands": options.hands,
        "bull_and_bear": options.bull_and_bear,
        "silent": options.silent,
        "practice": options.practice,
    }


def _last_corner(state: State) -> CornerView | None:
    corner = state.last_corner
    if corner is None:
        return None
    return {
        "winner": corner.winner,
        "commodity": corner.commodity,
        "kind": corner.kind,
        "bull": corner.bull,
        "bear": corner.bear,
    }


def _hand(state: State, seat: int) -> HandView:
    held, offer = state.market.held[seat], state.market.offer_of(seat)
    corner = corner_in(held)
    return {
        "cards": [*held],
        "offer": [*offer.cards] if offer else None,
        "corner": {"commodity": corner[0], "kind": corner[1]} if corner else None,
        "swaps": [
            {
                "number": swap.number,
                "partner": swap.partner,
                "gave": [*swap.gave],
                "got": [*swap.got],
            }
            for swap in state.market.swaps[seat]
        ],
    }
