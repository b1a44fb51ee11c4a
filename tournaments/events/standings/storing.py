"""Storing standings after a broad change, for processes that have not counted them."""

from contextlib import suppress

from django.db import IntegrityError

from tournaments.events.standings.current import StageStandings
from tournaments.models import Event, Standings


def store_standings(standings: StageStandings) -> None:
    """Never replaces newer standings with older, whichever worker finishes first."""
    for part in standings.parts or (standings,):
        if part.rows.groups:
            continue  # Comparing groups takes exact figures, which rows do not hold.
        values = part.mark._asdict() | {"rows": [*part.rows], "team_rows": [*part.team_rows]}
        stored = Standings.objects.filter(stage=part.stage)
        if not stored.exists():
            # The stage may have been deleted while its standings were being worked out.
            with suppress(IntegrityError):
                new = Standings(stage=part.stage, **values)
                Standings.objects.bulk_create([new], ignore_conflicts=True)
        stored.filter(version__lt=part.version).update(**values)


def mark_published(event_id: int, version: int) -> None:
    behind = Event.objects.filter(pk=event_id, published_version__lt=version)
    behind.update(published_version=version)
