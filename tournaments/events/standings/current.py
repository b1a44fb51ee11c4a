"""Standings, as the rows that screens, frames, the API and exports all share."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.db.snapshot import snapshot
from tournaments.events.hidden_names import team_names
from tournaments.events.lookups import published_rounds
from tournaments.events.names import Name, names
from tournaments.events.results.queries import lines_by_result
from tournaments.events.stages.queries import is_over, stages_of, titles
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.knockouts import is_final, rank_by_progress, tie_for_first
from tournaments.events.standings.overall import lead_names, overall_rows
from tournaments.models import (
    Attendance,
    EntrantStatus,
    Event,
    Presence,
    Result,
    ResultStatus,
    Stage,
    Standings,
    Team,
)
from tournaments.scoring import (
    Bye,
    Competitor,
    PlayedTable,
    Row,
    compute_standings,
    compute_team_standings,
    format_metric,
    format_number,
)
from tournaments.scoring.cuts import Tie

StandingsRow = dict[str, Any]


@dataclass(frozen=True)
class StageStandings:
    """A row's `rounds` lists [round, points, place, bye, counted] for each round taken part in.

    With `parts`, one for each stage so far, these are the overall placing and `stage` is the last.
    With `top`, the `left_out` ranks below it have been removed; 0 means that all are hidden.
    """

    stage: Stage
    version: int
    rows: list[StandingsRow]
    team_rows: list[StandingsRow]
    parts: tuple["StageStandings", ...] = ()
    top: int | None = None
    left_out: int = 0

    @property
    def rank_by(self) -> tuple[str, ...]:
        return scoring_of(self.stage).rank_by

    @property
    def metrics(self) -> list[str]:
        """The columns that follow rank, name, points and games."""
        stages = reversed(self.parts or (self,))
        return list({name: 0 for part in stages for name in part.rank_by if name != "points"})

    @cached_property
    def lead_names(self) -> dict[int, str]:
        return lead_names([part.stage for part in self.parts])

    @property
    def teams(self) -> "StageStandings":
        """Teams are ranked on the first stage, the only one that they all play in full."""
        return self.parts[0] if self.parts else self


@dataclass(frozen=True)
class StageResults:
    """All that scoring needs to know about a stage."""

    names: Mapping[int, Name]
    players: list[Competitor]
    teams: list[Competitor]
    team_of: dict[int, int]
    tables: list[PlayedTable]
    byes: list[Bye]


def current_standings(event: Event) -> StageStandings:
    """The event's placing, across its stages."""
    with snapshot():
        stages = stages_of(event)
        parts = tuple(stage_standings(stage) for stage in stages if stage.started)
        if len(parts) == 1:
            return parts[0]
        rows = overall_rows([(part.stage, part.rows) for part in parts], titles(stages))
    overall = StageStandings(parts[-1].stage, parts[-1].version, rows, parts[0].team_rows, parts)
    lacking = dict.fromkeys(overall.metrics)
    for row in rows:
        row |= lacking | row
    return overall


def stage_standings(stage: Stage) -> StageStandings:
    """Never stale: if the worker is behind, they are worked out here and now."""
    with snapshot():
        stored = Standings.objects.filter(stage=stage, version=_version(stage)).first()
        if stored:
            return StageStandings(stage, stored.version, stored.rows, stored.team_rows)
        return compute(stage)


def _version(stage: Stage) -> int:
    return Event.objects.values_list("version", flat=True).get(pk=stage.event_id)


@garbage_collection_paused()
def compute(stage: Stage) -> StageStandings:
    with snapshot():
        version, play = _version(stage), read_results(stage)
    scoring = scoring_of(stage)
    rows = [
        _row(
            row,
            player=play.names[row.id].name,
            player_id=row.id,
            label=row.name,
            team=play.names[row.id].team,
        )
        for row in compute_standings(play.players, play.tables, play.byes, scoring)
    ]
    _crown(rows, stage.champion_id)
    rows = rank_by_progress(stage, rows)
    teams = (
        compute_team_standings(play.teams, play.team_of, play.tables, play.byes, scoring)
        if play.teams
        else []
    )
    team_rows = [_row(row, team=row.name, team_id=row.id, label=row.name) for row in teams]
    return StageStandings(stage, version, rows, team_rows)


