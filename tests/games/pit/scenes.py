"""Tables with chosen cards, and events with chosen hands."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from games.engine import HOST, Refusal
from games.pit import ENGINE, switching
from games.pit.switching import Corner

MIXED = ("4 Wheat 3 Barley 2 Coffee", "3 Wheat 2 Barley 4 Coffee", "2 Wheat 4 Barley 3 Coffee")
CORNERED = ("9 Wheat", "9 Barley", "9 Coffee")


def cards(text):
    """`2 Wheat 1 Bear` as a sorted list."""
    words = text.split()
    pairs = zip(words[::2], words[1::2], strict=True)
    return sorted(name for count, name in pairs for _ in range(int(count)))


@contextmanager
def refused(rule):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.rule == rule
    assert str(caught.value).endswith(".")


class Match:
    def __init__(self, *hands, seats=3, seed=0, **options):
        self.state = ENGINE.setup(options, len(hands) or seats, seed)
        if hands:
            self.open(*hands)

    def open(self, *hands):
        held = tuple(tuple(cards(hand)) for hand in hands) or self.state.market.held
        self.state = replace(self.state, market=replace(self.state.market, held=held))
        for seat in self.state.seats:
            self.act(seat, "ready")
        return self

    def act(self, seat, kind, given=None, **fields):
        action = {"type": kind, **fields} | ({"cards": cards(given)} if given else {})
        applied = ENGINE.apply(self.state, seat, action)
        self.state = applied.state
        return applied.happenings

    def offer(self, seat, given):
        self.act(seat, "offer", given)
        return self.state.market.last_offer_id

    def tick(self):
        """A tick at the time that the match asks for."""
        return self.act(HOST, "tick", at=ENGINE.due(self.state).deadline_ms)

    def run_out_of_time(self):
        while "void" not in kinds(happenings := self.tick()):
            pass
        return happenings

    def view(self, seat=None):
        return ENGINE.view(self.state, seat)

    def held(self, seat):
        return self.view(seat)["hand"]["cards"]

    def offers(self):
        return [(offer["seat"], offer["count"], offer["palm"]) for offer in self.view()["offers"]]


def kinds(happenings):
    return [happening["type"] for happening in happenings]


def event_of(*sizes, online=False, seed=0, **options):
    """Player 12 starts in seat 2 of table 1."""
    tables = [[10 * table + seat for seat in range(size)] for table, size in enumerate(sizes)]
    return switching.start(switching.event_options(options), tables, seed, online=online)


def wins(event, *players, commodity=None, at_ms=0, **details):
    """Each player in turn corners at their table, by default its dearest commodity."""
    for player in players:
        table = next(table for table in event.tables if player in table.seats)
        corner = Corner(player, commodity or table.commodities[0].name, **details)
        event = switching.record_hand(event, table.number, table.deal, corner, at_ms=at_ms)
    return event


def all_stop(event, at_ms=0):
    for table in event.in_play:
        event = switching.no_hand_in_play(event, table.number, table.deal, at_ms=at_ms)
    return event


def playing(event):
    return [table.number for table in event.in_play]


def last_movers(event):
    return sorted(move.player for move in event.ledger.switches[-1].moves)
