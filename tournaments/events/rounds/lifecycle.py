"""A round's life: drawn as a draft, published, closed."""

from collections.abc import Iterable

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.common.translation import list_of
from tournaments.errors import Conflict, Refused
from tournaments.events import hooks
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.format import format_of, name_of_round
from tournaments.events.groups.placing import place_players
from tournaments.events.lookups import draft_of, open_tables, seat_plan
from tournaments.events.names import labels_for
from tournaments.events.rounds.clock import stop_clock
from tournaments.events.rounds.missing_results import describe_tables, scored_rounds
from tournaments.events.seating.inputs import sizes_to_draw
from tournaments.events.seating.report import stragglers
from tournaments.events.seating.searches import is_searching, seat_draft
from tournaments.events.seating.seats import dismiss_guests, refuse_faults, seating_faults
from tournaments.events.stages.queries import is_over, players_to_seat, round_to_run
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.events.stages.sides import count_sides
from tournaments.events.standings.current import final_tie
from tournaments.models import (
    LIVE_STATUSES,
    EntrantStatus,
    Event,
    Result,
    Round,
    RoundState,
    SeatingSearch,
    Stage,
)
from tournaments.models.fields import new_seed
from tournaments.seating import TableSizes


def draw_round(
    event: Event,
    actor: Actor,
    *,
    heat: int | None = None,
    by_hand: bool = False,
    sizes: TableSizes | None = None,
    seed: int | None = None,
    background: bool = False,
    confirmed: Confirmed = (),
) -> Round:
    """Draft the next round, or a `heat`. `sizes` are for this round only.

    With `background` the worker finds the seats, and with `by_hand` nobody does. A format that has
    a schedule publishes all of that instead.
    """
    if (format_ := format_of(current_stage(event))).has_schedule and not by_hand:
        return format_.draw_schedule(actor, seed, confirmed)
    with change(event, actor) as current:
        return draft_round(
            current,
            heat=heat,
            by_hand=by_hand,
            sizes=sizes,
            seed=seed,
            background=background,
            confirmed=confirmed,
        )


