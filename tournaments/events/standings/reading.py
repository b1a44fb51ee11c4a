"""What scoring needs to know about a stage, read whole or for some tables and entrants."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal

from tournaments.events.entrants.waiting_list import HOLDING_A_PLACE
from tournaments.events.format import format_of
from tournaments.events.hidden_names import team_names
from tournaments.events.lookups import published_rounds
from tournaments.events.names import Name, names
from tournaments.events.results.queries import lines_by_result, live_results
from tournaments.events.stages.queries import is_over
from tournaments.events.stages.rules import scoring_of
from tournaments.models import (
    Attendance,
    EntrantStatus,
    Presence,
    Result,
    ResultStatus,
    Stage,
    Team,
)
from tournaments.scoring import Bye, Competitor, PlayedTable


@dataclass(frozen=True)
class StageResults:
    """All that scoring needs to know about a stage. `tables` are by id."""

    names: Mapping[int, Name]
    players: list[Competitor]
    teams: list[Competitor]
    team_of: dict[int, int]
    tables: dict[int, PlayedTable]
    byes: list[Bye]


def read_results(stage: Stage) -> StageResults:
    known = names(stage.event_id)
    players, team_of = read_players(stage, known)
    resting = Attendance.objects.filter(round__in=published_rounds(stage), presence=Presence.BYE)
    byes = [Bye(*row) for row in resting.order_by("pk").values_list("round__number", "entrant_id")]
    teams = _read_teams(stage, set(team_of.values()))
    return StageResults(known, players, teams, team_of, _read_tables(stage), byes)


def _read_tables(stage: Stage) -> dict[int, PlayedTable]:
    """Accepted results of published rounds, by their tables' ids."""
    results = Result.objects.filter(
        table__round__in=published_rounds(stage), status=ResultStatus.ACCEPTED, outcome=""
    )
    facts = ("pk", "table_id", "table__round__number", "lowest_wins", "games_to_win")
    found = list(results.values_list(*facts))
    lines = lines_by_result(results, scoring_of(stage).extra_columns) if found else {}
    return {
        table: PlayedTable(number, lines[pk], lowest_wins=lowest_wins, games_to_win=games_to_win)
        for pk, table, number, lowest_wins, games_to_win in found
    }


def read_some_tables(stage: Stage, rounds: Mapping[int, int]) -> dict[int, PlayedTable | None]:
    """`rounds` has each table's round number. None is for a table with no accepted result."""
    live = live_results(rounds.keys(), scoring_of(stage).extra_columns)
    return dict.fromkeys(rounds) | {
        pk: PlayedTable(
            rounds[pk],
            result.lines,
            lowest_wins=result.lowest_wins,
            games_to_win=result.games_to_win,
        )
        for pk, result in live.items()
        if result.status == ResultStatus.ACCEPTED
    }


def read_players(
    stage: Stage, known: Mapping[int, Name], only: Collection[int] | None = None
) -> tuple[list[Competitor], dict[int, int]]:
    """With their teams' ids. Someone who never turned up is not a competitor."""
    whose = {} if only is None else {"entrant__in": only}
    attendances = Attendance.objects.filter(round__in=published_rounds(stage), **whose)
    present = attendances.exclude(presence=Presence.OUT)
    took_part = set(present.values_list("entrant_id", flat=True).distinct())
    penalties = _penalties(stage, "entrant_id")
    # Checking in or dropping says nothing about a stage that is over.
    waiting_to_play: Collection[str] = () if is_over(stage) else (EntrantStatus.PLAYING,)
    if format_of(stage).has_rungs:
        waiting_to_play = HOLDING_A_PLACE
    players, team_of = [], {}
    entries = stage.entries.filter(**whose).order_by("pk")
    for pk, toss, withdrawn, ranked, status, team in entries.values_list(
        "entrant_id", "toss", "withdrawn", "entrant__ranked", "entrant__status", "entrant__team_id"
    ):
        if pk in took_part or (not withdrawn and (pk in penalties or status in waiting_to_play)):
            players.append(Competitor(pk, known[pk].label, ranked, toss, penalties[pk]))
            if team:
                team_of[pk] = team
    return players, team_of


def _read_teams(stage: Stage, playing: set[int]) -> list[Competitor]:
    penalties = _penalties(stage, "team_id")
    if not (active := playing | penalties.keys()):
        return []
    called = team_names(stage.event_id)
    return [
        Competitor(team.pk, called[team.pk], True, team.toss, penalties[team.pk])
        for team in Team.objects.filter(event_id=stage.event_id).order_by("pk")
        if team.pk in active
    ]


def _penalties(stage: Stage, column: str) -> defaultdict[int, Decimal]:
    totals: defaultdict[int, Decimal] = defaultdict(Decimal)
    for pk, amount in stage.adjustments.values_list(column, "amount"):
        if pk is not None:
            totals[pk] += amount
    return totals
