"""Words for whom a player meets next. js/pictures/bracket-words.js uses the same strings."""

from collections.abc import Sequence

from django import template
from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.pictures.outlook import Rival

register = template.Library()


@register.filter
def rival_name(rival: Rival) -> str:
    if rival.number is None:
        return rival.label or _("Not yet decided")
    table = _("table {table}").format(table=rival.table) if rival.table else f"#{rival.number}"
    other = _("Loser of {table}") if rival.is_loser else _("Place {place} at {table}")
    return (_("Winner of {table}") if rival.place == 1 else other).format(
        place=rival.place, table=table
    )


@register.filter
def either(choices: Sequence[object]) -> str:
    *others, last = map(str, choices)
    return (
        _("%(others)s or %(last)s") % {"others": list_of(others), "last": last} if others else last
    )
