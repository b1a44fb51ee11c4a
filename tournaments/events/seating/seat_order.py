"""The last step of a draw in any format: sharing out the seats at the tables that were drawn."""

from dataclasses import replace

from tournaments.events.format import format_of
from tournaments.events.lookups import history_of
from tournaments.events.stages.sides import sides_at
from tournaments.models import Round
from tournaments.seating import PastRound
from tournaments.seating.draws import Draw, Drawn
from tournaments.seating.order import with_locks
from tournaments.seating.seat_sharing import share_seats


def with_seats_shared(round_: Round, draw: Draw, drawn: Drawn) -> Drawn:
    stage, locks = round_.stage, draw.constraints.locked_seats
    if format_of(stage).fixes_seats() or stage.choose_seats:
        return drawn
    if format_of(stage).changes_partners and not stage.seat_names and _is_kept(draw, drawn):
        # Its seats were shared out when it was made, and are on the players' cards.
        return drawn
    first, *later = drawn.plan
    if not stage.sides:
        first = replace(first, tables=[with_locks(table, locks) for table in first.tables])
    sizes = {len(table) for seating in drawn.plan for table in seating.tables}
    sides = {size: sides_at(stage, size) for size in sizes}
    history = [*_earlier_stages(round_), *draw.history]
    return replace(drawn, plan=share_seats([first, *later], history, locks, sides))


def _is_kept(draw: Draw, drawn: Drawn) -> bool:
    return [each.tables for each in drawn.plan] == [each.tables for each in draw.planned]


def _earlier_stages(round_: Round) -> list[PastRound]:
    """Austria is Austria in the final too. Seats that have only numbers start again each stage."""
    stage = round_.stage
    if not stage.seat_names:
        return []
    earlier = round_.event.stages.filter(order__lt=stage.order)
    alike = [each.pk for each in earlier if each.seat_names == stage.seat_names]
    return history_of(Round.objects.filter(stage__in=alike)) if alike else []
