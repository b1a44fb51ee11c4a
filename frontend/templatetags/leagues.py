"""Tags and filters for a league's pages."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from frontend.common.pages import actor
from frontend.templatetags.roundhouse import button
from tournaments.common.text import plain_number
from tournaments.events.results.queries import describe_result
from tournaments.leagues.access import listed_seasons, member_clubs
from tournaments.scoring import format_number

register = template.Library()
register.filter("described", describe_result)
_SEASONS_SHOWN = 6


@register.filter
def figure(value: Fraction | float | str, measure: str = "points") -> str:
    """Short enough to read at a glance. Downloads have six places."""
    number = Decimal(value if isinstance(value, str) else format_number(Fraction(value)))
    if measure == "opponents_beaten":
        return f"{(number * 100).quantize(Decimal('0.1'), ROUND_HALF_UP)}%"
    return plain_number(number.quantize(Decimal("0.01"), ROUND_HALF_UP))


@register.filter
def measure(row: Any, name: str) -> str:
    return figure(row.measures[name], name)


@register.inclusion_tag("leagues/front_page.html", takes_context=True)
def leagues_in_play(context: RequestContext) -> dict[str, Any]:
    visitor = actor(context.request)
    return {
        "seasons": listed_seasons(visitor)[:_SEASONS_SHOWN],
        "clubs": [club for club in member_clubs(visitor) if club not in context["clubs"]],
    }


@register.simple_tag(takes_context=True)
def league_action(
    context: RequestContext, name: str, text: str, css: str = "", about: str = "", **fields: object
) -> str:
    """A button that posts `fields` to an action of the page's season or, if it has none, club."""
    season = context.get("season")
    route, slug = ("season-do", season.slug) if season else ("club-do", context["club"].slug)
    return button(context, reverse(route, args=[slug, name]), text, css, about, fields)
