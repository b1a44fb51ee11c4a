"""Ghosts, who fill empty chairs where a table must be full. The others there play their turns."""

from django.utils.translation import gettext as _

from tournaments.events.entrants.entering import Person, enter
from tournaments.models import GHOST, EntrantStatus, Stage


def summon_ghosts(stage: Stage, count: int) -> None:
    """See that the stage has so many. The caller holds the event's lock.

    Like a bot, a ghost is unranked and is none of the club's players, so no league hears of it.
    """
    ghosts = stage.event.entrants.filter(bot=GHOST)
    ready = list(ghosts.filter(status=EntrantStatus.PLAYING).order_by("number")[:count])
    if missing := count - len(ready):
        first = ghosts.count() + 1
        names = (_("Ghost %(number)s") % {"number": n} for n in range(first, first + missing))
        people = [Person(name, ranked=False) for name in names]
        ready += enter(stage.event, people, EntrantStatus.PLAYING, GHOST)
    for ghost in ready:
        stage.entries.update_or_create(entrant_id=ghost.pk, defaults={"withdrawn": False})
