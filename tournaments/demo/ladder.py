"""The demo's challenge ladder."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from tournaments.accounts.actor import Actor
from tournaments.events.due.dates import set_due_date
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.event_time import event_today
from tournaments.events.ladder.challenges import make_challenge, set_away
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.setup.settings import create_event
from tournaments.models import Club, Event

# The challenger and the defender, by the order in which they entered, and their scores.
_PLAYED = ((4, 1, 71, 64), (2, 4, 55, 60), (8, 6, 68, 52))


def ladder_in_play(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    """Two have climbed, one is away, and of two open challenges one is overdue."""
    settings = {"name": "Demo ladder", "game": "Patchwork", "public": True}
    event = create_event(club, actor, settings, ready_made="ladder")
    ids = [each.pk for each in add_entrants(event, actor, people, checked_in=True)]
    for challenger, defender, *scores in _PLAYED:
        players = ids[challenger], ids[defender]
        table = make_challenge(event, actor, *players)
        seats = [SeatEntry(pk, Decimal(score)) for pk, score in zip(players, scores, strict=True)]
        record_result(event, actor, table.round.number, table.number, seats)
    set_away(event, actor, ids[5], away=True)
    make_challenge(event, actor, ids[1], ids[0])
    late = make_challenge(event, actor, ids[8], ids[2])
    yesterday = event_today(event) - timedelta(days=1)
    set_due_date(event, actor, late.round.number, late.number, yesterday)
    return event
