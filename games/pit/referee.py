"""The course of a match: deal, open the market, ring the bell, score, and deal again or end."""

from dataclasses import asdict, replace
from typing import Final

from games.chance import Chance
from games.engine import HOST, Applied, Due, Json, Outcome
from games.pit import cards, market, scoring
from games.pit.actions import (
    Accept,
    Action,
    HostAction,
    MakeOffer,
    Order,
    PlayerAction,
    Take,
    Tick,
)
from games.pit.happenings import with_secrets
from games.pit.options import VOIDS_TO_PAUSE, MatchOptions, milliseconds
from games.pit.refusals import Rule
from games.pit.state import Market, State

SORTING_MS: Final = 15_000


def setup(options: MatchOptions, seats: int, seed: int) -> State:
    commodities = options.commodities_for(seats)
    dealer = Chance(seed, "dealer").below(seats) if options.dealer is None else options.dealer
    if dealer >= seats:
        raise Rule.BAD_OPTION.refusal(problem=f"dealer: a seat from 0 to {seats - 1}")
    if options.practice and options.silent:
        raise Rule.BAD_OPTION.refusal(problem="practice: not with silent trading")
    zeros = (0,) * seats
    undealt = State(options, seed, commodities, zeros, zeros, dealer, Market(held=(), swaps=()))
    return _timed(_deal(undealt).state)


def apply(state: State, seat: int | None, action: Action) -> Applied[State]:
    if state.phase == "over":
        raise Rule.GAME_OVER.refusal()
    if isinstance(action, Tick | Order):
        if seat is not HOST:
            raise Rule.HOST_ONLY.refusal()
        return _host_acts(state, action)
    if seat is None or seat not in state.seats:
        raise Rule.PLAYERS_ONLY.refusal()
    if action.type == "ready":
        return _ready(state, seat)
    if state.phase != "trading":
        raise Rule.MARKET_CLOSED.refusal()
    if action.type == "corner":
        return _ring_bell(state, seat)
    traded, happenings = _trade(state, seat, action)
    return Applied(replace(state, market=traded), tuple(happenings))


def due(state: State) -> Due:
    if state.phase in ("paused", "over"):
        return Due(())
    seats = tuple(seat for seat in state.seats if seat not in state.ready)
    return Due(seats, state.now_ms if state.deadline_ms is None else state.deadline_ms)


def outcome(state: State) -> Outcome | None:
    return Outcome(_places(state), state.totals) if state.phase == "over" else None


def _trade(state: State, seat: int, action: PlayerAction) -> market.Traded:
    match action:
        case MakeOffer():
            return market.offer(state.market, seat, action.cards)
        case Take():
            if state.options.silent:
                raise Rule.SIGNS_ONLY.refusal()
            return market.take(state.market, seat, action.offer, action.cards)
        case Accept():
            if not state.options.silent:
                raise Rule.NO_SIGNS.refusal()
            return market.accept(state.market, seat, action.cards, action.offer)
        case _:
            return market.withdraw(state.market, seat)


def _host_acts(state: State, action: HostAction) -> Applied[State]:
    if isinstance(action, Tick):
        return _tick(replace(state, now_ms=max(state.now_ms, action.at)))
    if action.type == "resume":
        if state.phase != "paused":
            raise Rule.NOT_PAUSED.refusal()
        return _deal(replace(state, voids_in_a_row=0))
    if action.type == "take_back_time":
        if not state.time_called:
            raise Rule.TIME_NOT_CALLED.refusal()
        return Applied(replace(state, time_called=False), ({"type": "time_taken_back"},))
    if state.time_called:
        raise Rule.TIME_ALREADY_CALLED.refusal()
    state = replace(state, time_called=True)
    rest = _end(state) if state.phase == "paused" else Applied(state, ())
    return _after({"type": "time_called"}, rest)


def _tick(state: State) -> Applied[State]:
    if state.deadline_ms is None or state.now_ms < state.deadline_ms:
        return Applied(_timed(state), ())
    expired = _open(state) if state.phase == "sorting" else _void(state)
    return Applied(_timed(expired.state), expired.happenings)


