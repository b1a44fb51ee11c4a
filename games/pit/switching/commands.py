"""Everything that a table or an organiser does. Each call returns a new event, or refuses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Final

from games.pit.cards import BULL_AND_BEAR, FEWEST_SEATS, Commodity
from games.pit.refusals import Rule
from games.pit.scoring import Corner, check_possible
from games.pit.switching import flow
from games.pit.switching.event import STOPPING, Event, SwitchingTable
from games.pit.switching.ledger import Adjustment, Hand, Ledger, Seating, moves_between
from games.pit.switching.options import EventOptions

_HIGHEST_VALUE: Final = 10_000


def start(
    options: EventOptions, tables: Sequence[Sequence[int]], seed: int, *, online: bool
) -> Event:
    """Begin at these tables, numbered from 0. One table makes an ordinary game's score sheet."""
    players = [player for seats in tables for player in seats]
    if len(set(players)) != len(players):
        raise Rule.ALREADY_PLAYING.refusal()
    if not tables or any(not FEWEST_SEATS <= len(seats) <= options.most_seats for seats in tables):
        raise Rule.NO_SEATING.refusal(players=len(players), most=options.most_seats)
    layout = dict(enumerate(map(tuple, tables)))
    ledger = Ledger((Seating("start", layout, moves_between({}, layout), after_hand=0, at_ms=0),))
    seated = tuple(SwitchingTable(number, seats) for number, seats in layout.items())
    return flow.settle(Event(options, seed, online, seated, ledger))


def record_hand(event: Event, table: int, deal: int, corner: Corner | None, *, at_ms: int) -> Event:
    """End a table's hand, void if there is no corner. Naming its `deal` stops it counting twice."""
    playing = _hand_in_play(event, table, deal)
    if corner is not None:
        dealer = None if playing.dealer is None else playing.seats[playing.dealer]
        with_bull = event.options.bull_and_bear
        check_possible(corner, playing.seats, playing.commodities, with_bull, dealer)
    voids = playing.voids_in_a_row + 1 if corner is None and event.online else 0
    playing = replace(playing, voids_in_a_row=voids)
    return flow.settle(flow.end_hand(flow.at(event, at_ms), playing, corner))


def record_late_hand(
    event: Event, table: int, seating: int, corner: Corner, *, at_ms: int
) -> Event:
    """Count a hand whose table has since stopped or changed, for those who sat there in `seating`.

    It ends no deal, and moves already made stand.
    """
    _real_cards_only(_running(event))
    if event.time_called:
        raise Rule.HAND_CLOSED.refusal()
    event = flow.at(event, at_ms)
    ledger, number = event.ledger, event.ledger.last_hand + 1
    players = ledger.seatings[seating].layout[table]
    own_cards = next((each.own_cards for each in event.tables if each.number == table), ())
    cards = flow.cards_for(event, SwitchingTable(table, players, own_cards=own_cards))
    for hand in ledger.hands:
        if (hand.table, hand.players) == (table, players):
            cards = hand.commodities
    check_possible(corner, players, cards, event.options.bull_and_bear)
    hands = (
        *ledger.hands,
        Hand(number, table, players, cards, None, corner, event.now_ms, seating),
    )
    return flow.settle(replace(event, ledger=replace(ledger, hands=hands, last_hand=number)))


def no_hand_in_play(event: Event, table: int, deal: int, *, at_ms: int) -> Event:
    """A table that is asked to stop had not begun to deal."""
    _real_cards_only(event)
    idle = replace(_hand_in_play(event, table, deal), in_play=False)
    event = flow.at(event, at_ms)
    if event.status not in STOPPING:
        raise Rule.NOTHING_DUE.refusal()
    return flow.settle(flow.with_table(event, idle))


def force(event: Event, *, at_ms: int) -> Event:
    """Stop waiting: void the hands in play, and make the switch or end the event now."""
    event = flow.at(_running(event), at_ms)
    if event.status == "playing":
        raise Rule.NOTHING_DUE.refusal()
    return flow.settle(flow.call_off_hands(event), ignore_gap=True)


def call_time(event: Event, *, at_ms: int) -> Event:
    if _running(event).time_called:
        raise Rule.TIME_ALREADY_CALLED.refusal()
    return flow.settle(replace(flow.at(event, at_ms), time_called=True))


def take_back_time(event: Event, *, at_ms: int) -> Event:
    """Undo `call_time`, even once it has ended the event. An end time that has passed stands."""
    return tick(replace(event, time_called=False), at_ms=at_ms)


def tick(event: Event, *, at_ms: int) -> Event:
    """Tell the event the time. It needs this only at its `deadline_ms`."""
    return flow.settle(flow.at(event, at_ms))


def resume(event: Event, table: int, *, at_ms: int) -> Event:
    """Restart an online table that void hands have paused."""
    paused = _running(event).table(table)
    if not paused.paused:
        raise Rule.NOT_PAUSED.refusal()
    return tick(flow.with_table(event, replace(paused, voids_in_a_row=0)), at_ms=at_ms)


