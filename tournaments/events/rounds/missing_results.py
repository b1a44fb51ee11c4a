"""Tables that play has moved on from without a result, which leave the standings incomplete."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.events.format import format_of, formats_that_run_themselves, name_of_round
from tournaments.events.lookups import open_tables
from tournaments.events.names import labels_at, name_line_up
from tournaments.models import Event, Round, RoundState

_TABLES_LISTED = 12


def scored_rounds(event: Event) -> QuerySet[Round]:
    """Those whose tables each need a result. A stage that runs itself sees to its own."""
    return event.rounds.exclude(
        Q(state=RoundState.DRAFT) | Q(stage__format__in=formats_that_run_themselves())
    )


def missing_results(event: Event) -> list[tuple[int, int]]:
    """Round and table numbers, in rounds that are closed."""
    return open_tables([*scored_rounds(event).filter(state=RoundState.CLOSED)])


def describe_tables(event: Event, tables: list[tuple[int, int]]) -> list[str]:
    """The first few, by their round and table numbers, or their players if those say more."""
    listed = tables[:_TABLES_LISTED]
    rounds = event.rounds.filter(number__in=[number for number, _table in listed])
    round_of = {each.number: each for each in rounds.select_related("stage")}
    return [_describe(round_of[number], table) for number, table in listed]


def _describe(round_: Round, table: int) -> str:
    if format_of(round_.stage).in_own_time:
        return name_line_up(labels_at(round_, table))
    return _("%(round)s, table %(table)s") % {"round": name_of_round(round_), "table": table}