def _timed(state: State) -> State:
    """Start the phase's clock, if it has one that is not yet running."""
    if state.deadline_ms is not None or state.phase in ("paused", "over"):
        return state
    hurried = state.phase == "sorting" and not state.options.practice
    span = SORTING_MS if hurried else milliseconds(state.options.hand_minutes)
    return replace(state, deadline_ms=state.now_ms + span)


def _deal(state: State) -> Applied[State]:
    number = state.deals + 1
    chance = Chance(state.seed, "deal", number)
    held = cards.deal(state.commodities, state.options.bull_and_bear, state.dealer, chance)
    fresh = Market(held, swaps=((),) * len(held), last_offer_id=state.market.last_offer_id)
    shown = {"type": "deal", "deal": number, "dealer": state.dealer, "counts": [*map(len, held)]}
    dealt = with_secrets(shown, {seat: {"cards": [*held[seat]]} for seat in state.seats})
    state = replace(state, market=fresh, deals=number, phase="sorting", deadline_ms=None)
    return Applied(state, (dealt,))


def _ready(state: State, seat: int) -> Applied[State]:
    if state.phase != "sorting":
        raise Rule.NOT_SORTING.refusal()
    if seat in state.ready:
        raise Rule.ALREADY_READY.refusal()
    state = replace(state, ready=tuple(sorted((*state.ready, seat))))
    rest = _open(state) if len(state.ready) == len(state.seats) else Applied(state, ())
    return _after({"type": "ready", "seat": seat}, rest)


def _open(state: State) -> Applied[State]:
    return Applied(replace(state, phase="trading", ready=(), deadline_ms=None), ({"type": "open"},))


def _ring_bell(state: State, seat: int) -> Applied[State]:
    held = state.market.held
    made = cards.corner_in(held[seat])
    if made is None:
        raise (Rule.BEAR_SPOILS_CORNER if cards.BEAR in held[seat] else Rule.NO_CORNER).refusal()
    bull, bear = (
        next((holder for holder in state.seats if card in held[holder]), None)
        for card in cards.BULL_AND_BEAR
    )
    corner = scoring.Corner(seat, *made, bull=bull, bear=bear)
    scored = scoring.points(corner, state.commodities)
    points = [scored.get(each, 0) for each in state.seats]
    state = replace(
        state,
        totals=tuple(state.totals[each] + points[each] for each in state.seats),
        corners=tuple(state.corners[each] + (each == seat) for each in state.seats),
        dealer=seat,
        last_corner=corner,
        voids_in_a_row=0,
    )
    score = {"points": points, "totals": [*state.totals], "trades": state.market.trades}
    return _after({"type": "corner", **asdict(corner), **score}, _next_hand(state))


def _void(state: State) -> Applied[State]:
    state = replace(state, last_corner=None, voids_in_a_row=state.voids_in_a_row + 1)
    return _after({"type": "void"}, _next_hand(state))


def _next_hand(state: State) -> Applied[State]:
    state = replace(state, market=replace(state.market, offers=()), deadline_ms=None)
    if _is_finished(state):
        return _end(state)
    if state.voids_in_a_row >= VOIDS_TO_PAUSE:
        return Applied(replace(state, phase="paused"), ({"type": "pause"},))
    return _deal(state)


def _is_finished(state: State) -> bool:
    options = state.options
    if state.time_called or options.one_deal:
        return True
    if options.hands is not None:
        return sum(state.corners) >= options.hands
    return max(state.totals) >= options.target


def _end(state: State) -> Applied[State]:
    result = {"type": "end", "places": [*_places(state)], "totals": [*state.totals]}
    return Applied(replace(state, phase="over"), (result,))


def _places(state: State) -> tuple[int, ...]:
    return scoring.places(list(zip(state.totals, state.corners, strict=True)))


def _after(first: Json, rest: Applied[State]) -> Applied[State]:
    return Applied(rest.state, (first, *rest.happenings))
