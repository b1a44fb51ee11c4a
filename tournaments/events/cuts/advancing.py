"""Moving on to the next stage. Its field is stored, and changes only when an organiser says so."""

from collections.abc import Collection, Mapping, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm, required_reason
from tournaments.errors import Conflict, Refused
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.cuts.qualifiers import (
    FieldChange,
    cut_from,
    describe_tie,
    field_changes,
    have_played,
)
from tournaments.events.entrants.roster import find_entrant
from tournaments.events.format import format_of
from tournaments.events.lookups import seat_plan
from tournaments.events.names import label_of, labels_for, names
from tournaments.events.rounds.lifecycle import close_stage
from tournaments.events.seating.inputs import expected_tables
from tournaments.events.seating.seats import write_seating
from tournaments.events.stages.queries import (
    field_of,
    find_stage,
    has_cut,
    is_open,
    is_over,
    next_stage,
    previous_stage,
    refuse_if_cut_is_made,
    sends_on_by_part,
    title_of,
)
from tournaments.events.stages.rules import current_stage
from tournaments.events.stages.sides import no_partnerships
from tournaments.events.standings.knockouts import partnerships
from tournaments.models import Entrant, EntrantStatus, Event, RoundState, Stage, StageEntry
from tournaments.scoring.cuts import Cut, Tie

_GAME_SETTINGS = ("engine", "online", "pace", "stand_in_rule", "no_show_minutes")


def start_next_stage(event: Event, actor: Actor, order: int, confirmed: Confirmed = ()) -> Stage:
    """Close the stage in play, which is number `order`, and make its cut."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        source = _in_play(event, order)
        if (stage := next_stage(source)) is None:
            raise Refused(_("There is no stage after this one."), code="no_stage")
        format_of(source).confirm_played_out(confirmed)
        close_stage(source, confirmed)
        cut = _settled_cut(source)
        # Forfeits can leave a knock-out with one player, who then has the next stage to themselves.
        if len(cut.through) < (1 if format_of(source).eliminates else 2):
            raise Refused(_("Fewer than two players qualify."), code="too_few_players")
        seeds: dict[int, int | None] = {pk: seed for seed, pk in enumerate(cut.through, 1)}
        if has_cut(source):
            _pass_over(stage, cut)
        else:
            seeds = dict.fromkeys(field_of(source).values_list("pk", flat=True)) | seeds
        StageEntry.objects.bulk_create(
            StageEntry(stage=stage, entrant_id=pk, seed=seed) for pk, seed in seeds.items()
        )
        if source.engine and stage.sides:
            raise no_partnerships()
        for key in _GAME_SETTINGS:
            setattr(stage, key, getattr(source, key))
        stage.options = format_of(source).options_for_next_stage()
        stage.started, stage.reviewed_field = True, cut.through
        stage.save()
        format_of(stage).field_seeded(confirmed)
        format_of(stage).prepare_later_stages(*expected_tables(stage, len(cut.through)))
        current.log(
            "stage_started", name=title_of(stage), players=labels_for(event.pk, cut.through)
        )
        return stage


def _in_play(event: Event, order: int) -> Stage:
    """So that a second press of a button does not act on the stage after."""
    if (stage := find_stage(event, order)) != current_stage(event):
        raise Conflict(_("That stage is not the one in play."), code="stage_state")
    return stage


def _pass_over(stage: Stage, cut: Cut) -> None:
    """Whoever dropped out while waiting has had their turn."""
    entries = (StageEntry(stage=stage, entrant_id=pk, withdrawn=True) for pk in cut.passed_over)
    StageEntry.objects.bulk_create(entries, ignore_conflicts=True)


def _settled_cut(source: Stage) -> Cut:
    cut = cut_from(source)
    if cut.ties:
        known = names(source.event_id)
        ties = [describe_tie(tie, known) for tie in cut.ties]
        raise Refused(_("Settle the tie on the cut line first."), code="tie_on_cut", details=ties)
    return cut


def undo_cut(event: Event, actor: Actor, order: int) -> None:
    """Back from stage `order` to the one before. Ties that were settled stay settled."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        stage = _in_play(event, order)
        if stage.order == 1:
            raise Conflict(_("No cut has been made."), code="no_cut")
        if stage.rounds.exists() or stage.adjustments.exists():
            message = _("Discard this stage's rounds and lift its penalties first.")
            raise Conflict(message, code="already_started")
        stage.entries.all().delete()
        stage.started, stage.reviewed_field = False, []
        stage.save()
        format_of(current_stage(event)).resume()
        current.log("cut_undone", name=title_of(stage))


