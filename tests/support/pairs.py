"""An event in fixed pairs, for tests."""

from django.test import Client

from tests.support.evening import Evening
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import entering, pairs
from tournaments.exchange.uploads import people_in
from tournaments.files.pair_roster import read_pasted_pairs

FOUR_PAIRS = ("Ana & Bo", "Cy & Dee", "Emil & Farah", "The Aces: Gus & Hana")


def pairs_from(*lines):
    return people_in(read_pasted_pairs("\n".join(lines)))


class Doubles(Evening):
    """A pair is found by the name of either of the two."""

    def __init__(self, *lines, ready_made="", **settings):
        super().__init__(ready_made, pairs=True, public=True, **settings)
        self.as_owner = (self.club, self.owner)
        if lines:
            self.add(*lines)

    def add(self, *lines, checked_in=True, confirmed=()):
        people = pairs_from(*lines)
        return entering.add_entrants(*self.desk, people, checked_in=checked_in, confirmed=confirmed)

    def member(self, name):
        return self.event.pair_members.get(name=name)

    def entrant(self, name):
        return self.member(name).entrant

    def player(self, name):
        return self.club.players.get(name=name).pk

    def labels(self):
        return [each.shown_name for each in self.event.entrants.order_by("number")]

    def phone(self, name):
        return Actor(links=[self.member(name).link])

    def phone_browser(self, name):
        client = Client()
        client.get(f"/link/player/{self.member(name).link}/", follow=True)
        return client

    def substitute(self, leaver, newcomer, **how):
        return pairs.substitute(
            *self.desk, self.member(leaver).pk, entering.Person(newcomer), **how
        )

    def play_a_round(self):
        """In order of entry, and the first pair at each table wins."""
        self.seat_in_order(2)
        self.play(self.event.rounds.count())
