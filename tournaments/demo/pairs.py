"""The demo's event in fixed pairs."""

import random
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.entrants.pairs import substitute
from tournaments.events.lookups import seat_plan
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.setup.settings import create_event
from tournaments.models import Club, Event
from tournaments.scoring import preset


def doubles_in_play(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    """Round 2 is on, with a substitute in one pair. The last of `people` still needs a partner."""
    *paired, stand_in, alone = people
    settings = {"name": "Demo doubles", "game": "Tichu", "date": timezone.now().date()}
    settings |= {"pairs": True, "public": True, "signup_open": True}
    event = create_event(
        club, actor, settings, scoring=preset("win-draw"), ready_made="round-robin"
    )
    desk, dice = (event, actor), random.Random(5)
    pairs = [replace(a, partner=b) for a, b in zip(paired[::2], paired[1::2], strict=True)]
    pairs[0] = replace(pairs[0], pair_name="The Dragons")
    added = add_entrants(*desk, [*pairs, alone], checked_in=True)
    first = draw_round(*desk, seed=1)
    publish_round(*desk, first.number)
    for table, seated in seat_plan(first)[0].items():
        scores = dice.sample(range(400, 1100, 5), len(seated))
        seats = [SeatEntry(pk, Decimal(score)) for pk, score in zip(seated, scores, strict=True)]
        record_result(*desk, first.number, table, seats)
    substitute(*desk, added[1].members.get(position=2).pk, stand_in)
    publish_round(*desk, draw_round(*desk, seed=2).number)
    return event
