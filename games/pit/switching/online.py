"""Joins an online event to its matches. Each hand in play is one match of one deal."""

from dataclasses import replace

from games.chance import Chance
from games.engine import Json
from games.pit.scoring import Corner
from games.pit.state import State
from games.pit.switching.event import Event, SwitchingTable


def match_options(event: Event, table: SwitchingTable) -> Json:
    """The options for `ENGINE.setup`. The match's seats are the table's, in order."""
    return {
        "deck": event.options.deck,
        "commodities": [commodity.name for commodity in table.commodities],
        "bull_and_bear": event.options.bull_and_bear,
        "silent": event.options.silent,
        "hand_minutes": event.options.hand_minutes,
        "dealer": table.dealer,
        "one_deal": True,
    }


def match_seed(event: Event, table: SwitchingTable) -> int:
    """A seed for the hand in play. It is as secret as the event's."""
    return Chance(event.seed, "match", table.number, table.deal).below(2**63)


def corner_of(table: SwitchingTable, finished: State) -> Corner | None:
    """What to record for a finished match: its corner with players for seats, or None if void."""
    corner = finished.last_corner
    if corner is None:
        return None
    bull, bear = (None if at is None else table.seats[at] for at in (corner.bull, corner.bear))
    return replace(corner, winner=table.seats[corner.winner], bull=bull, bear=bear)
