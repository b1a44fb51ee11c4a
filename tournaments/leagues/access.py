"""Who may see a league and its seasons. Pages, the API and sockets all ask here."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, WithRole, role_in
from tournaments.common.text import name_order
from tournaments.errors import Forbidden, NotFound
from tournaments.events.access import own_player, revoked_link
from tournaments.leagues.change import league_of
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.sources import STANDINGS_HIDDEN, UNRELEASED
from tournaments.models import Club, Event, League, Player, Rating, Role, Season


@dataclass(frozen=True)
class LeagueAccess(WithRole):
    """`player` is the member whose own link this browser opened last."""

    league: League
    actor: Actor
    role: Role | None
    player: Player | None

    @property
    def club(self) -> Club:
        return self.league.club

    @property
    def is_member(self) -> bool:
        """Staff are members too."""
        holds_link = self.player is not None or self.league.member_link in self.actor.links
        return self.is_staff or holds_link

    @property
    def may_view(self) -> bool:
        """The club's plays, ratings and profiles. A season is public or private by itself."""
        return self.is_member or self.league.public

    @property
    def audience(self) -> Audience:
        if self.is_staff:
            return Audience.STAFF
        return Audience.MEMBERS if self.is_member else Audience.PUBLIC

    @cached_property
    def labels(self) -> dict[int, str]:
        return labels(self.club.pk, self.audience)

    @cached_property
    def concealed(self) -> set[int]:
        """The players who have no profile, and are in no list of ratings, for this viewer."""
        players = self.club.players.exclude(alias="")
        return set() if self.is_member else set(players.values_list("pk", flat=True))

    def seasons(self) -> QuerySet[Season]:
        """Open ones first, and then the newest."""
        visible = self.club.seasons.filter(Q() if self.is_member else Q(public=True))
        return visible.order_by(F("closed_at").desc(nulls_first=True), "-pk")

    def require_member(self) -> None:
        if not self.is_member:
            raise Forbidden(_("Open the club's link for members first."))

    def has_profile(self, player_id: int) -> bool:
        """The public learns of no one who has only entered a private event."""
        if self.is_member:
            return True
        rated = Rating.objects.filter(player_id=player_id).exists()
        return self.league.public and rated and player_id not in self.concealed

    def find_player(self, player_id: int) -> Player:
        player = self.club.players.filter(pk=player_id).first()
        if player is None or not self.has_profile(player.pk):
            raise no_player(player_id)
        return player


def no_player(player_id: int) -> NotFound:
    return NotFound(_("This club has no player %(id)s.") % {"id": player_id}, code="no_player")


def access_in(league: League, actor: Actor) -> LeagueAccess:
    player = own_player(league.club_id, actor)
    return LeagueAccess(league, actor, role_in(league.club_id, actor), player)


def league_access(slug: str, actor: Actor) -> LeagueAccess:
    """To an outsider, a private club and one that does not exist look the same."""
    if club := Club.objects.filter(slug=slug).first():
        access = access_in(league_of(club), actor)
        if access.may_view:
            return access
    raise no_club()


def no_club() -> NotFound:
    message = _(
        "There is no such club, or it is private. If you are a member, open your link again, "
        "or ask an organiser for a new one."
    )
    return NotFound(message, code="no_club")


def club_by_link(link: str, *fields: str) -> Club:
    for field in fields:
        if club := Club.objects.filter(**{field: link}).first():
            return club
    raise revoked_link()


def season_access(slug: str, actor: Actor) -> tuple[LeagueAccess, Season]:
    if season := Season.objects.select_related("club").filter(slug=slug).first():
        access = access_in(league_of(season.club), actor)
        if season.public or access.is_member:
            return access, season
    raise NotFound(_("There is no such season, or it is private."), code="no_season")


@dataclass(frozen=True)
class CountedEvent:
    """`opens` is whether this viewer may see the event's own page."""

    event: Event
    weight: Decimal
    unreleased: bool
    hidden: bool
    opens: bool

    @property
    def counts(self) -> bool:
        return not (self.unreleased or self.hidden)


def counted_events(access: LeagueAccess, season: Season) -> list[CountedEvent]:
    """Outsiders are not told of a private event until its results are released."""
    events = Event.objects.filter(in_seasons__season=season).values_list("pk", flat=True)
    unreleased, hidden = set(events.filter(UNRELEASED)), set(events.filter(STANDINGS_HIDDEN))
    listed = []
    for each in season.counted_events.select_related("event").order_by("event__date", "event_id"):
        event, opens = each.event, access.is_staff or each.event.public
        if opens or event.pk not in unreleased:
            held = (event.pk in unreleased, event.pk in hidden)
            listed.append(CountedEvent(event, each.weight, *held, opens))
    return listed


def listed_seasons(actor: Actor) -> QuerySet[Season]:
    """The open seasons that are public, or of a club that the actor belongs to."""
    return (
        Season.objects.filter(Q(public=True) | Q(club__in=member_clubs(actor)), closed_at=None)
        .select_related("club")
        .order_by("-pk")
    )


def member_clubs(actor: Actor) -> list[Club]:
    own = Player.objects.filter(link__in=actor.links).exclude(link="")
    belongs = Q(league__member_link__in=actor.links) | Q(pk__in=own.values("club"))
    if actor.user:
        belongs |= Q(pk__in=actor.user.memberships.values("club"))
    return sorted(Club.objects.filter(belongs), key=lambda club: name_order(club.name))
