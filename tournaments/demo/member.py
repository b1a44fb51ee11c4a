"""A sample member, whose own page anyone looking round the demo can open."""

from datetime import time, timedelta

from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_today
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.setup.settings import create_event
from tournaments.events.timetable.scheduling import schedule_round
from tournaments.leagues.players.editing import set_own_link
from tournaments.models import Club, Player

_NAME = "Dara Sample"


def demo_member() -> Player | None:
    return Player.objects.filter(club__is_demo=True, name=_NAME).exclude(link="").first()


def create_demo_member(club: Club, actor: Actor) -> None:
    """They are in one of two events on the same morning, so signing up for the other asks first."""
    set_own_link(club, actor, club.players.filter(name=_NAME).earliest("pk").pk, wanted=True)
    day = club_today(club) + timedelta(days=10)
    usual = {"date": day, "public": True, "signup_open": True, "planned_rounds": 3, "capacity": 16}
    for name, game, hour in (("Demo Wingspan open", "Wingspan", 11), ("Demo Azul day", "Azul", 10)):
        event = create_event(club, actor, {"name": name, "game": game, **usual})
        schedule_round(event, actor, 1, 1, {"time": time(hour)})
    add_entrants(event, actor, [Person(_NAME)])
