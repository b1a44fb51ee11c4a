"""Chairs at open tables, for a member's page, their calendar and the question about overlaps."""

from collections.abc import Collection
from datetime import timedelta
from functools import cache

from django.utils import timezone

from tournaments.accounts.club_time import club_zone
from tournaments.events.commitments import Commitment, Span, listing
from tournaments.models import Chair, ChairKind
from tournaments.nights.times import is_over, planned_start, sitting_of, span_of
from tournaments.online.game_names import shown_title


@listing.listen
def at_open_tables(players: Collection[int]) -> list[Commitment]:
    chairs = Chair.objects.select_related("table__night__club", "table__game").filter(
        player__in=players,
        table__ended_at=None,
        table__night__cancelled=False,
        table__night__day__gte=timezone.now().date() - timedelta(days=2),
    )
    zone_of, found = cache(club_zone), []
    for chair in chairs:
        table, night = chair.table, chair.table.night
        zone = zone_of(night.club)
        if not is_over(night, zone):
            commitment = Commitment(
                player=chair.player_id,
                joined=table,
                span=Span.at(table.started_at or planned_start(table, zone), table.minutes, zone),
                expected=Span(*span_of(table, zone), zone),
                title=shown_title(table.game.name),
                route=("night", night.club.slug, night.pk),
                uid=f"open-table-{table.pk}",
                sequence=night.revision,
                place=night.place,
                tentative=chair.kind == ChairKind.WAITING,
                # Within a sitting, chairs.py has its own question.
                programme=f"night-{night.pk}-{sitting_of(table)}",
            )
            found.append(commitment)
    return found
