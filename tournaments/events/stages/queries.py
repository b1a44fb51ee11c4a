"""An event's stages: what they are called, and who plays in them."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.db.prepared import prepared
from tournaments.errors import Conflict, NotFound
from tournaments.events.format import format_of, no_rounds
from tournaments.events.lookups import find_round
from tournaments.models import GHOST, Entrant, EntrantStatus, Event, Round, Stage
from tournaments.scoring.cuts import Tiers


def stages_of(event: Event) -> list[Stage]:
    stages = _stages(event.pk)
    for stage in stages:
        stage.event = event
    return stages


@prepared
def _stages(event_id: int) -> QuerySet[Stage]:
    return Stage.objects.filter(event=event_id).order_by("order")


def find_stage(event: Event, order: int | None) -> Stage:
    """By default, the stage in play."""
    wanted = Q(started=True) if order is None else Q(order=order)
    if stage := event.stages.filter(wanted).order_by("order").last():
        return stage
    raise NotFound(_("There is no stage %(stage)s.") % {"stage": order}, code="no_stage")


def round_to_change(event: Event, number: int) -> Round:
    """Refused if its stage runs itself."""
    round_ = find_round(event, number)
    format_of(round_.stage).refuse_changes_by_hand()
    return round_


def round_to_run(event: Event, number: int) -> Round:
    """To publish, close or time it as a whole."""
    if format_of((round_ := round_to_change(event, number)).stage).has_rungs:
        raise no_rounds()
    return round_


def next_stage(stage: Stage) -> Stage | None:
    return Stage.objects.filter(event_id=stage.event_id, order=stage.order + 1).first()


def previous_stage(stage: Stage) -> Stage | None:
    return Stage.objects.filter(event_id=stage.event_id, order=stage.order - 1).first()


def later_stages(stage: Stage) -> QuerySet[Stage]:
    return Stage.objects.filter(event_id=stage.event_id, order__gt=stage.order)


def is_over(stage: Stage) -> bool:
    """Whether the stage after it has started."""
    return bool(_started_after(stage.event_id, stage.order))


@prepared
def _started_after(event_id: int, order: int) -> QuerySet[Stage, tuple[int]]:
    return Stage.objects.filter(event=event_id, order__gt=order, started=True).values_list("pk")


def refuse_if_cut_is_made(stage: Stage) -> None:
    if is_over(stage):
        raise Conflict(_("This cut has been made. Undo it first."), code="cut_made")


def per_table(stage: Stage) -> int | None:
    """How many each table sends to the next stage. In a bracket, they go to its next table."""
    return None if format_of(stage).has_bracket else stage.advance_per_table


def has_cut(stage: Stage) -> bool:
    return bool(stage.advance_top) or sends_on_by_part(stage)


def sends_on_by_part(stage: Stage) -> bool:
    """Whether each of its tables or groups has places of its own in the next stage."""
    return bool(per_table(stage) or stage.advance_per_group)


def is_open(stage: Stage) -> bool:
    """Whether anyone in the event may play in it, without qualifying."""
    earlier = Stage.objects.filter(event_id=stage.event_id, order__lt=stage.order)
    return not any(map(has_cut, earlier))


def titles(stages: Sequence[Stage]) -> dict[int, str]:
    """By order, for all of an event's stages."""
    return {
        stage.order: stage.name or format_of(stage).usual_title(len(stages)) for stage in stages
    }


def title_of(stage: Stage) -> str:
    stages = Stage.objects.filter(event_id=stage.event_id)
    return stage.name or format_of(stage).usual_title(stages.count())


def describe_cut(stage: Stage) -> str:
    parts = []
    if each := per_table(stage):
        several = _("The best %(count)s of each table go on.") % {"count": each}
        parts.append(several if each > 1 else _("The winner of each table goes on."))
    elif each := stage.advance_per_group:
        several = _("The best %(count)s of each group go on.") % {"count": each}
        parts.append(several if each > 1 else _("The winner of each group goes on."))
    elif stage.groups and stage.advance_top:
        parts.append(_("The groups' winners come first, then the runners-up, and so on."))
    if stage.advance_top:
        message = (
            _("If that is fewer than %(count)s, the best of the rest join them.")
            if each
            else _("The top %(count)s go on.")
        )
        parts.append(message % {"count": stage.advance_top})
    return " ".join(parts) or _("Everyone goes on.")


def field_of(stage: Stage) -> QuerySet[Entrant]:
    """Those who hold a place in the stage."""
    return Entrant.objects.filter(stage_entries__stage=stage, stage_entries__withdrawn=False)


def field_still_in(stage: Stage) -> QuerySet[Entrant]:
    return field_of(stage).exclude(status=EntrantStatus.DROPPED)


def players_to_seat(stage: Stage, position: int) -> list[int]:
    """The people, and then any ghosts that the format makes up its tables with."""
    people = people_to_seat(stage, position)
    wanted = format_of(stage).ghosts_wanted(len(people))
    return people + ghosts_of(stage, wanted) if wanted else people


def ghosts_of(stage: Stage, most: int) -> list[int]:
    ghosts = field_of(stage).filter(status=EntrantStatus.PLAYING, bot=GHOST)
    return list(ghosts.order_by("number").values_list("pk", flat=True)[:most])


def people_to_seat(stage: Stage, position: int) -> list[int]:
    """Those of the field who are checked in, and whom the format has in this round."""
    checked_in = field_of(stage).filter(status=EntrantStatus.PLAYING).exclude(bot=GHOST)
    playing = format_of(stage).available(checked_in, position)
    return list(playing.order_by("number").values_list("pk", flat=True))


def seeds_of(stage: Stage) -> dict[int, int]:
    """By entrant id, for those who have one."""
    seeded = stage.entries.filter(withdrawn=False, seed__isnull=False)
    return {pk: seed for pk, seed in seeded.values_list("entrant_id", "seed") if seed}


def rulings_of(stage: Stage) -> list[Tiers]:
    """How its ties were settled, oldest first."""
    return [each.tiers for each in stage.tie_breaks.order_by("pk")]
