"""What the organiser has chosen to keep from everyone but staff."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.errors import Forbidden, NotFound
from tournaments.events.stages.queries import find_stage
from tournaments.events.standings.current import StageStandings, current_standings, stage_standings
from tournaments.models import Event


def is_hidden(event: Event, *, staff: bool = False) -> bool:
    """Scores are hidden with the standings, since anyone could add them up."""
    return event.standings_hidden and event.finished_at is None and not staff


def last_rank_shown(event: Event, *, staff: bool = False) -> int | None:
    """None if every rank is, and 0 while the standings are hidden."""
    if staff:
        return None
    return 0 if is_hidden(event) else event.standings_top


def refuse_if_hidden(event: Event, *, staff: bool) -> None:
    if is_hidden(event, staff=staff):
        raise Forbidden(_("The standings are hidden until the end."), code="standings_hidden")


def visible_standings(
    event: Event, *, staff: bool, stage: int | None = None, across_groups: bool = False
) -> StageStandings:
    """The overall placing, or one stage's table."""
    found = None if stage is None else find_stage(event, stage)
    if found and not found.started:
        raise NotFound(_("That stage has not started."), code="no_stage")
    standings = stage_standings(found) if found else current_standings(event)
    if across_groups:
        standings = replace(standings, rows=standings.rows.across_groups())
    return as_shown(event, standings, staff=staff)


def as_shown(event: Event, standings: StageStandings, *, staff: bool = False) -> StageStandings:
    top = last_rank_shown(event, staff=staff)
    if top is None:
        return standings
    rows = standings.rows.up_to(top)
    return replace(
        standings,
        rows=rows,
        team_rows=standings.team_rows.up_to(top),
        parts=tuple(as_shown(event, part) for part in standings.parts),
        top=top,
    )
