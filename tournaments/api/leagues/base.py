"""What the views of a league share."""

from contextlib import ExitStack
from typing import Any

from rest_framework.request import Request

from tournaments.accounts.actor import Actor, require
from tournaments.api.leagues.outputs import SeasonOutput
from tournaments.api.views.base import View
from tournaments.db.snapshot import snapshot
from tournaments.leagues.access import LeagueAccess, league_access, season_access
from tournaments.leagues.recount import recount_for_reading
from tournaments.models import Club, Role, Season


class LeagueView(View):
    """Checks access before the method or the body. A read includes every acknowledged write."""

    read_role: Role | None = None
    write_role: Role | None = Role.ORGANISER
    access: LeagueAccess

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        self.slug = kwargs.pop("slug")
        with ExitStack() as self._reading:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.access = self.admit()
        reading = request.method in ("GET", "HEAD", "OPTIONS")
        if role := self.read_role if reading else self.write_role:
            require(self.access.role, role)
        if reading:
            recount_for_reading(self.access.club)
            self._reading.enter_context(snapshot())
            self.access = self.admit()
        else:
            self.access.require_member()

    def admit(self) -> LeagueAccess:
        return league_access(self.slug, self.actor)

    @property
    def club_and_actor(self) -> tuple[Club, Actor]:
        """The first two arguments of most services."""
        return self.access.club, self.actor


class SeasonView(LeagueView):
    output = SeasonOutput
    season: Season

    def admit(self) -> LeagueAccess:
        access, self.season = season_access(self.slug, self.actor)
        return access