def draft_round(
    current: Change,
    *,
    heat: int | None = None,
    by_hand: bool = False,
    sizes: TableSizes | None = None,
    seed: int | None = None,
    background: bool = False,
    confirmed: Confirmed = (),
) -> Round:
    event = current.event
    stage = current_stage(event)
    format_ = format_of(stage)
    format_.refuse_changes_by_hand()
    refuse_if_finished(event)
    if draft := draft_of(event):
        raise Conflict(
            _("%(round)s is drafted already.") % {"round": name_of_round(draft)},
            code="draft_exists",
        )
    number = (event.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    check_range(_("The number of rounds"), event.rounds.count() + 1, 1, limits.ROUNDS)
    position = format_.next_position(heat, by_hand, confirmed)
    if not format_.side_by_side:
        confirm_missing_results(event, stage.rounds.filter(state=RoundState.PUBLISHED), confirmed)
    if stage.groups:
        place_players(stage, players_to_seat(stage, position))
    round_ = event.rounds.create(stage=stage, number=number, position=position)
    if not by_hand and format_.is_drawn:
        _seat(round_, sizes, seed, afresh=False, background=background, confirmed=confirmed)
    current.log("round_drafted", round=round_)
    return round_


def redraw_round(
    event: Event,
    actor: Actor,
    number: int,
    *,
    sizes: TableSizes | None = None,
    seed: int | None = None,
    background: bool = False,
    confirmed: Confirmed = (),
) -> Round:
    """Locked seats stay."""
    with change(event, actor) as current:
        round_ = _round_in(event, number, RoundState.DRAFT)
        _seat(round_, sizes, seed, afresh=True, background=background, confirmed=confirmed)
        current.log("round_redrawn", round=round_)
        return round_


def _seat(
    round_: Round,
    sizes: TableSizes | None,
    seed: int | None,
    *,
    afresh: bool,
    background: bool,
    confirmed: Confirmed,
) -> None:
    format_of(round_.stage).prepare_draw(round_, afresh=afresh)
    count = len(players_to_seat(round_.stage, round_.position))
    sizes = sizes or sizes_to_draw(round_.stage, round_.position, count)
    round_.seed = new_seed() if seed is None else seed
    round_.save()
    seat_draft(round_, sizes, afresh=afresh, background=background, confirmed=confirmed)


def publish_round(event: Event, actor: Actor, number: int, confirmed: Confirmed = ()) -> None:
    with change(event, actor) as current:
        publish_draft(current, _round_in(event, number, RoundState.DRAFT), confirmed)


def publish_draft(current: Change, round_: Round, confirmed: Confirmed = ()) -> None:
    event = current.event
    tables, byes = seat_plan(round_)
    if is_searching(round_):
        raise Conflict(_("The seats are still being worked out."), code="searching")
    if not tables:
        raise Refused(_("Nobody has a seat yet."), code="empty_round")
    if lonely := [table for table, players in tables.items() if len(players) < 2]:
        raise Refused(
            _("Table %(table)s has only one player.") % {"table": lonely[0]},
            code="lonely_table",
        )
    for size in sorted({len(players) for players in tables.values()}):
        scoring_of(round_.stage).check_table_size(count_sides(round_.stage, size))
    refuse_faults(seating_faults(round_, tables, byes))
    if round_.position == 1:
        resting = event.entrants.filter(pk__in=byes).exclude(status=EntrantStatus.DROPPED)
        format_of(round_.stage).prepare_later_stages([*map(len, tables.values())], resting.count())
    if notes := stragglers(round_):
        confirm(confirmed, "stragglers", _("The seating does not match the check-in."), notes)
    earlier = list(event.rounds.filter(state=RoundState.PUBLISHED))
    waiting = {round_number for round_number, _table in open_tables(earlier)}
    for complete in () if format_of(round_.stage).has_schedule else earlier:
        if complete.number not in waiting:
            _stop(complete, RoundState.CLOSED, ["abandons_game"])
    SeatingSearch.objects.filter(round=round_).delete()
    round_.state = RoundState.PUBLISHED
    round_.save()
    hooks.round_published(round_)
    current.log("round_published", round=round_)


def unpublish_round(event: Event, actor: Actor, number: int, confirmed: Confirmed = ()) -> None:
    """Back to a draft. Its results are kept, and count again once it is published again."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        round_ = _round_in(event, number, RoundState.PUBLISHED)
        if event.rounds.filter(number__gt=number).exists():
            raise Refused(
                _("Only the last round can be unpublished. Discard the later ones first."),
                code="later_rounds",
            )
        if _live_results(round_):
            message = _("This round has results. They will not count until it is published again.")
            confirm(confirmed, "has_results", message)
        _stop(round_, RoundState.DRAFT, confirmed)
        current.log("round_unpublished", round=round_)


def discard_round(event: Event, actor: Actor, number: int, confirmed: Confirmed = ()) -> None:
    with change(event, actor) as current:
        round_ = _round_in(event, number, RoundState.DRAFT)
        if count := _live_results(round_):
            message = ngettext(
                "Discarding this round deletes its %(count)s result.",
                "Discarding this round deletes its %(count)s results.",
                count,
            )
            confirm(confirmed, "has_results", message % {"count": count})
        round_.delete()
        dismiss_guests(round_.stage)
        current.log("round_discarded", round=round_)


def close_round(event: Event, actor: Actor, number: int, confirmed: Confirmed = ()) -> None:
    """Stop the clock and players' reports. The desk can still correct results."""
    with change(event, actor) as current:
        round_ = _round_in(event, number, RoundState.PUBLISHED)
        confirm_missing_results(event, [round_], confirmed)
        _stop(round_, RoundState.CLOSED, confirmed)
        current.log("round_closed", round=round_)


def reopen_round(event: Event, actor: Actor, number: int) -> None:
    with change(event, actor) as current:
        refuse_if_finished(event)
        round_ = _round_in(event, number, RoundState.CLOSED)
        if is_over(round_.stage):
            message = _("This round's stage is over. The desk can still correct its results.")
            raise Conflict(message, code="cut_made")
        round_.state = RoundState.PUBLISHED
        round_.save()
        current.log("round_reopened", round=round_)


def close_stage(stage: Stage, confirmed: Confirmed) -> None:
    _close_rounds(stage, scored_rounds(stage.event).filter(stage=stage), confirmed)


def close_last_stage(stage: Stage, confirmed: Confirmed) -> None:
    """The standings are about to be final, so whatever is missing or undecided is asked about."""
    _close_rounds(stage, scored_rounds(stage.event), confirmed)
    format_of(stage).confirm_finishing(confirmed)
    if tie := final_tie(stage):
        message = _("%(players)s are level in first place. Finish with the title shared?")
        fields = {"players": list_of(labels_for(stage.event_id, tie.players))}
        way_out = _("To have one champion, settle the tie on the desk first.")
        confirm(confirmed, "shared_title", message % fields, [way_out])


def _close_rounds(stage: Stage, counted: QuerySet[Round], confirmed: Confirmed) -> None:
    if draft := draft_of(stage):
        raise Refused(
            _("%(round)s is still a draft. Publish or discard it first.")
            % {"round": name_of_round(draft)},
            code="draft_exists",
        )
    confirm_missing_results(stage.event, counted, confirmed)
    for round_ in stage.rounds.filter(state=RoundState.PUBLISHED):
        _stop(round_, RoundState.CLOSED, confirmed)


def _stop(round_: Round, state: RoundState, confirmed: Confirmed) -> None:
    hooks.round_stopping(round_, confirmed)
    stop_clock(round_)
    round_.state = state
    round_.save()


def confirm_missing_results(event: Event, rounds: Iterable[Round], confirmed: Confirmed) -> None:
    if missing := open_tables([*rounds]):
        message = ngettext(
            "%(count)s table has no accepted result, so the standings are not complete.",
            "%(count)s tables have no accepted result, so the standings are not complete.",
            len(missing),
        )
        tables = describe_tables(event, missing)
        confirm(confirmed, "results_missing", message % {"count": len(missing)}, tables)


def _live_results(round_: Round) -> int:
    return Result.objects.filter(table__round=round_, status__in=LIVE_STATUSES).count()


def _round_in(event: Event, number: int, state: RoundState) -> Round:
    round_ = round_to_run(event, number)
    if round_.state != state:
        messages = {
            RoundState.DRAFT: _("%(round)s is a draft."),
            RoundState.PUBLISHED: _("%(round)s is in play."),
            RoundState.CLOSED: _("%(round)s is closed."),
        }
        raise Conflict(
            messages[RoundState(round_.state)] % {"round": name_of_round(round_)},
            code="round_state",
        )
    return round_
