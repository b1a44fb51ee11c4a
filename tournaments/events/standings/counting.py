"""A stage's scoreboards, counted from the database and then kept up with what changes touch."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import starmap
from typing import Any, NamedTuple

from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.events.journal import Touched
from tournaments.events.lookups import published_rounds
from tournaments.events.names import Name
from tournaments.events.stages.queries import rulings_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.groups import CountedGroups, as_ruled
from tournaments.events.standings.knockouts import goes_by_scoring_alone, reordered
from tournaments.events.standings.reading import read_players, read_results, read_some_tables
from tournaments.events.standings.rows import ListedRows, Rows, StandingsRow
from tournaments.models import Stage
from tournaments.scoring import (
    Competitor,
    Contender,
    Ranking,
    Scoreboard,
    Working,
    format_metric,
    format_number,
)
from tournaments.scoring.groups import GroupScoreboards

# The columns that say whose a row is.
Identify = Callable[[Competitor], dict[str, Any]]


class StageRows(NamedTuple):
    players: Rows
    teams: Rows


class StageCount:
    """For one thread at a time. Its `rows` never change, and are replaced as it catches up."""

    @garbage_collection_paused()
    def __init__(self, stage: Stage) -> None:
        play, scoring = read_results(stage), scoring_of(stage)
        self.seats = sum(len(table.lines) for table in play.tables.values())
        self._stage, self._names, self._team_of = stage, play.names, play.team_of
        self._rounds = set(published_rounds(stage).values_list("number", flat=True))
        self._players = GroupScoreboards(scoring, play.byes, groups_of(stage))
        self._rulings = rulings_of(stage) if stage.groups else []
        self._groups: dict[int, Rows] = {}
        self._players.update(play.tables, {each.id: each for each in play.players})
        self._teams = Scoreboard(scoring, play.byes, play.team_of) if play.teams else None
        if self._teams:
            self._teams.update(play.tables, {each.id: each for each in play.teams})
        self._write_players = {
            group: _RowWriter(partial(_as_player, play.names, group))
            for group in self._players.boards
        }
        self._write_team = _RowWriter(_as_team)
        self._plain = goes_by_scoring_alone(stage)
        self.rows = self._rows(self._players.boards)

    def catch_up(self, touched: Touched) -> bool:
        """Read again what was touched. False if that will not do, since a team has changed."""
        stage, was = self._stage, self._players.competitor
        players: dict[int, Competitor | None] = dict.fromkeys(touched.entrants)
        if players:
            found, team_of = read_players(stage, self._names, touched.entrants)
            if any(team_of.get(pk) != self._team_of.get(pk) for pk in players):
                return False
            players |= {each.id: each for each in found}
            players = {pk: now for pk, now in players.items() if now != was(pk)}
        rounds = {table.pk: table.round for table in touched.tables if table.round in self._rounds}
        tables = read_some_tables(stage, rounds) if rounds else {}
        moved = self._players.update(tables, players)
        if moved or ((tables or touched.entrants) and not self._plain):
            if self._teams:
                self._teams.update(tables, {})
            self.rows = self._rows(moved)
        return True

    def workings(self, entrant_id: int) -> list[Working]:
        boards = self._players.boards.values()
        return next((b.workings(entrant_id) for b in boards if entrant_id in b.ranking.by_id), [])

    def _player_rows(self, changed_groups: Iterable[int]) -> Rows:
        boards, writers = self._players.boards, self._write_players
        if 0 in boards:
            rows = _RankedRows(boards[0].ranking, writers[0])
            return rows if self._plain else ListedRows(reordered(self._stage, list(rows)))
        for group in changed_groups:
            rows = _RankedRows(boards[group].ranking, writers[group])
            self._groups[group] = as_ruled(rows, self._rulings)
        return CountedGroups(
            self._stage,
            {group_name(group): rows for group, rows in self._groups.items() if rows},
            {group_name(group): board.ranking for group, board in boards.items()},
            lowest_wins=any(board.lowest_wins for board in boards.values()),
        )

    def _rows(self, changed_groups: Iterable[int]) -> StageRows:
        players = self._player_rows(changed_groups)
        if self._teams is None:
            return StageRows(players, ListedRows([]))
        return StageRows(players, _RankedRows(self._teams.ranking, self._write_team))


def _as_player(known: Mapping[int, Name], group: int, competitor: Competitor) -> dict[str, Any]:
    name = known[competitor.id]
    who = {"player": name.name, "player_id": competitor.id, "label": name.label, "team": name.team}
    return who | {"group": group_name(group)} if group else who


def _as_team(team: Competitor) -> dict[str, Any]:
    return {"team": team.name, "team_id": team.id, "label": team.name}


class _RowWriter:
    """Spells out a competitor's numbers once, for all the versions in which they stay the same."""

    def __init__(self, identify: Identify) -> None:
        self.identify = identify
        self._written: dict[int, tuple[Contender, StandingsRow]] = {}

    def __call__(self, each: Contender, rank: int | None, behind_on: str | None) -> StandingsRow:
        written_for, row = self._written.get(each.competitor.id, (None, {}))
        if written_for is not each:
            row = self._write(each)
        elif row["rank"] == rank and row["behind_on"] == behind_on:
            return row
        row = row | {"rank": rank, "behind_on": behind_on}
        self._written[each.competitor.id] = each, row
        return row

    def _write(self, each: Contender) -> StandingsRow:
        forfeits = [r.round for r in each.rounds if r.forfeit]
        return {
            "rank": None,
            **self.identify(each.competitor),
            "points": format_number(each.points),
            "games": each.games,
            **{name: format_metric(name, value) for name, value in each.metrics.items()},
            "penalty": format_number(each.penalty),
            "behind_on": None,
            "no_rank_reason": each.no_rank_reason,
            **({"forfeits": forfeits} if forfeits else {}),
            "rounds": [
                [r.round, _format_ratio(*r.points.as_integer_ratio()), r.place, r.bye, r.counted]
                for r in each.rounds
            ],
        }


@lru_cache(maxsize=4096)
def _format_ratio(numerator: int, denominator: int) -> str:
    return format_number(Fraction(numerator, denominator))


class _RankedRows(Rows):
    """Each row is written when it is asked for."""

    def __init__(self, ranking: Ranking, write: _RowWriter) -> None:
        self._ranking, self._write, self.ranked = ranking, write, ranking.ranked

    def __len__(self) -> int:
        return len(self._ranking.order)

    def between(self, start: int, stop: int) -> list[StandingsRow]:
        return list(starmap(self._write, self._ranking.places(start, stop)))

    def position(self, pk: int) -> int | None:
        contender = self._ranking.by_id.get(pk)
        return self._ranking.position(contender) if contender else None

    def rank_of(self, pk: int) -> int | None:
        contender = self._ranking.by_id.get(pk)
        return self._ranking.rank(contender) if contender else None

    def names(self) -> Iterator[tuple[str, str]]:
        identities = (self._write.identify(each.competitor) for each in self._ranking.order)
        return ((each["label"], each["team"]) for each in identities)
