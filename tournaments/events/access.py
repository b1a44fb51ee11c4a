"""Who may see an event. Pages, the API and sockets all ask here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, WithRole, role_in
from tournaments.db.prepared import prepared
from tournaments.errors import NotFound
from tournaments.models import Club, Entrant, Event, EventKind, PairMember, Player, Role


@dataclass(frozen=True)
class Access(WithRole):
    event: Event
    actor: Actor
    role: Role | None
    entrant: Entrant | None
    # Which of the two, if the entrant is a pair.
    member: PairMember | None = None

    @property
    def may_show_room_code(self) -> bool:
        """The code lets its holder pick a name, so a public event's visitors do not get it."""
        return self.is_staff or self.event.screen_link in self.actor.links

    @property
    def has_room_code(self) -> bool:
        return self.event.room_code in self.actor.links

    @property
    def held_link(self) -> str:
        """The player's link for this event. A member's own link does not give it away, since it
        would go on working once that was revoked.
        """
        person = self.member or self.entrant
        return person.link if person and person.link in self.actor.links else ""

    @property
    def may_view(self) -> bool:
        holds_link = self.entrant is not None or self.has_room_code
        return self.event.public or self.may_show_room_code or holds_link


@prepared
def _tournament(slug: str) -> QuerySet[Event]:
    # A club-night event only stores plays, which the league's own pages show and guard.
    return Event.objects.filter(kind=EventKind.TOURNAMENT, slug=slug).select_related("club", "game")


def access_to(slug: str, actor: Actor) -> Access:
    """To an outsider, a private event and one that does not exist look the same."""
    for event in _tournament(slug):
        own, role = own_participant(event, actor), role_in(event.club_id, actor)
        if isinstance(own, PairMember):
            access = Access(event, actor, role, own.entrant, own)
        else:
            access = Access(event, actor, role, own)
        if access.may_view:
            return access
    raise NotFound(_("There is no such event, or it is private."), code="no_event")


def event_by_id(pk: int) -> Event:
    """For a reader that has checked access already."""
    return Event.objects.select_related("club", "game").get(pk=pk)


def event_by_link(**link: str) -> Event:
    """By `room_code`, `screen_link`, `signup_link` or a lookup of a player's link."""
    if event := Event.objects.select_related("club", "game").filter(**link).first():
        return event
    raise revoked_link()


def event_by_player_link(link: str) -> Event:
    of_a_pair = PairMember.objects.filter(link=link).exists()
    return event_by_link(**{"pair_members__link" if of_a_pair else "entrants__link": link})


def revoked_link() -> NotFound:
    return NotFound(_("This link or code does not work. Ask the organiser for a new one."))


def public_versions(slug: str) -> tuple[int, int, int] | None:
    """A public event's id, version and access version, far more cheaply than `access_to`."""
    public = Event.objects.filter(kind=EventKind.TOURNAMENT, public=True, slug=slug)
    return next(iter(public.values_list("pk", "version", "access_version")), None)


def own_player(club_id: int, actor: Actor) -> Player | None:
    """The club's member whose own link this browser opened last."""
    if not actor.links:
        return None
    held = Player.objects.filter(club_id=club_id, link__in=actor.links).exclude(link="")
    return max(held, key=lambda each: actor.links.index(each.link), default=None)


def own_players(actor: Actor) -> list[Player]:
    """The same for every club, since a phone is one member of each at a time."""
    held = Player.objects.filter(link__in=actor.links).exclude(link="").select_related("club")
    by_age = sorted(held, key=lambda each: actor.links.index(each.link))
    return list({each.club_id: each for each in by_age}.values())


def own_participant(event: Event, actor: Actor) -> Entrant | PairMember | None:
    """The player whose private link this browser opened last, for this event or for its club."""
    if not actor.links:
        return None
    present = event.pair_members.exclude(position=None).select_related("entrant")
    people: QuerySet[Any] = present if event.pairs else event.entrants.all()
    held: Iterable[Entrant | PairMember] = people.filter(link__in=actor.links)
    own = max(held, key=lambda person: actor.links.index(person.link), default=None)
    newer = actor.links[actor.links.index(own.link) + 1 :] if own else actor.links
    if newer and (member := own_player(event.club_id, actor)) and member.link in newer:
        # A merge can leave them two entries.
        theirs = people.filter(player=member).order_by("pk")
        return min(theirs, key=lambda each: entrant_of(each).has_dropped, default=own)
    return own


def entrant_of(person: Entrant | PairMember) -> Entrant:
    return person.entrant if isinstance(person, PairMember) else person


def own_entrant(event: Event, actor: Actor) -> Entrant | None:
    """That player, or their pair."""
    own = own_participant(event, actor)
    return entrant_of(own) if own else None


def listed_events(actor: Actor, club: Club | None = None) -> QuerySet[Event]:
    """Public events, those of the actor's clubs, and those that they play in; newest first."""
    visible = Q(public=True)
    theirs = Q(link__in=actor.links) | Q(player__in=own_players(actor))
    for people in (Entrant.objects.all(), PairMember.objects.exclude(position=None)):
        visible |= Q(pk__in=people.filter(theirs).values("event"))
    if actor.user:
        visible |= Q(club__in=actor.user.memberships.values("club"))
    tournaments = (club.events if club else Event.objects).filter(
        visible, kind=EventKind.TOURNAMENT
    )
    return tournaments.select_related("club", "game").order_by("-pk")
