"""Who may see a match, and from which seat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import registry
from tournaments.accounts.actor import Actor
from tournaments.errors import NotFound
from tournaments.events.access import Access, access_to
from tournaments.models import Match


@dataclass(frozen=True)
class MatchAccess:
    """With no seat, a spectator. `event` is None for a quick game."""

    match: Match
    actor: Actor
    seat: int | None
    event: Access | None

    @property
    def in_charge(self) -> bool:
        """An event's organiser, or a quick game's host; while the host is away, any player."""
        if self.event:
            return self.event.is_organiser
        if self.seat is None:
            return False
        seats = self.match.seats
        return seats[self.seat]["host"] or not any(
            each["host"] and each["sockets"] for each in seats
        )

    @property
    def may_call_time(self) -> bool:
        """In a game of days the host is mostly away, and a leader must not end it meanwhile."""
        if self.event or self.seat is None or not takes_turns(self.match):
            return self.in_charge
        seats = self.match.seats
        # Not any bot in the host's seat will do, since a guest can put one there.
        staying = (seat for seat in seats if seat["stand_in"] not in ("resigned", "out_of_time"))
        return seats[self.seat]["host"] or not any(seat["host"] for seat in staying)


def takes_turns(match: Match) -> bool:
    return registry.engine(match.engine).tempo.takes_turns


def access_to_match(key: str, actor: Actor) -> MatchAccess:
    """A quick game is open to whoever has its key; an event's, to the event's viewers."""
    missing = NotFound(_("There is no such game."), code="no_match")
    match = Match.objects.select_related("event").filter(key=key).first()
    if match is None:
        raise missing
    try:
        event = access_to(match.event.slug, actor) if match.event else None
    except NotFound:
        raise missing from None
    if match.engine not in registry.NAMES:
        raise NotFound(_("This game is no longer installed here."), code="unknown_game")
    entrant = event.entrant.pk if event and event.entrant else None
    own = (
        index
        for index, seat in enumerate(match.seats)
        if not seat["bot"]
        and (seat["link"] in actor.links or (entrant and seat["entrant"] == entrant))
    )
    return MatchAccess(match, actor, next(own, None), event)