def correct_hand(event: Event, number: int, corner: Corner | None, *, at_ms: int) -> Event:
    """Change how any hand ended. Moves already made stand; the event may end or reopen."""
    old = _hand(event, number)
    if corner is not None:
        # The dealer is not checked, since it came from an earlier hand that may be wrong too.
        check_possible(corner, old.players, old.commodities, event.options.bull_and_bear)
    new = replace(old, corner=corner)
    if _is_last_at_table(event, old):
        event = _pass_deal(event, old, flow.dealer_after(new))
    hands = tuple(new if hand is old else hand for hand in event.ledger.hands)
    return tick(replace(event, ledger=replace(event.ledger, hands=hands)), at_ms=at_ms)


def remove_hand(event: Event, number: int, *, at_ms: int) -> Event:
    """Strike out a table's last hand, and with it a switch that it made due."""
    old = _hand(event, number)
    if not _is_last_at_table(event, old):
        raise Rule.NOT_LAST_HAND.refusal()
    event = _pass_deal(event, old, old.dealer)
    hands = tuple(hand for hand in event.ledger.hands if hand is not old)
    return tick(replace(event, ledger=replace(event.ledger, hands=hands)), at_ms=at_ms)


def set_adjustments(event: Event, given: Sequence[tuple[int, Decimal]], *, at_ms: int) -> Event:
    """Make these the event's bonuses and penalties: a player, and the points added to their total.

    Those that it has already keep their place among the hands. The event may end or reopen.
    """
    ledger, new, kept = event.ledger, Counter(given), []
    for old in ledger.adjustments:
        if new[old.player, old.points]:
            new[old.player, old.points] -= 1
            kept.append(old)
    added = (Adjustment(player, points, ledger.last_hand) for player, points in new.elements())
    ledger = replace(ledger, adjustments=(*kept, *added))
    return tick(replace(event, ledger=ledger), at_ms=at_ms)


def change_roster(
    event: Event, *, arrive: Sequence[int] = (), leave: Sequence[int] = (), at_ms: int
) -> Event:
    """Let players come and go: at once with real cards, and between hands online."""
    event = flow.at(event, at_ms)
    if event.time_called:
        raise Rule.TIME_ALREADY_CALLED.refusal()
    seated = [player for table in _running(event).tables for player in table.seats]
    present = [player for player in (*seated, *event.arriving) if player not in event.leaving]
    for player in leave:
        if player not in present:
            raise Rule.NOT_PLAYING.refusal()
        present.remove(player)
    for player in arrive:
        if player in present:
            raise Rule.ALREADY_PLAYING.refusal()
        present.append(player)
    event = replace(
        event,
        arriving=tuple(player for player in present if player not in seated),
        leaving=tuple(player for player in seated if player not in present),
    )
    return flow.settle(event)


def use_own_cards(event: Event, table: int, commodities: Sequence[Commodity]) -> Event:
    """Give a table its own edition's names and values, or none to go back to the event's.

    It uses the most valuable, and the event's again if it outgrows them. Past hands keep theirs.
    """
    _real_cards_only(event)
    chosen = event.table(table)
    if 0 < len(commodities) < len(chosen.seats):
        raise Rule.COMMODITY_COUNT.refusal(seats=len(chosen.seats))
    names = {each.name.strip().casefold() for each in commodities}
    names -= {"", *map(str.casefold, BULL_AND_BEAR)}
    priced = all(1 <= each.value <= _HIGHEST_VALUE for each in commodities)
    if len(names) != len(commodities) or not priced:
        raise Rule.BAD_COMMODITIES.refusal(most=_HIGHEST_VALUE)
    chosen = replace(chosen, own_cards=tuple(sorted(commodities, key=lambda each: -each.value)))
    return flow.with_table(event, replace(chosen, commodities=flow.cards_for(event, chosen)))


def _running(event: Event) -> Event:
    if event.status == "over":
        raise Rule.GAME_OVER.refusal()
    return event


def _real_cards_only(event: Event) -> None:
    if event.online:
        raise Rule.REAL_CARDS_ONLY.refusal()


def _hand_in_play(event: Event, number: int, deal: int) -> SwitchingTable:
    table = _running(event).table(number)
    if table.deal != deal or not table.in_play:
        raise Rule.HAND_CLOSED.refusal()
    return table


def _hand(event: Event, number: int) -> Hand:
    for hand in event.ledger.hands:
        if hand.number == number:
            return hand
    raise Rule.NO_SUCH_HAND.refusal()


def _is_last_at_table(event: Event, hand: Hand) -> bool:
    later = (each for each in event.ledger.hands if each.number > hand.number)
    return not any(each.table == hand.table and each.corner for each in later)


def _pass_deal(event: Event, hand: Hand, dealer: int | None) -> Event:
    """Follow a changed hand with the deal, unless the seats or an online deal have moved on."""
    for table in event.tables:
        same_seats = table.number == hand.table and len(table.seats) == len(hand.players)
        if same_seats and hand.seating is None and not (event.online and table.in_play):
            return flow.with_table(event, replace(table, dealer=dealer))
    return event
