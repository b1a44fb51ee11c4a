"""The demo's event of several stages."""

import datetime
import random
from collections.abc import Sequence
from decimal import Decimal

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.models import Club, Event
from tournaments.scoring import preset
from tournaments.selectors.cuts import cut_from
from tournaments.selectors.events import current_stage
from tournaments.selectors.rounds import seat_plan
from tournaments.services import cuts, rounds, timetable
from tournaments.services.entrants import Person, add_entrants
from tournaments.services.events import create_event
from tournaments.services.result_lines import SeatEntry
from tournaments.services.results import record_result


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
        timetable.schedule_round(*desk, stage, position, when)
    timetable.name_table(*desk, 1, "By the window")
    for heat in (1, 2, 3):
        timetable.enter_heat(*desk, heat, dice.sample(ids, len(ids) - 4), True)
        round_ = rounds.draw_round(*desk, seed=heat)
        rounds.publish_round(*desk, heat)
        for table, players in seat_plan(round_)[0].items():
            seats = [SeatEntry(player, Decimal(dice.randint(55, 110))) for player in players]
            record_result(*desk, heat, table, seats)
    for tie in cut_from(current_stage(event)).ties:
        cuts.settle_tie(*desk, 1, tie.players, toss=True)
    cuts.start_next_stage(*desk, 1)
    rounds.draw_round(*desk, seed=4)
    return event
