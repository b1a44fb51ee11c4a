"""What follows by itself from any change to an event: stops, moves, new deals and the end."""

from dataclasses import replace

from games.chance import Chance
from games.pit.cards import Commodity
from games.pit.scoring import Corner
from games.pit.switching import movers
from games.pit.switching.event import Event, SwitchingTable
from games.pit.switching.ledger import Hand, Layout, Seating, SeatingReason, moves_between
from games.pit.switching.tables import commodities_for, reseat


def at(event: Event, at_ms: int) -> Event:
    """The event at a later time. Its clock never runs backwards."""
    now, ends = max(event.now_ms, at_ms), event.ends_ms
    expired = ends is not None and now >= ends
    return replace(event, now_ms=now, time_called=event.time_called or expired)


def settle(event: Event, *, ignore_gap: bool = False) -> Event:
    status = event.status
    if status == "over":
        return call_off_hands(event)
    if status == "finishing":
        return event
    stopping = status == "switch_due" or (status == "switch_held" and ignore_gap)
    if stopping and event.options.interrupt:
        event = call_off_hands(event)
    # The roster comes first, so that the room is not told of a move by someone who is leaving.
    event, waiting = _change_roster(event)
    if (stopping and event.earned_moves) or event.status == "switch_due":
        if event.in_play:
            return event
        event = _switch(event)
    return _deal(event, waiting)


def _switch(event: Event) -> Event:
    chance = Chance(event.seed, "switch", len(event.ledger.switches))
    layout = movers.switched(event.ledger, event.options.wins_to_switch, chance)
    tables = tuple(replace(table, seats=layout[table.number]) for table in event.tables)
    return _with_seating(event, "switch", tables)


def end_hand(event: Event, table: SwitchingTable, corner: Corner | None) -> Event:
    """Write the table's hand in the ledger. Its winner deals next; if void, the same dealer."""
    ledger, number = event.ledger, event.ledger.last_hand + 1
    hand = Hand(
        number, table.number, table.seats, table.commodities, table.dealer, corner, event.now_ms
    )
    event = replace(event, ledger=replace(ledger, hands=(*ledger.hands, hand), last_hand=number))
    return with_table(event, replace(table, in_play=False, dealer=dealer_after(hand)))


def dealer_after(hand: Hand) -> int | None:
    return hand.players.index(hand.corner.winner) if hand.corner else hand.dealer


def call_off_hands(event: Event) -> Event:
    """Void every hand in play. With real cards there may have been none, so none is written."""
    for table in event.in_play:
        if event.online:
            event = end_hand(event, table, None)
        else:
            event = with_table(event, replace(table, in_play=False))
    return event


def with_table(event: Event, table: SwitchingTable) -> Event:
    tables = tuple(table if old.number == table.number else old for old in event.tables)
    return replace(event, tables=tables)


def cards_for(event: Event, table: SwitchingTable) -> tuple[Commodity, ...]:
    seats = len(table.seats)
    if len(table.own_cards) >= seats:
        return table.own_cards[:seats]
    return commodities_for(event.options, seats, max(len(each.seats) for each in event.tables))


def planned_layout(event: Event) -> Layout:
    """Where everyone will sit once those arriving and leaving have done so."""
    unused = 1 + max(number for seating in event.ledger.seatings for number in seating.layout)
    return reseat(event.options, event.layout, event.arriving, event.leaving, unused)


def _change_roster(event: Event) -> tuple[Event, set[int]]:
    """Make the waiting arrivals and departures, or name the tables that must wait for them."""
    if not event.arriving and not event.leaving:
        return event, set()
    layout = planned_layout(event)
    changing = {table.number for table in event.tables if table.seats != layout.get(table.number)}
    # With real cards, only the organiser can see that the tables are between hands.
    if event.online and any(table.number in changing for table in event.in_play):
        return event, changing
    old = {table.number: table for table in event.tables}
    tables = tuple(
        _reseated(old[number], seats) if number in old else SwitchingTable(number, seats)
        for number, seats in layout.items()
    )
    event = _with_seating(replace(event, arriving=(), leaving=()), "roster", tables)
    for table in event.in_play:
        if table.number in changing:
            event = with_table(event, replace(table, commodities=cards_for(event, table)))
    return event, set()


def _reseated(table: SwitchingTable, seats: tuple[int, ...]) -> SwitchingTable:
    """The deal stays with its player, or passes to their left if they have gone."""
    if table.dealer is None:
        return replace(table, seats=seats)
    clockwise = table.seats[table.dealer :] + table.seats[: table.dealer]
    dealer = next((seats.index(player) for player in clockwise if player in seats), None)
    return replace(table, seats=seats, dealer=dealer)


def _with_seating(event: Event, reason: SeatingReason, tables: tuple[SwitchingTable, ...]) -> Event:
    ledger, layout = event.ledger, {table.number: table.seats for table in tables}
    moves = moves_between(event.layout, layout)
    seating = Seating(reason, layout, moves, ledger.last_hand, event.now_ms)
    ledger = replace(ledger, seatings=(*ledger.seatings, seating))
    return replace(event, tables=tables, ledger=ledger)


def _deal(event: Event, waiting: set[int]) -> Event:
    idle = [
        table
        for table in event.tables
        if not (table.in_play or table.paused or table.number in waiting)
    ]
    if event.hands_left is not None:
        # No hand is begun that could not count.
        idle = idle[: max(event.hands_left - len(event.in_play), 0)]
    for table in idle:
        dealer = table.dealer
        if dealer is None and event.online:
            dealer = Chance(event.seed, "dealer", table.number).below(len(table.seats))
        cards = cards_for(event, table)
        dealt = replace(table, in_play=True, deal=table.deal + 1, dealer=dealer, commodities=cards)
        event = with_table(event, dealt)
    return event
