"""Who holds which of a bracket's places: the draw, swaps, late arrivals and those who leave."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range
from tournaments.db.bulk import update_rows
from tournaments.errors import Conflict, Refused
from tournaments.events import hooks
from tournaments.events.brackets.following import follow_places, log_redrawn
from tournaments.events.brackets.reading import in_seed_order, is_fixed, to_be_placed
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.roster import find_entrant, find_entrants
from tournaments.events.format import format_of
from tournaments.events.lookups import places_held
from tournaments.events.names import label_of, labels_of
from tournaments.events.stages.queries import find_stage, is_open, refuse_if_cut_is_made
from tournaments.events.stages.rules import current_stage
from tournaments.models import EntrantStatus, Event, Round, Stage, StageEntry
from tournaments.models.fields import new_seed
from tournaments.seating.bracket import Bracket


def place_players(stage: Stage) -> None:
    """Make the draw."""
    entries = to_be_placed(stage)
    stage.entries.update(place=None, retired=False)
    update_rows(StageEntry, "place", {entry.pk: place for place, entry in enumerate(entries, 1)})
    stage.entries.filter(place__isnull=False, entrant__status=EntrantStatus.DROPPED).update(
        retired=True
    )
    stage.bracket_size = len(entries)
    stage.save()


def draw_lots_again(stage: Stage) -> None:
    unseeded = stage.entries.filter(seed=None).order_by("pk").values_list("pk", flat=True)
    update_rows(StageEntry, "toss", {pk: new_seed() for pk in unseeded})


def set_seeds(
    event: Event, actor: Actor, order: int, players: Sequence[int], confirmed: Confirmed = ()
) -> None:
    """`players` come first, the best first. The rest follow: as they qualified, or else by lot."""
    with change(event, actor) as current:
        _set_seeds(current, _stage_to_seed(event, order), players, confirmed)


def _set_seeds(current: Change, stage: Stage, players: Sequence[int], confirmed: Confirmed) -> None:
    entries = {entry.entrant_id: entry for entry in in_seed_order(stage)}
    _refuse_outsiders(current.event, players, entries)
    if len({*players}) < len(players):
        raise Refused(_("A player is listed twice."), code="duplicate_player")
    listed = [entries.pop(player) for player in players]
    rest = [each for each in entries.values() if each.seed and not is_open(stage)]
    _reseed(current, stage, [*listed, *rest], confirmed)
    current.log("seeds_set" if players else "seeds_cleared")


def seeds_shown(stage: Stage) -> dict[int, int | None]:
    """By entrant id, best first, for those who have one. Once it is drawn, so has all a bracket."""
    if format_of(stage).has_bracket and is_fixed(stage):
        placed = stage.entries.filter(place__isnull=False, withdrawn=False).order_by("place")
        return dict(placed.values_list("entrant_id", "place"))
    return {entry.entrant_id: entry.seed for entry in in_seed_order(stage) if entry.seed}


def change_seeds(
    event: Event, actor: Actor, order: int, typed: Mapping[int, int | None], confirmed: Confirmed
) -> None:
    """Each in `typed` takes that seed, or has none. The others make room, and keep their order."""
    with change(event, actor) as current:
        stage = _stage_to_seed(event, order)
        _refuse_outsiders(event, [*typed], places_held(stage))
        wanted = sorted((seed, player) for player, seed in typed.items() if seed is not None)
        for (seed, _one), (next_seed, _other) in pairwise(wanted):
            if seed == next_seed:
                message = _("Two players are given seed %(seed)s.") % {"seed": seed}
                raise Refused(message, code="same_seed")
        players = [player for player in seeds_shown(stage) if player not in typed]
        for seed, player in wanted:
            check_range(_("A seed"), seed, 1, limits.ENTRANTS)
            players.insert(seed - 1, player)
        _set_seeds(current, stage, players, confirmed)


def swap_places(
    event: Event, actor: Actor, order: int, first: int, second: int, confirmed: Confirmed = ()
) -> None:
    """Each takes the other's place in the first round, and with it their seed."""
    with change(event, actor) as current:
        stage = _stage_to_seed(event, order)
        seeds = bracket_of(stage).seeds
        _refuse_outsiders(event, [first, second], seeds)
        if first == second:
            raise Refused(_("Choose two different players."), code="no_swap")
        _swap(current, stage, first, second, confirmed)
        current.log("places_swapped", players=labels_of(find_entrants(event, [first, second])))


def _swap(current: Change, stage: Stage, first: int, second: int, confirmed: Confirmed) -> None:
    entries = in_seed_order(stage)
    if is_fixed(stage):
        entries.sort(key=lambda entry: entry.place or inf)
    by_id, other = {each.entrant_id: each for each in entries}, {first: second, second: first}
    _reseed(current, stage, [by_id[other.get(pk, pk)] for pk in by_id], confirmed)


@hooks.swapping.listen
def _swap_in_first_round(
    current: Change, round_: Round, first: int, second: int, confirmed: Confirmed
) -> bool:
    """Its seats are the bracket's places. Someone who has none comes in as a substitute."""
    stage = round_.stage
    if not format_of(stage).has_bracket or round_.position > 1:
        return False
    refuse_if_cut_is_made(stage)
    seeds, agreed = bracket_of(stage).seeds, [*confirmed, "changes_tables"]
    _refuse_outsiders(current.event, [first, second], places_held(stage))
    if first in seeds and second in seeds:
        _swap(current, stage, first, second, agreed)
    else:
        hand_over_places(stage, {first: second} if first in seeds else {second: first}, agreed)
    return True