def settle_tie(
    event: Event,
    actor: Actor,
    order: int,
    players: Collection[int],
    *,
    toss: bool,
    reason: str = "",
) -> None:
    """Send `players` on from a tie; or with `toss`, settle each tie that they are in by chance."""
    with change(event, actor) as current:
        source, chosen = find_stage(event, order), set(players)
        ties = _ties_of(chosen, cut_from(source).ties)
        if not ties or (len(ties) > 1 and not toss):
            message = _("Choose among players who are level on the cut line.")
            raise Conflict(message, code="no_tie")
        if toss:
            for each in ties:
                _toss(current, source, each)
            return
        [tie] = ties
        if len(chosen) != tie.places:
            message = _("Choose exactly %(count)s of them.") % {"count": tie.places}
            raise Refused(message, code="tie_places")
        _rule(current, source, tie, chosen, required_reason(reason))


def _ties_of(players: set[int], ties: Sequence[Tie]) -> list[Tie]:
    """The tie that has them all, or else each that has any. None if someone is in no tie."""
    if whole := [tie for tie in ties if players and players <= {*tie.players}]:
        return whole[:1]
    touched = [tie for tie in ties if players & {*tie.players}]
    return touched if players <= {pk for tie in touched for pk in tie.players} else []


def _toss(current: Change, source: Stage, tie: Tie) -> None:
    """The toss was drawn when each player entered the stage, so asking again cannot change it."""
    entries = source.entries.filter(entrant_id__in=tie.players).order_by("toss", "pk")
    drawn = list(entries.values_list("entrant_id", flat=True))
    order = [player for side in partnerships(source, drawn) for player in side]
    source.tie_breaks.create(tiers=[[player] for player in order], by_toss=True)
    current.log("tie_tossed", players=labels_for(source.event_id, order))


def _rule(current: Change, source: Stage, tie: Tie, ahead: Collection[int], reason: str) -> None:
    tiers = [[p for p in tie.players if (p in ahead) == first] for first in (True, False)]
    source.tie_breaks.create(tiers=tiers, reason=reason)
    current.log("tie_settled", players=labels_for(source.event_id, tiers[0]), reason=reason)


def unsettle_ties(event: Event, actor: Actor, order: int) -> None:
    with change(event, actor) as current:
        source = find_stage(event, order)
        refuse_if_cut_is_made(source)
        if source.tie_breaks.all().delete()[0]:
            current.log("ties_reopened")


