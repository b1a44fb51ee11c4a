"""A results file's stages as the stages of an event, with their players, groups and rulings."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.db.holding import Hold
from tournaments.errors import Refused
from tournaments.events.cuts.qualifiers import cut_from
from tournaments.events.format import format_named, format_of, recognise_format
from tournaments.events.lookups import seat_plan
from tournaments.events.stages.editing import append_stage, apply_settings
from tournaments.exchange.guessed_formats import guess_format
from tournaments.exchange.stage_formats import StageFormat, read_format
from tournaments.files.problems import in_row
from tournaments.files.records import FileRound, FileStage, ResultsFile
from tournaments.models import Stage, StageEntry, Table
from tournaments.models.fields import new_seed
from tournaments.scoring import Scoring


class PlannedStage(NamedTuple):
    read: FileStage
    format: StageFormat
    rounds: list[FileRound]


def plan_stages(results: ResultsFile, scoring: Scoring) -> list[PlannedStage]:
    """Empty for a file that says nothing of stages."""
    planned: list[PlannedStage] = []
    for stage, following in zip_longest(results.stages, results.stages[1:]):
        end = following.first_round if following else results.rounds[-1].number + 1
        rounds = [each for each in results.rounds if stage.first_round <= each.number < end]
        with _at_its_row(stage):
            if stage.format:
                read, format_ = stage, read_format(stage.format)
            else:
                read, format_ = guess_format(
                    stage, rounds, following, scoring, is_first=not planned
                )
        # In the stage in play, a round of nothing but `no_game` rows is still to be drawn.
        rounds = [each for each in rounds if each.is_played or following]
        planned.append(PlannedStage(read, format_, rounds))
    return planned


@contextmanager
def _at_its_row(stage: FileStage) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        message = in_row(stage.row, refusal.message)
        raise Refused(message, code=refusal.code, details=refusal.details) from None


def write_stages(
    hold: Hold, first: Stage, planned: Sequence[PlannedStage], ids: Mapping[str, int]
) -> list[Stage]:
    """`first` has the scoring, which a stage takes unless it goes by place or has its own."""
    stages: list[Stage] = []
    scoring = first.scoring
    for read, format_, _rounds in planned:
        with hold.step(), _at_its_row(read):
            settings = format_.settings | {
                "name": "" if read.name == str(len(stages) + 1) else read.name
            }
            if stages:
                stage = append_stage(stages[-1], settings)
            else:
                apply_settings(stage := first, settings)
                stage.entries.all().delete()
            if format_.scoring:
                stage.scoring = format_.scoring.to_data()
            elif not format_of(stage).eliminates:
                stage.scoring = scoring
            if format_of(stage).has_bracket:
                stage.bracket_size = format_.places or len(read.entries)
            _check_entries(stage, read)
            stage.started = True
            stage.save()
            for ruling in read.rulings:
                tiers = [[ids[player] for player in tier] for tier in ruling]
                stage.tie_breaks.create(tiers=tiers, reason=_("From the imported file."))
        _write_entries(hold, stage, read, ids)
        stages.append(stage)
    if following := planned[-1].format.next:
        with hold.step(), _at_its_row(planned[-1].read):
            append_stage(stages[-1], {"format": following} | format_named(following).usual)
    return stages


def _check_entries(stage: Stage, read: FileStage) -> None:
    entries = read.entries.values()
    if max((each.group or 0 for each in entries), default=0) > (stage.groups or 0):
        message = _("This stage's players are in more groups than its stage_format has.")
        raise Refused(message, code="bad_groups")
    seeds = [each.seed for each in entries if each.seed]
    if stage.bracket_size and (
        len({*seeds}) < len(seeds) or max(seeds, default=0) > stage.bracket_size
    ):
        message = _("In a bracket, each player needs a stage_seed of their own, up to %(count)s.")
        raise Refused(message % {"count": stage.bracket_size}, code="bad_seeds")


def _may_be_a_bracket(stage: Stage, read: FileStage) -> bool:
    is_seeded = any(each.seed for each in read.entries.values())
    return is_seeded and not (read.format or stage.groups or format_of(stage).eliminates)


def _write_entries(hold: Hold, stage: Stage, read: FileStage, ids: Mapping[str, int]) -> None:
    has_places = format_of(stage).has_bracket or _may_be_a_bracket(stage, read)
    hold.insert(
        StageEntry,
        ("stage", "entrant", "toss", "seed", "group", "place", "retired"),
        (
            (stage.pk, ids[key], new_seed(), seed, group, seed if has_places else None, retired)
            for key, (group, seed, retired) in read.entries.items()
        ),
    )


def complete_stages(hold: Hold, stages: Sequence[Stage], planned: Sequence[PlannedStage]) -> None:
    """Once the rounds are written, each bracket finds its tables and each field is let stand."""
    for stage, plan in zip(stages, planned, strict=True):
        if format_of(stage).has_bracket:
            _fit_bracket(hold, stage, plan)
        elif _may_be_a_bracket(stage, plan.read):
            with hold.step():
                if not recognise_format(stage):
                    stage.entries.update(place=None)
        with hold.step(), _at_its_row(plan.read):
            format_of(stage).complete_import()
    for source, stage in pairwise(stages):
        stage.reviewed_field = cut_from(source).through
        with hold.step():
            stage.save()


def _fit_bracket(hold: Hold, stage: Stage, plan: PlannedStage) -> None:
    for round_, read in zip(stage.rounds.order_by("number"), plan.rounds, strict=True):
        with hold.step():
            format_of(stage).note_seating(round_, seat_plan(round_)[0])
        if stray := Table.objects.filter(round=round_, key="").order_by("number").first():
            message = _(
                "The bracket does not bring these players together. Check the results before "
                "this one, and each player's stage_seed."
            )
            row = next(table.row for table in read.tables if table.number == stray.number)
            raise Refused(in_row(row, message), code="bracket_shape")
