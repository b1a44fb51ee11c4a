"""The events that a member can sign up for as themselves."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_today
from tournaments.common.checks import Confirmed
from tournaments.errors import NotFound
from tournaments.events.access import listed_events
from tournaments.events.entrants.links import sign_up_member
from tournaments.events.entrants.waiting_list import HOLDING_A_PLACE
from tournaments.leagues.names import nicknames
from tournaments.members.links import acting_member
from tournaments.models import GHOST, Club, Entrant, Event, EventKind, Player, Seat

_EVENTS_OFFERED = 12


@dataclass(frozen=True)
class OpenEvent:
    event: Event
    places_left: int | None


def open_events(player: Player, entered: Collection[int], left: Collection[int]) -> list[OpenEvent]:
    """Soonest first. A private event is by invitation, so it is here only once `left`."""
    club = player.club
    # Whoever has played and left, or been replaced in a pair, comes back only by the desk.
    theirs = Q(entrant__player=player) | Q(entrant__members__player=player)
    played = Seat.objects.filter(theirs, entrant__event__in=left).values("entrant__event")
    replaced = player.pair_places.filter(position=None).values("event")
    holding = Q(entrants__status__in=HOLDING_A_PLACE) & ~Q(entrants__bot=GHOST)
    events = club.events.filter(
        Q(public=True) | Q(pk__in=left),
        kind=EventKind.TOURNAMENT,
        signup_open=True,
        finished_at=None,
    ).exclude(Q(pk__in=entered) | Q(pk__in=played) | Q(pk__in=replaced))
    counted = events.annotate(taken=Count("entrants", filter=holding)).select_related("game")
    # One whose day has passed may be a league that is under way, or one that was never finished.
    by_date = counted.order_by(F("date").asc(nulls_last=True), "pk")
    today = club_today(club)
    soonest = sorted(by_date, key=lambda event: event.date is not None and event.date < today)
    return [
        OpenEvent(each, None if each.capacity is None else max(0, each.capacity - each.taken))
        for each in soonest[:_EVENTS_OFFERED]
    ]


def join_event(
    club: Club, actor: Actor, player_id: int, slug: str, confirmed: Confirmed = ()
) -> Entrant:
    """One that the member can see. Its sign-up link is not needed."""
    player = acting_member(club, actor, player_id)
    event = listed_events(Actor(links=[player.link]), club).filter(slug=slug).first()
    if event is None:
        raise NotFound(_("There is no such event, or it is private."), code="no_event")
    return join_as(event, actor, player, confirmed)


def join_as(event: Event, actor: Actor, player: Player, confirmed: Confirmed) -> Entrant:
    """Under the nickname that the club's tables have for them, which keeps their name private."""
    nickname = player.alias or nicknames(event.club_id).get(player.pk, "")
    return sign_up_member(event, actor, player, nickname, confirmed)
