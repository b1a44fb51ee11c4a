"""Carrying out a plan, in steps short enough that the club's other writes hardly wait."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import connection, transaction
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.db.bulk import batches
from tournaments.errors import Conflict, NotFound
from tournaments.exchange.plays.choices import Choices
from tournaments.exchange.plays.plan import Plan
from tournaments.leagues.change import league_change
from tournaments.leagues.plays.adding import add_plays
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons.editing import create_season
from tournaments.models import Club, Season

_PLAYS_AT_ONCE = 250
# A recount stores its ratings in one transaction, so one for them all would keep writers waiting.
_BATCHES_TO_A_RECOUNT = 10
# SQLite has no queue for its lock: a waiting writer only tries again every so often.
_SQLITE_PAUSE_SECONDS = 0.06


@dataclass(frozen=True)
class Step:
    """What one transaction did."""

    plays: int = 0
    players: int = 0
    season: Season | None = None


def open_season(club: Club, slug: str) -> Season:
    if season := club.seasons.filter(slug=slug, closed_at=None).first():
        return season
    raise NotFound(_("The club has no such open season."), code="no_season")


def carry_out(plan: Plan, actor: Actor, choices: Choices, record: Callable[[Step], None]) -> None:
    """`record` is called inside each transaction, so what it notes is exactly what was written.

    After an interruption, a new plan of the same file holds just what is left.
    """
    plan.check()
    if plan.is_empty:
        return
    club = plan.club
    with league_change(club, actor):
        if not plan.matching.is_current():
            raise Conflict(_("The club's players changed meanwhile."), code="players_changed")
        season = open_season(club, choices.season) if choices.season and plan.plays else None
        if plan.plays and choices.new_season and not season:
            season = create_season(club, actor, {"name": choices.new_season, "counts_plays": False})
        ids = plan.matching.settle()
        record(Step(players=plan.new_players, season=season))
    for number, batch in enumerate(batches(plan.new_plays(ids), _PLAYS_AT_ONCE)):
        if number and number % _BATCHES_TO_A_RECOUNT == 0:
            recount(club, ratings_only=True)
        if number and connection.vendor == "sqlite":
            time.sleep(_SQLITE_PAUSE_SECONDS)
        with transaction.atomic():
            written = add_plays(club, actor, batch, season=season)
            if any(skipped.code != "known" for skipped in written.skipped):
                raise Conflict(_("The club's players changed meanwhile."), code="players_changed")
            record(Step(plays=len(written.added), season=season))
