"""The demo's event of several stages."""

import datetime
import random
from collections.abc import Sequence
from decimal import Decimal

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.events.cuts.advancing import settle_tie, start_next_stage
from tournaments.events.cuts.qualifiers import cut_from
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.lookups import seat_plan
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.setup.settings import create_event
from tournaments.events.stages.rules import current_stage
from tournaments.events.timetable import scheduling
from tournaments.models import Club, Event
from tournaments.scoring import preset


def cup_at_its_semi_final(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    """Three heats are played, and the semi-final is a draft."""
    dice, today = random.Random(2), timezone.now().date()
    settings = {"name": "Demo cup", "game": "Wingspan", "date": today, "public": True}
    event = create_event(
        club, actor, settings, scoring=preset("most-wins"), ready_made="heats-knockout"
    )
    desk = event, actor
    ids = [each.pk for each in add_entrants(*desk, people, checked_in=True)]
    for stage, position, hour in ((1, 1, 10), (1, 2, 12), (1, 3, 14), (2, 1, 16), (3, 1, 18)):
        when = {"date": today, "time": datetime.time(hour), "room": "Main hall"}
        scheduling.schedule_round(*desk, stage, position, when)
    scheduling.name_table(*desk, 1, "By the window")
    for heat in (1, 2, 3):
        scheduling.enter_heat(*desk, heat, dice.sample(ids, len(ids) - 4), True)
        round_ = draw_round(*desk, seed=heat)
        publish_round(*desk, heat)
        for table, players in seat_plan(round_)[0].items():
            seats = [SeatEntry(player, Decimal(dice.randint(55, 110))) for player in players]
            record_result(*desk, heat, table, seats)
    for tie in cut_from(current_stage(event)).ties:
        settle_tie(*desk, 1, tie.players, toss=True)
    start_next_stage(*desk, 1)
    draw_round(*desk, seed=4)
    return event
