"""A season's table, as the rows that pages, frames, the API and exports all share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tournaments.common.text import name_order
from tournaments.events.hidden_names import season_team_names
from tournaments.events.results.sides import with_and_against
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.season_totals import rank_by
from tournaments.models import Division, Method, Season, SeasonRow
from tournaments.scoring import format_number
from tournaments.scoring.divisions import Finisher, moves_between

AVERAGES = (Method.MEAN, Method.OPPONENTS)


@dataclass(slots=True)
class TableRow:
    player_id: int
    label: str
    games: int
    measures: Mapping[str, Fraction]
    division_id: int | None
    team: str
    rank: int | None = None
    move: Literal["up", "down", ""] = ""


@dataclass(frozen=True)
class Section:
    """A division, or the whole table if the season has none."""

    division: Division | None
    rows: list[TableRow] = field(default_factory=list)


@dataclass(slots=True)
class TeamRow:
    team: str
    players: list[TableRow]
    counted: int
    value: Fraction
    rank: int = 0


class CountedResult(NamedTuple):
    day: date | None
    title: str
    is_event: bool
    place: int | None
    out_of: int
    weight: str
    points: str
    counted: bool
    # Not stored, and only of a play with sides: see `company.results_with_company`.
    partners: Sequence[str] = ()
    opponents: Sequence[str] = ()

    @property
    def company(self) -> str:
        return with_and_against(self.partners, self.opponents) if self.opponents else ""


@dataclass(frozen=True)
class SeasonTable:
    season: Season
    sections: list[Section]

    @property
    def rank_by(self) -> tuple[str, ...]:
        return rank_by(self.season)

    @property
    def rows(self) -> list[TableRow]:
        return [row for section in self.sections for row in section.rows]

    def data(self) -> Iterator[dict[str, Any]]:
        for section in self.sections:
            for row in section.rows:
                yield {
                    "rank": row.rank,
                    "player": row.label,
                    "player_id": row.player_id,
                    "games": row.games,
                    **{name: format_number(value) for name, value in row.measures.items()},
                    "division": section.division.name if section.division else None,
                    "team": row.team,
                    "move": row.move,
                }

    def teams(self) -> list[TeamRow]:
        """The sum of a team's players, or their mean where the season ranks by an average."""
        members, measure = defaultdict(list), self.rank_by[0]
        averaged = self.season.method in AVERAGES
        for row in self.rows:
            if row.team:
                members[row.team].append(row)
        teams = []
        for name, rows in members.items():
            rows.sort(key=lambda row: (averaged and not row.rank, -row.measures[measure]))
            counted = [row for row in rows if row.rank or not averaged][: self.season.team_best]
            value = sum((row.measures[measure] for row in counted), Fraction())
            divisor = len(counted) if averaged and counted else 1
            teams.append(TeamRow(name, rows, len(counted), value / divisor))
        teams.sort(key=lambda team: (-team.value, name_order(team.team)))
        for team, rank in zip(teams, _ranks([team.value for team in teams]), strict=True):
            team.rank = rank
        return teams


def season_table(season: Season, labels: Mapping[int, str]) -> SeasonTable:
    """As of the last recount or, once the season is closed, as it was then."""
    sections = [Section(division) for division in season.divisions.order_by("order")]
    sections = sections or [Section(None)]
    by_division = {each.division.pk: each for each in sections if each.division}
    rows = list(_final_rows(season, labels) if season.closed_at else _open_rows(season, labels))
    teams = season_team_names(season.club_id, (row.team for row in rows), labels)
    for row in rows:
        row.team = teams.get(row.team, "")
        by_division.get(row.division_id or 0, sections[-1]).rows.append(row)
    for section in sections:
        section.rows.sort(key=lambda row: (name_order(row.label), row.player_id))
        _put_in_order(season, section.rows)
    _mark_moves(sections, season)
    return SeasonTable(season, sections)


def staff_table(season: Season) -> SeasonTable:
    return season_table(season, labels(season.club_id, Audience.STAFF))


def _exact(measures: Mapping[str, str]) -> dict[str, Fraction]:
    return {name: Fraction(*map(int, text.split("/"))) for name, text in measures.items()}


def _final_rows(season: Season, labels: Mapping[int, str]) -> Iterator[TableRow]:
    for pk, games, measures, division, team, rank in season.final_rows.values_list(
        "player_id", "games", "measures", "division_id", "team", "rank"
    ):
        yield TableRow(pk, labels[pk], games, _exact(measures), division, team, rank)


def _open_rows(season: Season, labels: Mapping[int, str]) -> Iterator[TableRow]:
    places = season.members.values_list("player_id", "division_id", "team")
    members = {pk: (division, team) for pk, division, team in places}
    rows = SeasonRow.objects.filter(season_id=season.pk)
    for pk, games, measures in rows.values_list("player_id", "games", "measures"):
        # A player who was merged just now is still in the last recount.
        if pk in labels:
            yield TableRow(pk, labels[pk], games, _exact(measures), *members.get(pk, (None, "")))


def _put_in_order(season: Season, rows: list[TableRow]) -> None:
    names = rank_by(season)

    def standing(row: TableRow) -> list[Any]:
        # The float settles nearly every comparison, and the fraction those that it cannot.
        return [part for name in names for part in (float(row.measures[name]), row.measures[name])]

    rows.sort(key=standing, reverse=True)
    if not season.closed_at:
        ranked = [
            row
            for row in rows
            if row.games >= season.min_games and (row.games or row.measures["points"])
        ]
        for row, rank in zip(ranked, _ranks([row.measures for row in ranked]), strict=True):
            row.rank = rank
    rows.sort(key=lambda row: (row.rank is None, row.rank))


def _ranks(ordered: Sequence[object]) -> Iterator[int]:
    rank = 0
    for index, value in enumerate(ordered):
        if not index or value != ordered[index - 1]:
            rank = index + 1
        yield rank


def _mark_moves(sections: list[Section], season: Season) -> None:
    down = season.movers if season.relegated is None else season.relegated
    divisions = [[Finisher(row.rank, row.measures) for row in each.rows] for each in sections]
    for section, moves in zip(sections, moves_between(divisions, season.movers, down), strict=True):
        for row, move in zip(section.rows, moves, strict=True):
            row.move = move


def results_by_player(season: Season, only: int | None = None) -> dict[int, list[CountedResult]]:
    """Each player's results in the season, newest first."""
    stored: Any = season.final_rows if season.closed_at else SeasonRow.objects
    rows = stored.filter(season_id=season.pk)
    if only is not None:
        rows = rows.filter(player_id=only)
    listed: dict[int, list[CountedResult]] = defaultdict(list)
    for player, results in rows.values_list("player_id", "results"):
        listed[player] += [
            CountedResult(day and date.fromisoformat(day), *rest)
            for day, *rest in reversed(results)
        ]
    return listed
