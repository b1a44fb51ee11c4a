"""Pit for tests: tables driven through the real services, on a clock that the test moves."""

from datetime import timedelta
from itertools import count

from django.utils import timezone

from games import registry
from tournaments.accounts.actor import Actor
from tournaments.models import Match
from tournaments.online import bots, control, matches, turns
from tournaments.online.access import access_to_match

_ids = count()


def swaps_to_corners(hands, commodities):
    """One-card swaps (seat, card, seat, card) after which seat N holds all of commodity N."""
    hands = [list(hand) for hand in hands]
    for seat, wanted in enumerate(commodities):
        for given in [card for card in hands[seat] if card != wanted]:
            other = next(s for s, hand in enumerate(hands) if s != seat and wanted in hand)
            hands[seat][hands[seat].index(given)] = wanted
            hands[other][hands[other].index(wanted)] = given
            yield seat, given, other, wanted


class Time:
    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def run(self, seconds, step=2, until=lambda: False, think=True):
        """Lets time pass with the workers running, and with open sockets renewing their leases."""
        for _ in range(0, seconds, step):
            self.now += timedelta(seconds=step)
            for match in Match.objects.exclude(status="finished"):
                for index, seat in enumerate(match.seats):
                    for socket, ends in seat["sockets"].items():
                        if ends < self.now.timestamp() + 20:
                            matches.check_in(match.pk, index, socket)
            for pk in Match.objects.filter(due_at__lte=self.now).values_list("pk", flat=True):
                turns.advance(pk)
            for match in Match.objects.filter(status="playing") if think else ():
                if any(seat["asked"] for seat in match.seats):
                    bots.think_and_move(match.pk, match.action_count)
            if until():
                return


class OnlineTable:
    def __init__(self, match, actors):
        self.pk, self.key, self.actors = match.pk, match.key, actors

    @classmethod
    def quick(cls, kinds=("human",) * 3, **options):
        match = matches.create_quick_game(Actor(), "pit", options, kinds)
        links = [matches.sit_down(match, Actor(), "Sample") for kind in kinds if kind == "human"]
        return cls(match, [Actor(links=[link]) for link in links])

    @property
    def match(self):
        return Match.objects.get(pk=self.pk)

    def view(self, seat):
        engine = registry.engine(self.match.engine)
        return engine.view(engine.load(self.match.snapshot), seat)

    def arrive(self, *seats):
        for seat in seats or range(len(self.actors)):
            matches.check_in(self.pk, seat, "socket")
            matches.be_ready(self.pk, seat)
        return self

    def act(self, seat, kind, client_id=None, **fields):
        return matches.act(self.pk, seat, {"type": kind, **fields}, client_id or f"id{next(_ids)}")

    def open_market(self):
        for seat in range(len(self.actors)):
            self.act(seat, "ready")
        return self

    def order(self, actor, order, seat=None):
        control.give_order(access_to_match(self.key, actor), order, seat)

    def trade_to_corners(self):
        hands = [self.view(seat)["hand"]["cards"] for seat in range(len(self.actors))]
        for seat, card, other, theirs in swaps_to_corners(
            hands, self.view(0)["rules"]["commodities"]
        ):
            self.act(seat, "offer", cards=[card])
            self.act(other, "take", offer=self.view(other)["offers"][0]["id"], cards=[theirs])
        return self
