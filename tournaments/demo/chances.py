"""The demo's last round, in which players are told what they need."""

import random
from collections.abc import Sequence
from decimal import Decimal

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.seating.seats import set_seating
from tournaments.events.setup.settings import create_event
from tournaments.models import Club, Event

_ROUNDS, _SEATS = 3, 4


def qualifier_in_its_last_round(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    """Four go on to the final, and one table of the last round has its result."""
    settings = {"name": "Demo qualifier", "game": "Azul", "date": timezone.now().date()}
    settings |= {"public": True, "planned_rounds": _ROUNDS}
    event = create_event(club, actor, settings, ready_made="rotation-final")
    desk, dice = (event, actor), random.Random(3)
    ids = [each.pk for each in add_entrants(*desk, people, checked_in=True)]
    # Each round shifts the players of each seat by a different number of tables.
    count = len(ids) // _SEATS
    for number in range(1, _ROUNDS + 1):
        tables = [
            [ids[seat * count + (table + seat * number) % count] for seat in range(_SEATS)]
            for table in range(count)
        ]
        draw_round(*desk, by_hand=True)
        set_seating(*desk, number, tables)
        publish_round(*desk, number)
        for table, players in enumerate(tables if number < _ROUNDS else tables[:1], 1):
            scores = dice.sample(range(40, 100), _SEATS)
            seats = [SeatEntry(x, Decimal(score)) for x, score in zip(players, scores, strict=True)]
            record_result(*desk, number, table, seats)
    return event
