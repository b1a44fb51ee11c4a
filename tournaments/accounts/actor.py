"""Who is asking, and what their role allows."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.rates import address_of
from tournaments.db.prepared import prepared
from tournaments.errors import Forbidden
from tournaments.models import Membership, Role, User

_SESSION_KEY = "links"
_LINKS_KEPT = 50


@dataclass(frozen=True)
class Actor:
    """A signed-in user, the holder of some private links (newest last), both or neither.

    `address` is what rate limits count by. Only a request has one.
    """

    user: User | None = None
    links: Sequence[str] = ()
    at_command_line: bool = False
    address: str = ""


COMMAND_LINE = Actor(at_command_line=True)


def actor_of(user: object, session: SessionBase | None, remote_address: str = "") -> Actor:
    links = session.get(_SESSION_KEY, ()) if session is not None else ()
    known = user if isinstance(user, User) and user.is_active else None
    return Actor(known, tuple(links), address=address_of(remote_address))


def remember_link(session: SessionBase, link: str) -> None:
    """The link itself is kept, not what it opens, so that renewing it shuts its holders out."""
    others = [held for held in session.get(_SESSION_KEY, ()) if held != link]
    session[_SESSION_KEY] = [*others, link][-_LINKS_KEPT:]


def forget_link(session: SessionBase, link: str) -> None:
    session[_SESSION_KEY] = [held for held in session.get(_SESSION_KEY, ()) if held != link]


def role_in(club_id: int, actor: Actor) -> Role | None:
    if actor.at_command_line:
        return Role.OWNER
    if actor.user is None:
        return None
    return next((Role(role) for (role,) in _roles(club_id, actor.user.pk)), None)


@prepared
def _roles(club_id: int, user_id: int) -> QuerySet[Membership, tuple[str]]:
    return Membership.objects.filter(club_id=club_id, user_id=user_id).values_list("role")


def allows(role: Role | None, needed: Role) -> bool:
    return role is not None and Role.values.index(role) >= Role.values.index(needed)


class WithRole:
    """The base of an actor's access to an event or to a league."""

    role: Role | None

    @property
    def is_staff(self) -> bool:
        return self.role is not None

    @property
    def is_organiser(self) -> bool:
        return allows(self.role, Role.ORGANISER)

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER


def require(role: Role | None, needed: Role) -> None:
    if not allows(role, needed):
        messages = {
            Role.SCORER: _("Only this club's staff can do that."),
            Role.ORGANISER: _("Only this club's organisers can do that."),
            Role.OWNER: _("Only this club's owners can do that."),
        }
        raise Forbidden(messages[needed])
