"""A stage's sides: what they ask of its other settings, and which seats they make partners."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.events.format import Format, format_of
from tournaments.models import LIVE_STATUSES, Seat, Stage, Table
from tournaments.seating.sides import SHAPES


def sides_at(stage: Stage, size: int) -> list[int | None]:
    """By seat, for a table of `size`."""
    shape = SHAPES.get(stage.sides)
    return [*shape.sides_at(size)] if shape else [None] * size


def count_sides(stage: Stage, size: int) -> int:
    """How many places there are to be had at a table of `size`."""
    shape = SHAPES.get(stage.sides)
    return min(shape.sides, size) if shape else size


def needs_full_tables(stage: Stage) -> bool:
    """Whether a table of another size would make its sides unequal."""
    return stage.sides in SHAPES and SHAPES[stage.sides].seats is not None


def in_whole_sides(sides: str, players: int) -> int:
    """So many players of a table, or the next number that parts no partners."""
    each = (sides in SHAPES and SHAPES[sides].players_a_side) or 1
    return -(-players // each) * each


def making_way_for_sides(
    stage: Stage, new: type[Format], values: Mapping[str, Any]
) -> dict[str, Any]:
    """What changes along with `values`, unless they say otherwise."""
    if not new.takes_sides(values.get("sides", stage.sides)):
        return {"sides": ""}
    shape = SHAPES.get(values.get("sides", ""))
    if shape is None or shape.seats is None:
        return {}
    return {"smallest_table": shape.seats, "largest_table": shape.seats}


def check_sides(stage: Stage) -> None:
    if not stage.sides:
        return
    if (shape := SHAPES.get(stage.sides)) is None:
        message = _("The sides must be one of these, or empty: %(names)s.")
        raise Refused(message % {"names": ", ".join(SHAPES)}, code="bad_sides")
    if not (its_format := format_of(stage)).takes_sides(stage.sides):
        raise Refused(str(its_format.why_no_sides), code="no_sides")
    if stage.engine:
        raise no_partnerships()
    if stage.event.pairs:
        raise pairs_with_sides()
    if shape.seats and {stage.smallest_table, stage.largest_table} != {shape.seats}:
        message = _(
            "These sides need %(seats)s players at every table. Make that the smallest and the "
            "largest table, or choose other sides."
        )
        raise Refused(message % {"seats": shape.seats}, code="bad_sides")
    if stage.largest_table < 3:
        message = _("Partners need tables of 3 or more. Make them larger, or have no sides.")
        raise Refused(message, code="bad_sides")
    if (each := stage.advance_per_table) and each != in_whole_sides(stage.sides, each):
        message = _("Partners go on together, so take a multiple of %(count)s from each table.")
        raise Refused(message % {"count": shape.players_a_side}, code="bad_sides")


def no_partnerships() -> Refused:
    """For a game whose rules Roundhouse knows, in which everyone plays for themselves."""
    message = _("This game has no partnerships. Choose no sides under Format, or another game.")
    return Refused(message, code="no_sides")


def pairs_with_sides() -> Refused:
    message = _(
        "In an event in fixed pairs, each pair is a side already. Choose a format with no sides, "
        "or enter everyone alone in an event that is not in pairs."
    )
    return Refused(message, code="pairs_with_sides")


def follow_sides(stage: Stage) -> None:
    """Call this when its sides have changed. A table that has a result keeps those it had."""
    played = Table.objects.filter(round__stage=stage, results__status__in=LIVE_STATUSES)
    seats = Seat.objects.filter(round__stage=stage).exclude(table__in=played)
    sides = sides_at(stage, max(seats.values_list("position", flat=True), default=0))
    for position, side in enumerate(sides, 1):
        seats.filter(position=position).update(side=side)
