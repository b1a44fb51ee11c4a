"""Table switching: one game of Pit over many tables, with real cards or online.

An `Event` is an immutable value. Load it, pass it to one command, and store what comes back.
"""

from collections.abc import Mapping
from typing import Any, Final

from pydantic import TypeAdapter

from games.engine import Json
from games.pit.cards import Commodity
from games.pit.options import read_options
from games.pit.scoring import Corner
from games.pit.switching.commands import (
    call_time,
    change_roster,
    correct_hand,
    force,
    no_hand_in_play,
    record_hand,
    record_late_hand,
    remove_hand,
    resume,
    set_adjustments,
    start,
    take_back_time,
    tick,
    use_own_cards,
)
from games.pit.switching.estimate import estimate_minutes, suggested_gap_minutes
from games.pit.switching.event import Event, Standing, Status, SwitchingTable
from games.pit.switching.ledger import Adjustment, Hand, Move, Points, Seating
from games.pit.switching.online import corner_of, match_options, match_seed
from games.pit.switching.options import EventOptions
from games.pit.switching.tables import draw_tables, table_sizes

__all__ = [
    "Adjustment",
    "Commodity",
    "Corner",
    "Event",
    "EventOptions",
    "Hand",
    "Move",
    "Points",
    "Seating",
    "Standing",
    "Status",
    "SwitchingTable",
    "call_time",
    "change_roster",
    "corner_of",
    "correct_hand",
    "draw_tables",
    "dump",
    "estimate_minutes",
    "event_options",
    "force",
    "load",
    "match_options",
    "match_seed",
    "no_hand_in_play",
    "record_hand",
    "record_late_hand",
    "remove_hand",
    "resume",
    "set_adjustments",
    "start",
    "suggested_gap_minutes",
    "table_sizes",
    "take_back_time",
    "tick",
    "use_own_cards",
]

_EVENT: Final = TypeAdapter(Event)


def event_options(given: Mapping[str, Any]) -> EventOptions:
    options = read_options(EventOptions, given)
    options.stock()  # Refuses unknown commodities now, while the organiser is still at the form.
    return options


def dump(event: Event) -> Json:
    """The whole event, its secret seed included, for storage."""
    stored: Json = _EVENT.dump_python(event, mode="json")
    return stored


def load(stored: Json) -> Event:
    return _EVENT.validate_python(stored)
