"""Where a player is wanted while they look at another online table, or at a replay."""

from dataclasses import dataclass

from django.db.models import Q

from tournaments.events.format import format_of, formats_that_run_themselves
from tournaments.models import Match, MatchStatus, ResultStatus, Round, RoundState, Table
from tournaments.online.access import MatchAccess
from tournaments.online.tables import unfinished


@dataclass(frozen=True)
class NextTable:
    """With no `match`, it is played on cardboard, or is between two hands."""

    round: Round
    table: int
    match: Match | None
    is_next_game: bool = False


def is_playing(access: MatchAccess) -> bool:
    """Whether this table's own page still has play to show them. In a race it follows them."""
    match = access.match
    if access.seat is None:
        return False
    if match.sheet:
        return not format_of(match.sheet.stage).has_ended()
    return match.status != MatchStatus.FINISHED


def next_table(access: MatchAccess) -> NextTable | None:
    """Their table in the latest round that is in play, if that still needs playing."""
    if access.event is None or access.event.entrant is None:
        return None
    here = access.match.table
    tables = Table.objects.filter(
        seats__entrant=access.event.entrant,
        round__state=RoundState.PUBLISHED,
        round__number__gte=here.round.number if here else 0,
    )
    # A race's table has a result from its first hand on.
    unplayed = Q(round__stage__format__in=formats_that_run_themselves()) | ~Q(
        results__status=ResultStatus.ACCEPTED
    )
    table = tables.filter(unplayed).select_related("round__stage").order_by("round__number").last()
    if table is None:
        return None
    hand = Q(sheet__stage=table.round.stage_id, table_number=table.number)
    match = unfinished().filter(Q(table=table) | hand).defer("snapshot").first()
    if table != here:
        return NextTable(table.round, table.number, match)
    is_next_game = match is not None and match != access.match
    return NextTable(table.round, table.number, match, is_next_game) if is_next_game else None
