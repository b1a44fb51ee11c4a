"""The demo's events in which partners change."""

import random
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.lookups import seat_plan
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.setup.settings import create_event
from tournaments.models import Club
from tournaments.scoring import preset

_TRICKS = 13


def whist_drive_between_rounds(club: Club, actor: Actor, people: Sequence[Person]) -> None:
    """A ghost makes up the tables, and most phones already say where to go next."""
    settings = {"name": "Demo whist drive", "game": "Whist", "planned_rounds": 12, "ghosts": 1}
    _into_the_second_round(club, actor, people, "progressive", settings)


def euchre_night_in_play(club: Club, actor: Actor, people: Sequence[Person]) -> None:
    settings = {"name": "Demo euchre night", "game": "Euchre"}
    _into_the_second_round(club, actor, people, "rotating-partners", settings)


def _into_the_second_round(
    club: Club, actor: Actor, people: Sequence[Person], ready_made: str, settings: dict[str, Any]
) -> None:
    """Its last table is still playing."""
    settings = settings | {"date": timezone.now().date(), "public": True, "round_minutes": 15}
    event = create_event(
        club, actor, settings, scoring=preset("total-score"), ready_made=ready_made
    )
    add_entrants(event, actor, people, checked_in=True)
    dice = random.Random(3)
    for number in (1, 2):
        tables = seat_plan(draw_round(event, actor, seed=number))[0]
        publish_round(event, actor, number)
        for table, players in list(tables.items())[: None if number == 1 else -1]:
            taken = dice.randint(3, 10)
            scores = zip(players, [taken, _TRICKS - taken] * 2, strict=True)
            seats = [SeatEntry(player, Decimal(score)) for player, score in scores]
            record_result(event, actor, number, table, seats)
