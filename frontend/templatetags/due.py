"""Due dates and agreed times. These are on the event's own clock already."""

from datetime import date, datetime
from math import inf

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.events.names import name_line_up, name_side
from tournaments.events.results.tables import VOID, SeatData, TableData
from tournaments.events.rounds.missing_results import describe_tables
from tournaments.models import Event

register = template.Library()


@register.filter
def day(value: str | date) -> str:
    """Such as “Sat 6 March”."""
    return date_format(date.fromisoformat(str(value)), _("D j F"))


@register.filter
def day_and_time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    return _("%(date)s, %(time)s") % {"date": day(moment.date()), "time": f"{moment:%H:%M}"}


@register.filter
def line_up(table: TableData) -> str:
    """Such as “Ana v Ben”, or a list at a larger table."""
    return name_line_up([seat["label"] for seat in table["seats"]])


@register.filter
def named_in(tables: list[tuple[int, int]], event: Event) -> list[tuple[int, int, str]]:
    """The first few round and table numbers, each with what to call that table."""
    return [(*at, name) for at, name in zip(tables, describe_tables(event, tables), strict=False)]


@register.filter
def still_in(table: TableData) -> list[SeatData]:
    absent = table["due"]["absent"] if table["due"] else []
    return [seat for seat in table["seats"] if seat["player_id"] not in absent]


@register.filter
def outcome(table: TableData) -> str:
    """A result in one line, the winner first. Of a table in play, only those who forfeit."""
    if table["status"] == VOID:
        return ""
    if unopposed := [seat["label"] for seat in table["seats"] if seat["walkover"]]:
        return _("Walkover to %(player)s") % {"player": name_side(unopposed)}
    seats = sorted(table["seats"], key=lambda seat: seat["place"] or inf)
    return " · ".join(filter(None, map(_seat_outcome, seats)))


def _seat_outcome(seat: SeatData) -> str:
    if seat["forfeit"]:
        return _("%(player)s forfeits") % {"player": seat["label"]}
    if seat["score"] is not None:
        return f"{seat['label']} {seat['score']}"
    return f"{seat['place']}. {seat['label']}" if seat["place"] else ""
