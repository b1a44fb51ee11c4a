"""Where some of a club's players are entered, across its events."""

from collections.abc import Collection
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import Q

from tournaments.events.entrants.members import Participant
from tournaments.events.event_time import event_zone
from tournaments.models import Entrant, Event, EventKind, PairMember


@dataclass(frozen=True)
class Entry:
    """One of the club's players in an event, alone or in a pair."""

    player: int
    person: Participant
    entrant: Entrant

    @property
    def event(self) -> Event:
        return self.entrant.event

    @property
    def zone(self) -> ZoneInfo:
        return event_zone(self.event)

    @property
    def is_current(self) -> bool:
        return self.event.finished_at is None and not self.entrant.has_dropped


def entries_in(players: Collection[int], *, finished_too: bool = False) -> list[Entry]:
    theirs = Q(player__in=players, event__kind=EventKind.TOURNAMENT)
    theirs &= Q() if finished_too else Q(event__finished_at=None)
    alone = Entrant.objects.filter(theirs).select_related("event").order_by("pk")
    paired = PairMember.objects.filter(theirs).exclude(position=None).order_by("pk")
    people: list[tuple[Participant, Entrant]] = [(each, each) for each in alone]
    people += [(each, each.entrant) for each in paired.select_related("entrant__event")]
    return [Entry(each.player_id, each, entrant) for each, entrant in people if each.player_id]


def current_entries(players: Collection[int]) -> list[Entry]:
    return [each for each in entries_in(players) if each.is_current]
