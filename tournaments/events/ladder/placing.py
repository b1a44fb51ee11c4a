"""Setting a ladder's rungs by hand, which becomes part of its history."""

from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.db.bulk import update_rows
from tournaments.errors import Refused
from tournaments.events.change import change, refuse_if_finished
from tournaments.events.entrants.roster import find_entrants
from tournaments.events.format import format_of
from tournaments.events.ladder.reading import ladder_of, ladder_stage, read_ladder
from tournaments.events.ladder.state import Ladder
from tournaments.events.ladder.steps import record_places
from tournaments.events.names import label_of
from tournaments.events.stages.queries import refuse_if_cut_is_made
from tournaments.models import Event, Stage, StageEntry, StepKind
from tournaments.scoring.rungs import Joins, Placed, replay

_CHANGES_SHOWN = 12


def set_rungs(event: Event, actor: Actor, order: int, players: Sequence[int]) -> None:
    """`players` take the top rungs, in that order. The rest follow as they stood."""
    with change(event, actor) as current:
        stage, ladder = _ladder_to_order(event, order, players)
        if len({*players}) < len(players):
            raise Refused(_("A player is listed twice."), code="duplicate_player")
        if _place(stage, ladder, [(player, rung) for rung, player in enumerate(players, 1)]):
            current.log("rungs_set")


def move_to_rungs(event: Event, actor: Actor, order: int, typed: Mapping[int, int | None]) -> None:
    """Each in `typed` takes that rung, or the last. The others make room, and keep their order."""
    with change(event, actor) as current:
        stage, ladder = _ladder_to_order(event, order, typed)
        bottom, wanted = len(ladder.order), dict[int, int]()
        for player, rung in typed.items():
            check_range(_("A rung"), rung, 1, bottom)
            if rung and wanted.setdefault(rung, player) != player:
                message = _("Two players are given rung %(rung)s.") % {"rung": rung}
                raise Refused(message, code="same_seed")
        places = [(wanted[rung], rung) for rung in sorted(wanted)]
        # Several go to the bottom first, so that none of them moves another off their new rung.
        aside = [(pk, bottom) for pk, rung in typed.items() if len(typed) > 1 or rung is None]
        if not _place(stage, ladder, aside + places):
            return
        if len(typed) == len(places) == 1:
            current.log("rung_set", player=ladder.names[places[0][0]].label, rung=places[0][1])
        else:
            current.log("rungs_set")


def _ladder_to_order(
    event: Event, order: int | None, players: Collection[int]
) -> tuple[Stage, Ladder]:
    refuse_if_finished(event)
    stage = ladder_stage(event, order)
    refuse_if_cut_is_made(stage)
    ladder = ladder_of(stage)
    for entrant in find_entrants(event, [each for each in players if each not in ladder.rungs]):
        message = _("%(player)s is not on the ladder.") % {"player": label_of(entrant)}
        raise Refused(message, code="not_on_ladder")
    return stage, ladder


def _place(stage: Stage, ladder: Ladder, places: Sequence[tuple[int, int]]) -> bool:
    """False if that would change nothing."""
    order = replay([*map(Joins, ladder.order), *(Placed(*each) for each in places)]).order
    if order == ladder.order:
        return False
    if stage.rounds.exists():
        record_places(stage, places)
    else:
        entries = dict(stage.entries.values_list("entrant_id", "pk"))
        stage.entries.update(seed=None)
        update_rows(StageEntry, "seed", {entries[pk]: seed for seed, pk in enumerate(order, 1)})
    return True


def played_under_other_rule(stage: Stage) -> int:
    """How many challenges were decided before the setting to swap rungs last changed."""
    played = stage.ladder_steps.filter(kind=StepKind.PLAYED)
    return played.exclude(swaps=format_of(stage).settings.swap_rungs).count()


def replay_by_present_rule(event: Event, actor: Actor, confirmed: Confirmed = ()) -> None:
    """Apply the setting to swap rungs to past challenges too, after showing who would move."""
    with change(event, actor) as current:
        stage, before = _ladder_to_order(event, None, ())
        if not played_under_other_rule(stage):
            return
        played = stage.ladder_steps.filter(kind=StepKind.PLAYED)
        played.update(swaps=format_of(stage).settings.swap_rungs)
        line = _("%(player)s: from rung %(before)s to %(after)s")
        if changes := [
            line % {"player": before.names[pk].label, "before": before.rungs[pk], "after": rung}
            for pk, rung in read_ladder(stage).rungs.items()
            if rung != before.rungs[pk]
        ]:
            message = ngettext(
                "Replaying the ladder moves %(count)s player. Go on?",
                "Replaying the ladder moves %(count)s players. Go on?",
                len(changes),
            )
            question = message % {"count": len(changes)}
            confirm(confirmed, "rewrites_ladder", question, changes[:_CHANGES_SHOWN])
        current.log("ladder_replayed")
