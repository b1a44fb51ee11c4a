"""The transaction that every write to a night runs in. It holds the league's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_zone
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict, Refused
from tournaments.leagues.access import LeagueAccess, access_in, no_player
from tournaments.leagues.change import league_change, league_of
from tournaments.leagues.names import labels
from tournaments.leagues.players.search import named_player
from tournaments.models import Club, Night, OpenTable, Role
from tournaments.nights.access import Rights, Sender, rights_of
from tournaments.nights.times import is_over


@dataclass
class NightChange:
    access: LeagueAccess
    rights: Rights
    confirmed: Confirmed = ()

    @property
    def club(self) -> Club:
        return self.access.club

    @cached_property
    def zone(self) -> ZoneInfo:
        return club_zone(self.club)

    def log(
        self, about: Night | OpenTable, action: str, player_id: int | None = None, detail: str = ""
    ) -> None:
        night, number = (about, None) if isinstance(about, Night) else (about.night, about.number)
        user = self.access.actor.user if self.access.is_staff else None
        night.log.create(
            actor=user.username if user else "",
            by_id=None if user else self.rights.me,
            action=action,
            player_id=player_id,
            table_number=number,
            detail=detail,
        )

    def player_id(self, who: int | str | None) -> int:
        """An id, a name, or None for the sender. A name that the club lacks adds a player."""
        who = self.rights.me if who is None else who
        if who is None:
            raise Refused(_("Say who you are first."), code="who_are_you")
        pk = self._named(who) if isinstance(who, str) else who
        if not self.club.players.filter(pk=pk, anonymised=False).exists():
            raise no_player(pk)
        return pk

    def _named(self, name: str) -> int:
        players = self.club.players.count()
        pk = named_player(self.access, name)
        if self.club.players.count() > players:
            message = _("The club has no player called “%(name)s”. Add them as a newcomer?")
            confirm(self.confirmed, "new_player", message % {"name": self.label(pk)})
        return pk

    def label(self, player_id: int) -> str:
        """Read afresh, since this change may have added them."""
        return labels(self.club.pk, self.access.audience)[player_id]

    def revise(self, night: Night) -> None:
        Night.objects.filter(pk=night.pk).update(revision=F("revision") + 1)

    def require_on(self, night: Night) -> None:
        if night.cancelled:
            raise Conflict(_("This night has been cancelled."), code="night_cancelled")
        if is_over(night, self.zone):
            raise Conflict(_("This night is over."), code="night_over")


@contextmanager
def night_change(sender: Sender, role: Role | None = None) -> Iterator[NightChange]:
    """With no `role`, any member may begin one."""
    with league_change(sender.club, sender.actor, role) as league:
        access = access_in(league, sender.actor)
        access.require_member()
        if not access.is_staff:
            rates.spend(limits.NIGHT_CHANGES, sender.actor.address, within=sender.club.pk)
        yield NightChange(access, rights_of(access, sender.says), sender.confirmed)


def inside_change(club: Club, actor: Actor) -> NightChange:
    """For what follows from another change, which holds the lock and has checked the role."""
    access = access_in(league_of(club), actor)
    return NightChange(access, rights_of(access, None))