def _crown(rows: list[StandingsRow], champion: int | None) -> None:
    """Whoever reached the target first has won, even if a correction leaves another ahead."""
    winner = next((row for row in rows if row["player_id"] == champion and row["rank"]), None)
    if winner is None:
        return
    rows.remove(winner)
    for row in rows:
        if row["rank"] and row["rank"] <= winner["rank"]:
            row["rank"] += 1
    rows.insert(0, winner | {"rank": 1, "behind_on": None})


def read_results(stage: Stage) -> StageResults:
    """Accepted results of published rounds. Someone who never turned up is not a competitor."""
    rounds = published_rounds(stage)
    results = Result.objects.filter(table__round__in=rounds, status=ResultStatus.ACCEPTED)
    lines = lines_by_result(results, scoring_of(stage).extra_columns)
    tables = [
        PlayedTable(number, lines[pk], lowest_wins=lowest_wins)
        for pk, number, lowest_wins in results.order_by("pk").values_list(
            "pk", "table__round__number", "lowest_wins"
        )
    ]
    present = Attendance.objects.filter(round__in=rounds).exclude(presence=Presence.OUT)
    resting = present.filter(presence=Presence.BYE).order_by("pk")
    byes = [Bye(*row) for row in resting.values_list("round__number", "entrant_id")]
    took_part = set(present.values_list("entrant_id", flat=True).distinct())

    penalties: dict[int | None, Decimal] = defaultdict(Decimal)
    team_penalties: dict[int | None, Decimal] = defaultdict(Decimal)
    for entrant, team, amount in stage.adjustments.values_list("entrant_id", "team_id", "amount"):
        penalties[entrant] += amount
        team_penalties[team] += amount

    known, players, team_of = names(stage.event_id), [], {}
    # Checking in or dropping says nothing about a stage that is over.
    waiting_to_play = () if is_over(stage) else (EntrantStatus.PLAYING,)
    for pk, toss, withdrawn, ranked, status, team in stage.entries.order_by("pk").values_list(
        "entrant_id", "toss", "withdrawn", "entrant__ranked", "entrant__status", "entrant__team_id"
    ):
        if pk in took_part or (not withdrawn and (pk in penalties or status in waiting_to_play)):
            players.append(Competitor(pk, known[pk].label, ranked, toss, penalties[pk]))
            if team:
                team_of[pk] = team
    active = {*team_of.values(), *team_penalties}
    called = team_names(stage.event_id) if active - {None} else {}
    teams = [
        Competitor(team.pk, called[team.pk], True, team.toss, team_penalties[team.pk])
        for team in Team.objects.filter(event_id=stage.event_id).order_by("pk")
        if team.pk in active
    ]
    return StageResults(known, players, teams, team_of, tables, byes)


@lru_cache(maxsize=4096)
def _format_ratio(numerator: int, denominator: int) -> str:
    return format_number(Fraction(numerator, denominator))


def _row(row: Row, **identity: object) -> StandingsRow:
    forfeits = [each.round for each in row.rounds if each.forfeit]
    return {
        "rank": row.rank,
        **identity,
        "points": format_number(row.points),
        "games": row.games,
        **{name: format_metric(name, value) for name, value in row.metrics.items()},
        "penalty": format_number(row.penalty),
        "behind_on": row.behind_on,
        "no_rank_reason": row.no_rank_reason,
        **({"forfeits": forfeits} if forfeits else {}),
        "rounds": [
            [r.round, _format_ratio(*r.points.as_integer_ratio()), r.place, r.bye, r.counted]
            for r in row.rounds
        ],
    }


def without_rounds(row: StandingsRow) -> StandingsRow:
    return {key: value for key, value in row.items() if key != "rounds"}


def final_tie(stage: Stage) -> Tie | None:
    """Those who share first place in a final."""
    return tie_for_first(stage, stage_standings(stage).rows) if is_final(stage) else None
