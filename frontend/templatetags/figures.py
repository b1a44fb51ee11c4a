"""Figures and standings tables, for every template. The rule is in `scoring/figures.py`."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django import template

from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.paths import Paths, Step, has_paths, is_one_game
from tournaments.events.standings.podium import names_on
from tournaments.events.standings.rows import StandingsRow
from tournaments.events.standings.ties import SettledTies
from tournaments.scoring import figures, format_number
from tournaments.scoring.figures import Column, columns_of

register = template.Library()
register.filter("ordinal", figures.ordinal)
register.filter(names_on)


class Line(NamedTuple):
    """`figures` is the row that fills the columns."""

    row: StandingsRow
    figures: Mapping[str, Any]
    path: Sequence[Step] = ()

    @property
    def group(self) -> str:
        return str(self.row.get("group", ""))


class Table(NamedTuple):
    """`figures_of` names the stage that the columns are about, if there are several."""

    lines: list[Line]
    lead: Sequence[Column] = ()
    tie_breaks: Sequence[Column] = ()
    figures_of: str = ""


@register.filter
def figure(value: Fraction | float | str | None) -> str:
    if value is None or value == "":
        return ""
    return figures.figure(value if isinstance(value, str) else format_number(Fraction(value)))


@register.filter
def under(row: Mapping[str, Any] | None, column: Column) -> str:
    return column.show(row) if row else ""


@register.filter
def any_points(rows: Iterable[Mapping[str, Any]]) -> bool:
    """Some ways of scoring give none, and a column of zeros says nothing."""
    return any(row["points"] != "0" for row in rows)


@register.simple_tag
def lead_column(rows: Sequence[StandingsRow], metric: str) -> Column:
    return figures.lead_column(rows, [metric])


@register.simple_tag
def standings_table(
    rows: Iterable[StandingsRow],
    rank_by: Sequence[str],
    standings: StageStandings | None = None,
    settled_ties: SettledTies | None = None,
) -> Table:
    """Given the players' `standings`, it also tells how far each got, where ranks go by that."""
    listed = list(rows)
    if not (standings and has_paths(standings)):
        return _table([Line(row, row) for row in listed], listed, rank_by)
    paths, first = Paths(standings, settled_ties or {}), (standings.parts or (standings,))[0]
    # Only the first stage has figures for everyone.
    lines = [
        Line(row, first.rows.find(row["player_id"]) or {}, paths.of(row["player_id"]))
        for row in listed
    ]
    if is_one_game(first.stage):
        return Table(lines)
    table = _table(lines, [line.figures for line in lines], first.rank_by)
    return table._replace(figures_of=standings.titles.get(first.stage.order, ""))


def _table(lines: list[Line], rows: Sequence[Mapping[str, Any]], rank_by: Sequence[str]) -> Table:
    columns = columns_of(rows, rank_by)
    lead = [column for column in columns if column.metric == rank_by[0]]
    return Table(lines, lead, columns[len(lead) :])
