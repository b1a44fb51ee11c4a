"""A ladder in a results file, which has its tables but not the rest of its history.

The seeds are the order in which players joined. Where replaying the tables from there does not
give today's rungs, as after a move by hand, one ruling lists those too.
"""

from django.db.models import Count
from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.events.format import format_of
from tournaments.events.ladder.reading import ladder_of, read_ladder
from tournaments.events.ladder.steps import catch_up, record_places
from tournaments.events.stages.queries import is_over, rulings_of
from tournaments.models import LadderStep, Stage, StepKind, Table
from tournaments.scoring.cuts import Tiers
from tournaments.scoring.rungs import Joins, Wins, replay


def seeds_and_rulings(stage: Stage) -> tuple[dict[int, int], list[Tiers]]:
    ladder, swaps = ladder_of(stage), format_of(stage).settings.swap_rungs
    joined = stage.ladder_steps.filter(kind=StepKind.JOINED).order_by("pk")
    first = dict.fromkeys([*joined.values_list("entrant", flat=True), *ladder.order])
    start = [player for player in first if player in ladder.names]
    in_file = sorted(ladder.played, key=lambda each: (each.round, each.table))
    wins = [Wins(*each.players, swaps) for each in in_file if each.outcome == "won"]
    replayed = replay([*map(Joins, start), *wins]).order
    is_enough = [player for player in replayed if player in ladder.rungs] == ladder.order
    seeds = {player: seed for seed, player in enumerate(start, 1)}
    return seeds, [] if is_enough else [[[player] for player in ladder.order]]


def write_history(stage: Stage) -> None:
    """For a stage whose tables, seeds and rulings were written straight to the database."""
    if not stage.rounds.exists():
        return
    tables = Table.objects.filter(round__stage=stage).annotate(size=Count("seats"))
    if odd := tables.exclude(size=2).select_related("round").first():
        message = _("On a ladder each table has two players, but not round %(round)s, %(table)s.")
        raise Refused(message % {"round": odd.round.number, "table": odd.number}, code="not_two")
    # Those who have left since were on it when they played.
    swaps, entries = format_of(stage).settings.swap_rungs, stage.entries.order_by("entrant__number")
    rows = [*entries.values_list("seed", "entrant_id", "entrant__number")]
    accepted = tables.filter(revision__gt=0).order_by("round__number", "number")
    steps = [
        LadderStep(stage=stage, kind=StepKind.JOINED, entrant_id=pk, number=number)
        for _seed, pk, number in sorted(rows, key=lambda row: (row[0] is None, row[0]))
    ] + [
        LadderStep(stage=stage, kind=StepKind.PLAYED, table_id=pk, swaps=swaps)
        for pk in accepted.values_list("pk", flat=True)
    ]
    LadderStep.objects.bulk_create(steps, batch_size=500)
    catch_up(stage)
    if not is_over(stage):
        format_of(stage).resume()
    for ruling in rulings_of(stage):
        on_it = read_ladder(stage).rungs
        listed = [player for tier in ruling for player in tier if player in on_it]
        record_places(stage, [(player, rung) for rung, player in enumerate(listed, 1)])
    stage.tie_breaks.all().delete()
