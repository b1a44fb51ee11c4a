"""How a hand scores and how players place, the same online and with real cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Final, get_args

from games.pit.cards import Commodity, CornerKind
from games.pit.refusals import Rule

PENALTY: Final = 20


@dataclass(frozen=True)
class Corner:
    """How a hand ended. `bull` and `bear` are who held those cards at the bell.

    People are seats in a match and players in an event.
    """

    winner: int
    commodity: str
    kind: CornerKind = "plain"
    bull: int | None = None
    bear: int | None = None


def check_possible(
    corner: Corner,
    players: Sequence[int],
    commodities: Sequence[Commodity],
    bull_and_bear: bool,
    dealer: int | None = None,
) -> None:
    """Refuse a reported corner that no hand at this table could have made."""
    holders = (corner.bull, corner.bear)
    if corner.winner not in players or any(each not in (*players, None) for each in holders):
        raise Rule.NOT_AT_TABLE.refusal()
    if all(commodity.name != corner.commodity for commodity in commodities):
        raise Rule.NOT_IN_PLAY.refusal(commodity=corner.commodity)
    if corner.kind not in get_args(CornerKind):
        raise Rule.UNKNOWN_CORNER.refusal()
    if not bull_and_bear:
        if corner.kind != "plain" or holders != (None, None):
            raise Rule.NO_BULL_AND_BEAR.refusal()
        return
    if None in holders:
        raise Rule.NAME_BULL_AND_BEAR.refusal()
    if corner.bear == corner.winner:
        raise Rule.BEAR_SPOILS_CORNER.refusal()
    if corner.kind == "plain" and corner.bull == corner.winner:
        raise Rule.BULL_MAKES_BULL_CORNER.refusal()
    if corner.kind != "plain" and corner.bull != corner.winner:
        raise Rule.BULL_CORNER_NEEDS_BULL.refusal()
    # People rarely sit in seat order, so only the dealer is sure not to have held ten cards.
    if corner.kind == "double" and corner.winner == dealer:
        raise Rule.DEALER_CANNOT_DOUBLE.refusal()


def points(corner: Corner, commodities: Sequence[Commodity]) -> dict[int, int]:
    """What the hand adds to each total that it changes."""
    value = next(each.value for each in commodities if each.name == corner.commodity)
    scored = {corner.winner: 2 * value if corner.kind == "double" else value}
    for holder in (corner.bull, corner.bear):
        if holder is not None and holder != corner.winner:
            scored[holder] = scored.get(holder, 0) - PENALTY
    return scored


def places(merits: Sequence[tuple[int | Decimal, ...]]) -> tuple[int, ...]:
    """Places (1, 2, 2, 4) for merits such as (total, corners). Equal merits share a place."""
    place_of: dict[tuple[int | Decimal, ...], int] = {}
    for place, merit in enumerate(sorted(merits, reverse=True), start=1):
        place_of.setdefault(merit, place)
    return tuple(place_of[merit] for merit in merits)
