"""Offers and trades, shouted or silent.

No refusal here depends on a rival's cards, so none can be used to probe them.
"""

from collections.abc import Sequence
from dataclasses import replace

from games.engine import Json
from games.pit.cards import BULL_AND_BEAR, Cards, covers, exchanged, in_order
from games.pit.happenings import with_secrets
from games.pit.refusals import Rule
from games.pit.state import SWAPS_REMEMBERED, Market, Offer, Palm, Swap

Traded = tuple[Market, list[Json]]


def offer(market: Market, seat: int, cards: Sequence[str]) -> Traded:
    """Put up an offer. In silent trading it meets the oldest palm-in that waits for its count."""
    return _sign(market, seat, cards, "out", _oldest(market, seat, "in", len(cards)))


def accept(market: Market, seat: int, cards: Sequence[str], pointed_at: int | None) -> Traded:
    """Show a palm-in sign, which stays up if there is nothing to trade with yet."""
    if pointed_at is None:
        return _sign(market, seat, cards, "in", _oldest(market, seat, "out", len(cards)))
    theirs = _rival_offer(market, seat, pointed_at)
    if theirs.palm != "out":
        raise Rule.PALM_OUT_ONLY.refusal()
    return _sign(market, seat, cards, "in", theirs)


def take(market: Market, seat: int, offer_id: int, cards: Sequence[str] | None) -> Traded:
    theirs = _rival_offer(market, seat, offer_id)
    if cards is not None:
        return _trade(market, seat, _parcel(market, seat, cards), theirs, spent=[theirs])
    own = _own_offer(market, seat)
    return _trade(market, seat, own.cards, theirs, spent=[theirs, own])


def withdraw(market: Market, seat: int) -> Traded:
    own = _own_offer(market, seat)
    offers = tuple(each for each in market.offers if each is not own)
    return replace(market, offers=offers), [_gone("withdraw", own)]


def _sign(
    market: Market, seat: int, cards: Sequence[str], palm: Palm, match: Offer | None
) -> Traded:
    new = Offer(market.last_offer_id + 1, seat, _parcel(market, seat, cards), palm)
    happenings = [_gone("withdraw", old) for old in market.offers if old.seat == seat]
    shown = {"type": "offer", "seat": seat, "offer": new.id, "count": len(cards), "palm": palm}
    happenings.append(with_secrets(shown, {seat: {"cards": [*new.cards]}}))
    others = [each for each in market.offers if each.seat != seat]
    market = replace(market, offers=(*others, new), last_offer_id=new.id)
    if match is None:
        return market, happenings
    market, traded = _trade(market, seat, new.cards, match, spent=[match, new])
    return market, happenings + traded


def _trade(market: Market, seat: int, cards: Cards, theirs: Offer, spent: list[Offer]) -> Traded:
    if len(cards) != len(theirs.cards):
        raise Rule.COUNTS_DIFFER.refusal(count=len(theirs.cards))
    number = market.trades + 1
    sides = {
        seat: Swap(number, theirs.seat, gave=cards, got=theirs.cards),
        theirs.seat: Swap(number, seat, gave=theirs.cards, got=cards),
    }
    held, swaps = list(market.held), list(market.swaps)
    for side, swap in sides.items():
        held[side] = exchanged(held[side], swap.gave, swap.got)
        swaps[side] = (*swaps[side], swap)[-SWAPS_REMEMBERED:]

    spent_ids = [each.id for each in spent]
    shown = {"type": "trade", "seats": [*sides], "count": len(cards), "offers": spent_ids}
    moved = {side: {"gave": [*swap.gave], "got": [*swap.got]} for side, swap in sides.items()}
    happenings = [with_secrets(shown, moved)]
    offers = []
    for each in market.offers:
        if each.id in spent_ids:
            continue
        if each.seat == seat and not covers(held[seat], each.cards):
            happenings.append(_gone("lapse", each))
        else:
            offers.append(each)
    after = Market(tuple(held), tuple(swaps), tuple(offers), market.last_offer_id, number)
    return after, happenings


def _parcel(market: Market, seat: int, cards: Sequence[str]) -> Cards:
    if not covers(market.held[seat], cards):
        raise Rule.CARDS_NOT_HELD.refusal()
    if len(set(cards).difference(BULL_AND_BEAR)) > 1:
        raise Rule.ONE_COMMODITY.refusal()
    return in_order(cards)


def _oldest(market: Market, seat: int, palm: Palm, count: int) -> Offer | None:
    for each in market.offers:
        if each.palm == palm and len(each.cards) == count and each.seat != seat:
            return each
    return None


def _own_offer(market: Market, seat: int) -> Offer:
    own = market.offer_of(seat)
    if own is None:
        raise Rule.NO_OFFER.refusal()
    return own


def _rival_offer(market: Market, seat: int, offer_id: int) -> Offer:
    found = next((each for each in market.offers if each.id == offer_id), None)
    if found is None:
        raise Rule.OFFER_GONE.refusal()
    if found.seat == seat:
        raise Rule.OWN_OFFER.refusal()
    return found


def _gone(how: str, old: Offer) -> Json:
    return {"type": how, "seat": old.seat, "offer": old.id}
