"""Keeping a ladder's history up with who is entered and which results have been accepted.

A reader adds the same `unrecorded` steps for itself, so a write that tells no hook is not lost.
"""

from collections.abc import Sequence
from math import inf

from tournaments.common.checks import Confirmed
from tournaments.events import hooks
from tournaments.events.change import Change
from tournaments.events.entrants.waiting_list import HOLDING_A_PLACE
from tournaments.events.event_time import event_today
from tournaments.events.format import format_of
from tournaments.events.stages.queries import is_over
from tournaments.events.stages.rules import current_stage
from tournaments.models import LadderStep, ResultStatus, Stage, StepKind, Table

_OF_THE_ROLL = (StepKind.JOINED, StepKind.LEFT)


def player_of(entrant_id: int | None, number: int | None) -> int:
    """What a step's player is replayed as. It is not positive if they have been removed."""
    return entrant_id or -(number or 0)


def entitled(stage: Stage) -> dict[int, int]:
    """The entry numbers of those who should have a rung, by id: the seeded, then as they came."""
    entries = stage.entries.filter(
        withdrawn=False, entrant__ranked=True, entrant__status__in=HOLDING_A_PLACE
    )
    rows = entries.values_list("seed", "entrant__number", "entrant_id")
    return {pk: number for _seed, number, pk in sorted(rows, key=lambda x: (x[0] or inf, x[1]))}


def unrecorded(stage: Stage) -> list[LadderStep]:
    """Unsaved: who has left or joined since the last step, and then any new results."""
    accepted = Table.objects.filter(
        round__stage=stage, results__status=ResultStatus.ACCEPTED, ladder_step=None
    )
    swaps = format_of(stage).settings.swap_rungs
    return _changes_of_roll(stage) + [
        LadderStep(stage=stage, kind=StepKind.PLAYED, table_id=pk, swaps=swaps)
        for pk in accepted.order_by("round__number", "number").values_list("pk", flat=True)
    ]


def _changes_of_roll(stage: Stage) -> list[LadderStep]:
    steps = stage.ladder_steps.filter(kind__in=_OF_THE_ROLL).order_by("pk")
    last = {
        player_of(pk, number): (kind, pk, number)
        for kind, pk, number in steps.values_list("kind", "entrant", "number")
    }
    if last and is_over(stage):
        return []
    on_it = {player: rest for player, (kind, *rest) in last.items() if kind == StepKind.JOINED}
    wanted = entitled(stage)
    return [
        LadderStep(stage=stage, kind=StepKind.LEFT, entrant_id=pk, number=number)
        for player, (pk, number) in on_it.items()
        if player not in wanted
    ] + [
        LadderStep(stage=stage, kind=StepKind.JOINED, entrant_id=pk, number=wanted[pk])
        # Seeds are for the start. Anyone who comes later joins behind those who came before.
        for pk in (sorted(wanted, key=wanted.__getitem__) if last else wanted)
        if pk not in on_it
    ]


def catch_up(stage: Stage) -> None:
    """Record what is unrecorded. Until the first challenge, the seeds alone are the rungs."""
    if stage.rounds.exists():
        _take_back_leaving(stage)
        LadderStep.objects.bulk_create(unrecorded(stage), batch_size=500)


def _take_back_leaving(stage: Stage) -> None:
    """Whoever is back before anything else has moved keeps their rung, so a slip costs nothing."""
    steps = stage.ladder_steps
    moved = steps.exclude(kind__in=_OF_THE_ROLL).order_by("pk").values_list("pk", flat=True).last()
    lately = steps.filter(kind=StepKind.LEFT, pk__gt=moved or 0)
    if (left := dict(lately.values_list("pk", "entrant"))) and not is_over(stage):
        wanted = entitled(stage)
        if back := [pk for pk, entrant in left.items() if entrant in wanted]:
            steps.filter(pk__in=back).delete()


def record_places(stage: Stage, places: Sequence[tuple[int, int]]) -> None:
    """Put each entrant on that rung, one after the other."""
    catch_up(stage)
    numbers = dict(stage.entries.values_list("entrant_id", "entrant__number"))
    steps = (
        LadderStep(stage=stage, kind=StepKind.PLACED, entrant_id=pk, number=numbers[pk], rung=rung)
        for pk, rung in places
    )
    LadderStep.objects.bulk_create(steps, batch_size=500)


@hooks.entrants_changed.listen
def _follow_entrants(current: Change, _confirmed: Confirmed) -> None:
    if format_of(stage := current_stage(current.event)).has_rungs:
        catch_up(stage)


@hooks.table_finished.listen
def _follow_results(current: Change, stage: Stage) -> None:
    if not format_of(stage).has_rungs:
        return
    catch_up(stage)
    # A walkover has no day of play, but the wait for a rematch runs from it too.
    undated = Table.objects.filter(round__stage=stage, due_on__isnull=False, played_on=None)
    if ids := [*undated.filter(results__status=ResultStatus.ACCEPTED).values_list("pk", flat=True)]:
        Table.objects.filter(pk__in=ids).update(played_on=event_today(current.event))