def _stage_to_seed(event: Event, order: int) -> Stage:
    refuse_if_finished(event)
    stage = find_stage(event, order)
    format_of(stage).refuse_changes_by_hand()
    refuse_if_cut_is_made(stage)
    if not stage.started:
        raise Conflict(_("This stage has no players yet. Make the cut first."), code="no_cut")
    if stage.rounds.exists() and not format_of(stage).has_bracket:
        message = _("Seeds are for the first round, which has been drawn. Discard it first.")
        raise Refused(message, code="already_drawn")
    return stage


def bracket_of(stage: Stage) -> Bracket:
    if (bracket := format_of(stage).bracket(drafts=True)) is None:
        raise Refused(_("This stage is not a bracket."), code="no_bracket")
    return bracket


def _refuse_outsiders(event: Event, players: Sequence[int], field: Mapping[int, object]) -> None:
    for entrant in find_entrants(event, [player for player in players if player not in field]):
        message = _("%(player)s has no place in this stage.")
        raise Refused(message % {"player": label_of(entrant)}, code="not_in_stage")


def _reseed(
    current: Change, stage: Stage, best_first: Sequence[StageEntry], confirmed: Confirmed
) -> None:
    """A bracket that is drawn keeps its players, who share out its places again."""
    stage.entries.update(seed=None)
    update_rows(StageEntry, "seed", {entry.pk: seed for seed, entry in enumerate(best_first, 1)})
    if format_of(stage).has_bracket and is_fixed(stage):
        placed = [entry for entry in in_seed_order(stage) if entry.place]
        places = sorted(entry.place or 0 for entry in placed)
        update_rows(StageEntry, "place", dict(zip((e.pk for e in placed), places, strict=True)))
        log_redrawn(current, follow_places(stage, confirmed))


def give_place(
    event: Event, actor: Actor, order: int, entrant_id: int, confirmed: Confirmed = ()
) -> None:
    """A late arrival gets an empty place, or a new last one. Whoever retired has theirs back."""
    with change(event, actor) as current:
        stage, entrant = _stage_to_seed(event, order), find_entrant(event, entrant_id)
        bracket = bracket_of(stage)
        entry = next((e for e in left_outside(stage) if e.entrant_id == entrant_id), None)
        if entry is None:
            message = _("%(player)s is in the bracket already, or is not checked in.")
            raise Conflict(message % {"player": label_of(entrant)}, code="has_place")
        if entry.place is None:
            entry.place = min({*range(1, bracket.graph.size + 2)} - {*bracket.seeds.values()})
            stage.bracket_size = max(bracket.graph.size, entry.place)
            stage.save()
        entry.retired = False
        entry.save()
        log_redrawn(current, follow_places(stage, confirmed))
        current.log("place_given", player=label_of(entrant))


def left_outside(stage: Stage) -> list[StageEntry]:
    """Those who are checked in, but came after the draw or have been passed over."""
    if not (format_of(stage).has_bracket and is_fixed(stage)):
        return []
    here = stage.entries.filter(withdrawn=False, entrant__status=EntrantStatus.PLAYING)
    return list(here.exclude(place__isnull=False, retired=False).select_related("entrant"))


def hand_over_places(stage: Stage, taker: Mapping[int, int | None], confirmed: Confirmed) -> None:
    """Each leaver's place goes to their alternate, or stays empty."""
    if not is_fixed(stage):
        return
    held = dict(stage.entries.filter(entrant__in=taker).values_list("entrant_id", "place"))
    stage.entries.filter(entrant__in=taker).update(place=None, retired=False)
    for leaver, alternate in taker.items():
        stage.entries.filter(entrant=alternate).update(place=held.get(leaver), retired=False)
    follow_places(stage, [*confirmed, "changes_tables"])


@hooks.entrants_changed.listen
def _follow_check_in(current: Change, _confirmed: Confirmed) -> None:
    """Whoever drops retires. If they come back before anything has come of it, they play on."""
    stage = current_stage(current.event)
    if not format_of(stage).has_bracket:
        return
    placed, dropped = stage.entries.filter(place__isnull=False), EntrantStatus.DROPPED
    if leaving := list(placed.filter(retired=False, entrant__status=dropped)):
        _set_retired(current, leaving, retired=True)
    if back := list(placed.filter(retired=True).exclude(entrant__status=dropped)):
        now = bracket_of(stage)
        retired = {*now.retired}
        for entry in back:
            others = retired - {entry.entrant_id}
            if not Bracket(now.graph, now.seeds, now.drawn, others).stale:
                retired = others
                _set_retired(current, [entry], retired=False)


def _set_retired(current: Change, entries: Sequence[StageEntry], *, retired: bool) -> None:
    with current.touching(entrants=[entry.entrant_id for entry in entries]):
        update_rows(StageEntry, "retired", dict.fromkeys((each.pk for each in entries), retired))
