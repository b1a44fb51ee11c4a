"""Tags and filters for a league's pages."""

from collections.abc import Sequence

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from frontend.templatetags.roundhouse import button
from tournaments.events.results.queries import describe_result
from tournaments.leagues.seasons.standings import TableRow, TeamRow
from tournaments.scoring import format_number
from tournaments.scoring.figures import Column, columns_of, figure

register = template.Library()
register.filter("described", describe_result)
_AS_PERCENTAGE = "opponents_beaten"


@register.simple_tag
def season_columns(rows: Sequence[TableRow | TeamRow], rank_by: Sequence[str]) -> list[Column]:
    """A team has a figure for the first measure only."""
    return columns_of([_figures(row, rank_by) for row in rows], rank_by)


@register.filter
def season_figure(row: TableRow | TeamRow, column: Column) -> str:
    unit = "%" if column.metric == _AS_PERCENTAGE else ""
    return column.show(_figures(row, [column.metric])) + unit


@register.filter
def measure(row: TableRow, name: str) -> str:
    """Of one row alone."""
    return figure(_figures(row, [name])[name]) + ("%" if name == _AS_PERCENTAGE else "")


def _figures(row: TableRow | TeamRow, names: Sequence[str]) -> dict[str, str]:
    exact = {names[0]: row.value} if isinstance(row, TeamRow) else row.measures
    return {
        name: format_number(exact[name] * (100 if name == _AS_PERCENTAGE else 1))
        for name in names
        if name in exact
    }


@register.simple_tag(takes_context=True)
def league_action(
    context: RequestContext, name: str, text: str, css: str = "", about: str = "", **fields: object
) -> str:
    """A button that posts `fields` to an action of the page's season or, if it has none, club."""
    season = context.get("season")
    route, slug = ("season-do", season.slug) if season else ("club-do", context["club"].slug)
    return button(context, reverse(route, args=[slug, name]), text, css, about, fields)
