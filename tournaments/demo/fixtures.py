"""The demo's league of fixtures."""

import random
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal

from tournaments.accounts.actor import Actor
from tournaments.events.due.dates import agree_time
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.event_time import event_today
from tournaments.events.fixtures.drawing import draw_fixtures
from tournaments.events.lookups import find_round, seat_plan
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.setup.settings import create_event
from tournaments.models import Club, Event
from tournaments.scoring import preset

# By round and table. That leaves one of round 1 overdue, and one of round 3 played early.
_PLAYED = ((1, 1), (1, 2), (1, 3), (2, 1), (2, 3), (3, 2))


def league_in_mid_season(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    """Two divisions of four, in the week of their second round."""
    settings = {"name": "Demo winter league", "game": "Carcassonne", "public": True, "groups": 2}
    settings |= {"promoted": 1, "relegated": 1}
    event = create_event(club, actor, settings, scoring=preset("win-draw"), ready_made="fixtures")
    desk, dice, today = (event, actor), random.Random(8), event_today(event)
    add_entrants(*desk, people, checked_in=True)
    draw_fixtures(*desk, first_due_on=today - timedelta(days=3), seed=1)
    for number, table in _PLAYED:
        seated = seat_plan(find_round(event, number))[0][table]
        scores = dice.sample(range(70, 120), len(seated))
        seats = [SeatEntry(pk, Decimal(score)) for pk, score in zip(seated, scores, strict=True)]
        record_result(*desk, number, table, seats)
    agree_time(*desk, 2, 2, datetime.combine(today + timedelta(days=2), time(19, 30)), ["overlap"])
    return event
