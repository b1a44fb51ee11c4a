"""The demo's team championship."""

import random
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.lookups import seat_plan
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.setup.settings import create_event
from tournaments.events.timetable.scheduling import schedule_round
from tournaments.models import Club, Event

_TEAMS = ("Meeple Mates", "Cube Pushers", "Kingmakers", "Dice Tower", "Last Turn")
_GAMES = ("Terra Mystica", "Azul", "Wingspan", "Splendor")
_FACTIONS = ["Alchemists", "Giants", "Halflings", "Mermaids", "Nomads", "Witches"]


def team_championship_in_its_second_round(
    club: Club, actor: Actor, people: Sequence[Person]
) -> Event:
    """Five teams of four. The seats are colours, and the first game had factions."""
    settings = {
        "name": "Demo team championship",
        "date": timezone.now().date(),
        "public": True,
        "seat_names": ["Red", "Blue", "Green", "Yellow"],
        "factions": _FACTIONS,
    }
    event = create_event(club, actor, settings, ready_made="team-championship")
    desk, dice = (event, actor), random.Random(4)
    members = [replace(each, team=_TEAMS[index // 4]) for index, each in enumerate(people)]
    add_entrants(*desk, members, checked_in=True)
    for position, game in enumerate(_GAMES, 1):
        schedule_round(*desk, 1, position, {"game": game})
    first = draw_round(*desk, seed=1)
    publish_round(*desk, 1)
    for table, players in seat_plan(first)[0].items():
        seats = [
            SeatEntry(player, Decimal(dice.randint(70, 150)), faction=faction)
            for player, faction in zip(players, dice.sample(_FACTIONS, 4), strict=True)
        ]
        record_result(*desk, 1, table, seats)
    draw_round(*desk, seed=2)
    publish_round(*desk, 2)
    return event
