"""Standings, as the rows that screens, frames, the API and exports all share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tournaments.db.snapshot import snapshot
from tournaments.events.format import format_of
from tournaments.events.journal import Mark, read_mark
from tournaments.events.stages.queries import stages_of, titles
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.counting import StageCount
from tournaments.events.standings.groups import back_in_groups
from tournaments.events.standings.knockouts import is_final, tie_for_first
from tournaments.events.standings.memory import rows_at
from tournaments.events.standings.overall import overall_rows
from tournaments.events.standings.rows import Rows
from tournaments.models import Event, Stage
from tournaments.scoring.cuts import Tie


@dataclass(frozen=True)
class StageStandings:
    """A row's `rounds` lists [round, points, place, bye, counted] for each round taken part in.

    With `parts`, one for each stage so far, these are the overall placing and `stage` is the last.
    With `top`, the ranks below it have been removed; 0 means that all are hidden.
    """

    stage: Stage
    mark: Mark
    rows: Rows
    team_rows: Rows
    parts: tuple["StageStandings", ...] = ()
    top: int | None = None
    # Of `parts`, by order, in the language of whoever read them.
    titles: Mapping[int, str] = field(default_factory=dict)

    @property
    def version(self) -> int:
        return self.mark.version

    @property
    def rank_by(self) -> tuple[str, ...]:
        return scoring_of(self.stage).rank_by

    @property
    def metrics(self) -> list[str]:
        """The columns that follow rank, name, points and games."""
        stages = reversed(self.parts or (self,))
        return list({name: 0 for part in stages for name in part.rank_by if name != "points"})

    @property
    def teams(self) -> "StageStandings":
        """Teams are ranked on the first stage, the only one that they all play in full."""
        return self.parts[0] if self.parts else self

    @property
    def teams_lead(self) -> bool:
        return format_of(self.teams.stage).teams_lead


def current_standings(event: Event) -> StageStandings:
    """The event's placing, across its stages. If the latest has groups, each has its own ranks."""
    with snapshot():
        mark, stages = read_mark(event.pk), stages_of(event)
        parts = [StageStandings(s, mark, *rows_at(s, mark)) for s in stages if s.started]
        return across_stages(parts, stages)


def across_stages(parts: Sequence[StageStandings], stages: Sequence[Stage]) -> StageStandings:
    """`parts` has the standings of each stage that has started."""
    if len(parts) == 1:
        return parts[0]
    first, last = parts[0], parts[-1]
    placing = replace(last, team_rows=first.team_rows, parts=tuple(parts), titles=titles(stages))
    each_stage = [(part.stage, part.rows.across_groups()) for part in parts]
    rows = overall_rows(each_stage, placing.titles, placing.metrics)
    return replace(placing, rows=back_in_groups(rows, last.rows) if last.rows.groups else rows)


def stage_standings(stage: Stage) -> StageStandings:
    """Never stale: the first reader of a version brings them up to date for all."""
    with snapshot():
        mark = read_mark(stage.event_id)
        return StageStandings(stage, mark, *rows_at(stage, mark))


def compute(stage: Stage) -> StageStandings:
    """A full count, which uses nothing that is kept and keeps nothing."""
    with snapshot():
        return StageStandings(stage, read_mark(stage.event_id), *StageCount(stage).rows)


def final_tie(stage: Stage) -> Tie | None:
    """Those who share first place in a final."""
    return tie_for_first(stage, stage_standings(stage).rows) if is_final(stage) else None
