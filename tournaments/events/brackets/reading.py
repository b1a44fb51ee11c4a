"""A stage's bracket as it stands, in a few queries however large it is."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import inf

from django.db.models import QuerySet

from tournaments.events.results.queries import lines_by_result
from tournaments.events.stages.queries import is_open, previous_stage
from tournaments.events.stages.rules import scoring_of
from tournaments.models import (
    EntrantStatus,
    Result,
    ResultStatus,
    Round,
    RoundState,
    Seat,
    Stage,
    StageEntry,
)
from tournaments.scoring import decide_places
from tournaments.scoring.places import as_counted
from tournaments.seating.bracket import Bracket, Drawn, Finish, Graph

GraphFor = Callable[[int], Graph]


def is_fixed(stage: Stage) -> bool:
    """A cut fixes the places at once. Where anyone may play, they wait for the first draw."""
    return stage.bracket_size is not None and (stage.rounds.exists() or not is_open(stage))


def in_seed_order(stage: Stage) -> list[StageEntry]:
    """Those who have no seed follow, by lot."""
    entries = stage.entries.filter(withdrawn=False).select_related("entrant")
    return sorted(entries, key=lambda entry: (entry.seed or inf, entry.toss, entry.pk))


def to_be_placed(stage: Stage) -> list[StageEntry]:
    """Who a draw would take now, best first. A qualifier has a place even while they are away."""
    entries, everyone = in_seed_order(stage), not is_open(stage)
    return [each for each in entries if everyone or each.entrant.status == EntrantStatus.PLAYING]


def read_bracket(
    stage: Stage, graph_for: GraphFor, *, drafts: bool = True, without: Round | None = None
) -> Bracket | None:
    """As if the round `without` had no tables. None if there is nothing yet that may be shown."""
    if not stage.started:
        source = previous_stage(stage)
        size = source and (
            source.advance_top or (source.groups or 0) * (source.advance_per_group or 0)
        )
        return Bracket(graph_for(size), None, {}) if size else None
    drawn = drawn_tables(stage, drafts=drafts, without=without)
    if not drawn and not drafts and is_open(stage):
        return None
    if not (drawn or is_fixed(stage)):
        entries = to_be_placed(stage)
        seeds = {entry.entrant_id: seed for seed, entry in enumerate(entries, 1)}
        gone = {each.entrant_id for each in entries if each.entrant.status == EntrantStatus.DROPPED}
        return Bracket(graph_for(len(seeds)), seeds, {}, gone)
    placed = stage.entries.filter(place__isnull=False).values_list("entrant_id", "place", "retired")
    size = stage.bracket_size or 0
    seeds = {pk: place for pk, place, _retired in placed if place and place <= size}
    retired = {pk for pk, _place, has_retired in placed if has_retired}
    return Bracket(graph_for(size), seeds, drawn, retired)


def drawn_tables(
    stage: Stage, *, drafts: bool = True, without: Round | None = None
) -> dict[str, Drawn]:
    """By key. A table that was seated by hand and fits nowhere in the bracket has none."""
    seats = Seat.objects.filter(round__stage=stage).exclude(table__key="")
    seats = seats if drafts else seats.exclude(round__state=RoundState.DRAFT)
    seats = seats.exclude(round=without) if without else seats
    return dict(stored_tables(stage, seats).values())


def stored_tables(stage: Stage, seats: QuerySet[Seat]) -> dict[int, tuple[str, Drawn]]:
    """Those that have these seats, by id, each with its key."""
    seated = defaultdict(list)
    for pk, key, round_number, number, entrant in seats.order_by("position").values_list(
        "table_id", "table__key", "round__number", "table__number", "entrant_id"
    ):
        seated[pk, key, round_number, number].append(entrant)
    results = _accepted_results(stage) if seated else {}
    return {
        pk: (key, Drawn(round_number, number, players, results.get(pk, {})))
        for (pk, key, round_number, number), players in seated.items()
    }


def _accepted_results(stage: Stage) -> dict[int, Mapping[int, Finish]]:
    """By table id, and then by player."""
    results = Result.objects.filter(table__round__stage=stage, status=ResultStatus.ACCEPTED)
    results = results.exclude(table__round__state=RoundState.DRAFT)
    lines, scoring, finishes = lines_by_result(results), scoring_of(stage), {}
    for pk, table, lowest_wins in results.values_list("pk", "table_id", "lowest_wins"):
        # Outside a snapshot, one may have come in since the lines were read.
        if pk in lines:
            places = decide_places(lines[pk], scoring, lowest_wins=lowest_wins)
            finishes[table] = {
                line.entrant: Finish(line.score, place, line.forfeit, line.side)
                for line, place in zip(as_counted(lines[pk]), places, strict=True)
            }
    return dict(finishes)
