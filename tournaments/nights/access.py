"""Who may do what at a table.

Whoever holds only the club's link is taken at their word about who they are, as when they log a
play. So among members these rules stop slips, and the night's log shows the rest.
"""

from dataclasses import dataclass

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed
from tournaments.leagues.access import LeagueAccess, access_in, no_club
from tournaments.leagues.change import league_of
from tournaments.models import Chair, Club, League, OpenTable


@dataclass(frozen=True)
class Sender:
    """`says` is the player whom they claim to be. A member's own link overrules it."""

    club: Club
    actor: Actor
    says: int | None = None
    confirmed: Confirmed = ()


@dataclass(frozen=True)
class Rights:
    is_staff: bool
    me: int | None

    def may_change(self, table: OpenTable) -> bool:
        return self._is_staff_or(table.host_id, table.offered_by_id)

    def may_run(self, table: OpenTable, seated: list[int]) -> bool:
        """Start it, end it, or take either back."""
        return self._is_staff_or(table.host_id, *seated)

    def may_unseat(self, chair: Chair) -> bool:
        return self._is_staff_or(chair.player_id, chair.brought_by_id, chair.table.host_id)

    def may_speak_for(self, player_id: int) -> bool:
        return self._is_staff_or(player_id)

    def _is_staff_or(self, *players: int | None) -> bool:
        return self.is_staff or (self.me is not None and self.me in players)


def rights_of(access: LeagueAccess, says: int | None) -> Rights:
    if access.player:
        return Rights(access.is_staff, access.player.pk)
    known = says is not None and access.club.players.filter(pk=says, anonymised=False).exists()
    return Rights(access.is_staff, says if known else None)


def screen_league(slug: str, actor: Actor) -> League:
    """The projector shows the members' link, so it is for organisers and its own link alone."""
    if club := Club.objects.filter(slug=slug).first():
        league = league_of(club)
        holds_link = bool(league.screen_link) and league.screen_link in actor.links
        if holds_link or access_in(league, actor).is_organiser:
            return league
    raise no_club()