def replace_qualifier(
    event: Event,
    actor: Actor,
    entrant_id: int,
    alternate_id: int | None = None,
    confirmed: Confirmed = (),
) -> Entrant | None:
    """Give up a place in the stage in play: to the next alternate, unless another is named."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        stage, leaver = current_stage(event), find_entrant(event, entrant_id)
        source = previous_stage(stage)
        entry = stage.entries.filter(entrant=leaver, withdrawn=False)
        if source is None or is_open(stage) or not entry.exists():
            message = _("%(player)s holds no place that was qualified for.")
            raise Conflict(message % {"player": label_of(leaver)}, code="not_qualified")
        if leaver.pk in have_played(stage):
            message = _("%(player)s has a result in this stage. Drop them instead.")
            raise Conflict(message % {"player": label_of(leaver)}, code="has_played")
        before = cut_from(source)
        entry.update(withdrawn=True, seed=None, group=None)
        alternate = _next_alternate(current, source, stage, before, alternate_id, confirmed)
        # Unless a correction still awaits a decision, which this must not hide.
        if stage.reviewed_field == before.through:
            stage.reviewed_field = cut_from(source).through
            stage.save()
        taker = alternate.pk if alternate else None
        _substitute(stage, {leaver.pk: taker}, confirmed, alternate=True)
        if source.groups and not stage.rounds.exists():
            # The others of that group move up, and with them their places in the draw.
            _renumber(stage, cut_from(source).through)
            format_of(stage).field_seeded(confirmed)
        if alternate:
            current.log("alternate_in", player=label_of(leaver), now=label_of(alternate))
        else:
            current.log("qualifier_out", player=label_of(leaver))
        return alternate


def _next_alternate(
    current: Change,
    source: Stage,
    stage: Stage,
    before: Cut,
    named: int | None,
    confirmed: Confirmed,
) -> Entrant | None:
    field, cut = set(field_of(stage).values_list("pk", flat=True)), cut_from(source)
    if named is not None:
        chosen = find_entrant(current.event, named)
        if named in field or named not in {*cut.through, *cut.alternates, *cut.passed_over}:
            message = _("%(player)s is not an alternate.") % {"player": label_of(chosen)}
            raise Refused(message, code="not_alternate")
        for tie in cut.ties:
            if named in tie.players:
                _rule(current, source, tie, field | {named}, "")
        if chosen.status != EntrantStatus.PLAYING:
            # Naming them says that they are here.
            chosen.status = EntrantStatus.PLAYING
            chosen.save()
            current.log("status_changed", players=[label_of(chosen)], status=chosen.status)
        return chosen
    for tie in (each for each in cut.ties if each not in before.ties):
        message = _("The next alternates are level. Settle it by toss?")
        confirm(confirmed, "toss", message, [describe_tie(tie, names(source.event_id))])
        _toss(current, source, tie)
    cut = cut_from(source)
    _pass_over(stage, cut)
    # Where each table or group sends on its own, the place stays with the leaver's.
    newly_due = [p for p in cut.through if sends_on_by_part(source) and p not in before.through]
    if waiting := [p for p in (*newly_due, *cut.through, *cut.alternates) if p not in field]:
        return find_entrant(current.event, waiting[0])
    confirm(confirmed, "no_alternate", _("No alternate is left. Go on with one player fewer?"))
    return None


def _substitute(
    stage: Stage, taker: Mapping[int, int | None], confirmed: Confirmed, *, alternate: bool
) -> None:
    """Newcomers are seeded last, and take over any seats that are drawn already."""
    newcomers = [player for player in taker.values() if player]
    _admit(stage, newcomers, alternate=alternate)
    if format_of(stage).hand_over_places(taker, confirmed):
        return
    for round_ in stage.rounds.order_by("number"):
        tables, byes = seat_plan(round_)
        groups = [*tables.values(), byes]
        if any(taker.keys() & group for group in groups):
            for group in groups:
                group[:] = [new for player in group if (new := taker.get(player, player))]
            write_seating(round_, tables, byes, confirmed)


def _admit(stage: Stage, players: Sequence[int], *, alternate: bool) -> None:
    last = stage.entries.aggregate(last=Max("seed"))["last"] or 0
    for seed, player in enumerate(players, last + 1):
        values = {"seed": seed, "withdrawn": False, "alternate": alternate}
        stage.entries.update_or_create(entrant_id=player, defaults=values)
    _renumber(stage, [])


def _renumber(stage: Stage, first: Sequence[int]) -> None:
    """Seeds run 1, 2, 3 with no gaps: those in `first`, then the rest as they were."""
    order = {player: index for index, player in enumerate(first)}
    entries = list(stage.entries.filter(withdrawn=False, seed__isnull=False).order_by("seed"))
    entries.sort(key=lambda entry: order.get(entry.entrant_id, len(order)))
    for seed, entry in enumerate(entries, 1):
        entry.seed = seed
    StageEntry.objects.bulk_update(entries, ["seed"], batch_size=500)


def keep_field(event: Event, actor: Actor, order: int) -> None:
    """Let the stage's players stand, whatever a correction did to the stage before."""
    with change(event, actor) as current:
        affected = _field_change(event, order)
        affected.stage.reviewed_field = affected.cut.through
        affected.stage.save()
        current.log("field_kept", name=title_of(affected.stage))


def redo_cut(event: Event, actor: Actor, order: int, confirmed: Confirmed = ()) -> None:
    """Bring the stage's field into line with a correction."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        affected = _field_change(event, order)
        stage, cut = affected.stage, _settled_cut(affected.source)
        if is_over(stage):
            raise Conflict(_("A later stage has started. Undo its cut first."), code="cut_made")
        waiting = iter(affected.comes_in)
        taker = {player: next(waiting, None) for player in affected.goes_out}
        _substitute(stage, taker, confirmed, alternate=False)
        stage.entries.filter(entrant_id__in=affected.goes_out).delete()
        _admit(stage, list(waiting), alternate=False)
        _renumber(stage, cut.through)
        stage.reviewed_field = cut.through
        stage.save()
        if not have_played(stage):
            format_of(stage).field_seeded(confirmed)
        # Its result was cleared, so it has to be played again.
        stage.rounds.filter(state=RoundState.CLOSED, seats__entrant__in=affected.comes_in).update(
            state=RoundState.PUBLISHED
        )
        moved = labels_for(event.pk, [*affected.comes_in, *affected.goes_out])
        current.log("cut_redone", name=title_of(stage), players=moved)


def _field_change(event: Event, order: int) -> FieldChange:
    for each in field_changes(event):
        if each.stage.order == order:
            return each
    raise Conflict(_("This stage's players already agree with the results."), code="no_change")
