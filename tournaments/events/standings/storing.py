"""Storing standings, which is the worker's job."""

from contextlib import suppress

from django.db import IntegrityError

from tournaments.events.standings.current import StageStandings
from tournaments.models import Event, Standings


def store_standings(standings: StageStandings) -> None:
    """Never replaces newer standings with older, whichever worker finishes first."""
    for part in standings.parts or (standings,):
        _store(part)


def _store(standings: StageStandings) -> None:
    values = {
        "version": standings.version,
        "rows": standings.rows,
        "team_rows": standings.team_rows,
    }
    stored = Standings.objects.filter(stage=standings.stage)
    if not stored.exists():
        # The stage may have been deleted while its standings were being worked out.
        with suppress(IntegrityError):
            Standings.objects.bulk_create(
                [Standings(stage=standings.stage, **values)], ignore_conflicts=True
            )
    stored.filter(version__lt=standings.version).update(**values)


def mark_published(event_id: int, version: int) -> None:
    behind = Event.objects.filter(pk=event_id, published_version__lt=version)
    behind.update(published_version=version)
